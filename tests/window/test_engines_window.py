"""Choosing an engine, the export dialog and export on save, in a real window."""

import pytest

from support.engines import FIXTURES

pytestmark = pytest.mark.window

OWN = "window().scene.footfall"
BROWSER = "[each for each in window().screen.areas if each.type == 'FILE_BROWSER']"


def test_the_first_row_chooses_the_engine_and_the_dialog_exports_for_it(blender):
    blender.open_sidebar()
    blender.screenshot("engine-question")
    x, top = blender.ask("region('UI').x + region('UI').width // 2, region('UI').y + region('UI').height")
    blender.click(x, top - 50)
    blender.screenshot("engine-menu")
    blender.key("g")
    blender.wait_for(f"{OWN}.profile == 'godot' and {OWN}.walk_speed == 5")

    path = blender.folder / "hero"
    blender.ask(f"""
        {OWN}.use_auto_stepping, {OWN}.max_step_height = True, 0.3
        with in_viewport():
            bpy.ops.footfall.preset_export('INVOKE_DEFAULT', filepath={str(path)!r}, use_on_save=True)
    """)
    blender.wait_for(f"{BROWSER} and {BROWSER}[0].spaces.active.params.filename == 'hero.tscn'")
    blender.screenshot("engine-export")
    for typed, engine in (("hero.prop", "unigine"), ("hero.tscn", "godot")):
        blender.click(600, 45)
        blender.xdo("key", "ctrl+a", "type", typed)
        blender.key("Return")
        blender.wait_for(f"{BROWSER}[0].spaces.active.active_operator.engine == {engine!r}")
    blender.point_at(600, 300)
    blender.key("Return")
    blender.wait_for(f"{OWN}.use_export_on_save")
    assert "walk_speed = 5.0" in path.with_suffix(".tscn").read_text("utf-8")

    blender.ask(f"{OWN}.walk_speed = 2; bpy.ops.wm.save_as_mainfile(filepath={str(path) + '.blend'!r})")
    assert "walk_speed = 2.0" in path.with_suffix(".tscn").read_text("utf-8")
    assert blender.ask(f"{OWN}.export_path") == "//hero.tscn"
    before = blender.screenshot("engine-on-save")
    path.with_suffix(".tscn").write_text(path.with_suffix(".tscn").read_text("utf-8") + "; Mine\n", "utf-8")
    blender.ask("bpy.ops.wm.save_mainfile()")
    assert (blender.screenshot("engine-on-save-failed") != before)[100:700, 200:900].any(axis=2).sum() > 5000
    blender.key("Escape")


def test_a_prop_can_be_dropped_on_the_viewport(blender):
    (blender.folder / "game.prop").write_bytes((FIXTURES / "unigine-1.prop").read_bytes())
    blender.point_at_viewport()
    blender.ask(f"""
        dropped = dict(directory={str(blender.folder)!r}, files=[dict(name='game.prop')])
        with in_viewport():
            bpy.ops.wm.drop_import_file('INVOKE_DEFAULT', **dropped)
    """)
    blender.key("Return")
    blender.wait_for(f"({OWN}.profile, {OWN}.walk_speed) == ('unigine', 2.5)")
