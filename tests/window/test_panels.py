"""The sidebar, the overlay and preset import in a real window."""

import pytest

from footfall.addon.formats.preset import Preset, write_preset
from footfall.addon.settings import Settings

pytestmark = pytest.mark.window

PREFERENCES = "module('addon.blender.accessors').preferences()"


def count(pixels, test):
    return int(test(*pixels[60:700, 60:1000].transpose(2, 0, 1)).sum())


def test_every_panel_draws_when_opened(blender):
    drawn = blender.ask("""
        with in_viewport():
            bpy.ops.footfall.gym_add()
            bpy.ops.footfall.level_check()
        window().view_layer.objects.active = bpy.data.objects['Gym Floor']
        panels = [each for each in module('panels')._CLASSES if getattr(each, 'bl_category', '') == 'Footfall']
        seen = set()

        def opened(panel):
            def draw(self, context):
                panel.draw(self, context)
                seen.add(panel.__name__)
            place = {'bl_space_type': 'VIEW_3D', 'bl_region_type': 'UI', 'bl_category': 'Footfall'}
            name = 'TEST_PT_' + panel.__name__.lower()
            return type(name, (bpy.types.Panel,), {**place, 'bl_label': panel.bl_label, 'draw': draw})

        copies = [opened(panel) for panel in panels]
        for each in copies: bpy.utils.register_class(each)
        len(panels)
    """)
    try:
        blender.open_sidebar()
        blender.wait_for(f"len(seen) == {drawn}")
    finally:
        blender.ask("for each in copies: bpy.utils.unregister_class(each)")
    assert drawn >= 10
    assert "rna_uiItem" not in (log := blender.new_log()) and "Traceback" not in log, log


def test_show_collision_draws_hidden_proxies_and_follows_edits(blender):
    blender.ask("""
        with in_viewport():
            bpy.ops.mesh.primitive_plane_add(size=12)
            bpy.ops.mesh.primitive_monkey_add(location=(0, 0, 1))
            bpy.ops.mesh.primitive_cube_add(size=3, location=(0, 0, 1.5))
            bpy.context.object.name = 'UCX_Suzanne'
            bpy.context.object.hide_viewport = True
    """)
    blender.open_sidebar()

    def orange(r, g, b):
        return (r > g + 30) & (g > b + 30)

    def green(r, g, b):
        return (g > r + 20) & (g > b + 8)

    before = blender.screenshot("collision-off")
    blender.ask("bpy.context.window_manager.footfall_show_collision = True")
    level = "module('addon.blender.level.reader').last_level(window().scene)"
    try:
        blender.wait_for(f"{level} is not None")
        shown = blender.screenshot("collision")
        assert count(shown, orange) > count(before, orange) + 500
        assert count(shown, green) > count(before, green) + 5000
        blender.ask("bpy.data.objects.remove(bpy.data.objects['UCX_Suzanne'])")
        blender.wait_for(f"not {level}.proxies")
        assert count(blender.screenshot("collision-edited"), orange) < count(before, orange) + 100
    finally:
        blender.ask("bpy.context.window_manager.footfall_show_collision = False")


def test_a_dropped_preset_is_one_undo_step(blender, tmp_path):
    write_preset(tmp_path / "scout.json", Preset("Scout", Settings(walk_speed=2, fov=80)))
    values = "window().scene.footfall.walk_speed, window().scene.footfall.fov"
    blender.point_at_viewport()
    blender.ask(f"""
        with in_viewport():
            bpy.ops.ed.undo_push()
            bpy.ops.wm.drop_import_file('INVOKE_DEFAULT', directory={str(tmp_path)!r}, files=[{{'name': 'scout.json'}}])
    """)
    blender.screenshot("dropped")
    blender.key("Return")
    blender.wait_for(f"({values}) == (2, 80)")
    blender.point_at_viewport()
    blender.key("ctrl+z")
    blender.wait_for(f"({values}) == (3, 60)")


def test_a_key_is_rebound_by_pressing_it_and_a_clash_is_flagged(blender):
    blender.ask("""
        with in_viewport():
            bpy.ops.footfall.gym_add()
            bpy.ops.footfall.key_rebind('INVOKE_DEFAULT', setting='jump_key')
    """)
    try:
        blender.key("w")
        blender.wait_for(f"{PREFERENCES}.jump_key == 'W'")
        blender.start_walk()
        assert "W is bound to Forward and Jump" in blender.ask("lines()")
        blender.end_walk()
    finally:
        blender.ask(f"{PREFERENCES}.jump_key = 'SPACE'")


def test_a_level_far_from_the_view_and_the_cursor_is_walked_and_given_a_spawn(blender):
    blender.ask("with in_viewport(): helper('moving').add_cuboid('Island', (8, 8, 1), (60, 40, 4.5))")
    blender.start_walk()
    blender.wait_for("walk().state.grounded")
    position = blender.ask("walk().state.position")
    blender.end_walk()
    blender.ask("with in_viewport(): bpy.ops.footfall.spawn_add('INVOKE_DEFAULT')")
    assert blender.ask("bpy.data.objects['Spawn'].location") == pytest.approx(position, abs=0.002)
    assert position[2] == pytest.approx(5, abs=0.002)
