"""Export Level and Play in Godot, from the panel of a real window."""

import pytest

from support.godot import needs_godot, own_folders

pytestmark = [pytest.mark.window, needs_godot]

BROWSER = "[each for each in window().screen.areas if each.type == 'FILE_BROWSER']"
STATE = "module('addon.blender.runtime').runtime[module('addon.blender.godot').GodotState]"
PREFERENCES = "module('addon.blender.accessors').preferences()"
PLAY = "with in_viewport(): bpy.ops.footfall.godot_play()"


def test_the_mission_is_exported_and_played_while_blender_goes_on(blender):
    game = blender.folder / "game"
    game.mkdir(exist_ok=True)
    blender.ask(f"""
        import os
        os.environ.update({own_folders(blender.folder)!r})
        with in_viewport():
            bpy.ops.footfall.mission_add()
            window().view_layer.objects.active = bpy.data.objects['Yard']
            bpy.ops.object.mode_set(mode='EDIT')
    """)
    blender.open_sidebar()
    blender.ask(f"with in_viewport(): bpy.ops.footfall.level_export('INVOKE_DEFAULT', directory={str(game)!r})")
    blender.wait_for(f"bool({BROWSER})")
    blender.screenshot("level-export")
    blender.point_at(600, 300)
    blender.key("Return")
    blender.wait_for(f"bool({STATE}.folders)")
    assert (game / "project.godot").is_file() and blender.ask("bpy.data.objects['Yard'].mode") == "EDIT"

    try:
        blender.ask(f"{PREFERENCES}.godot_path = '/usr/bin/false'\n{PLAY}")
        blender.wait_for(f"'ended with status 1' in {STATE}.problem")
        blender.screenshot("godot-failed")
        blender.ask(f"{PREFERENCES}.godot_path = ''\n{PLAY}")
        assert blender.ask(f"{STATE}.game.poll(), {STATE}.game.args[2]") == [None, str(game.resolve())]
        for _ in range(300):  # Until the red door is drawn, ahead of the spawn.
            red, green, blue = blender.screenshot("godot-playing")[300:450, 560:720].transpose(2, 0, 1)
            if is_drawn := ((red > 2 * green) & (red > 2 * blue)).mean() > 0.9:
                break
        assert is_drawn
    finally:
        blender.ask(f"{PREFERENCES}.godot_path = ''\nif game := {STATE}.game: game.kill(); game.wait()")
        blender.ask(f"{STATE}.game = None")
