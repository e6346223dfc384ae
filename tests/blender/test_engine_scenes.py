"""Profiles, engine files and export on save, through the operators."""

import json
from dataclasses import replace

import bpy
import pytest

from footfall.addon.blender.accessors import preferences
from footfall.addon.blender.audit.results import last_audit
from footfall.addon.blender.export_on_save import problem_of
from footfall.addon.blender.scene_presets import profile_label, scene_engine
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.formats.engines import PROFILES, import_preset
from footfall.addon.settings import Settings
from support import audit_levels as levels
from support.audit_levels import build_scene, planted
from support.engines import FIXTURES

ops = bpy.ops.footfall
EXPORTS = [
    ("unity", "p.json"),
    ("unreal", "p.json"),
    ("unigine", "p.prop"),
    ("godot", "p.tscn"),
    ("footfall", "p.json"),
]


def save(path, **more):
    assert bpy.ops.wm.save_as_mainfile(filepath=str(path), **more) == {"FINISHED"}


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_replaces_the_player_and_leaves_the_rest(scene, name):
    own, profile = scene.footfall, PROFILES[name]
    own.collision_mask, own.use_profiler, own.use_object_body, own.walk_speed = 4, True, True, 1
    assert profile_label(scene) == ""
    ops.profile_apply(profile=name)
    assert read_settings(scene) == replace(profile.settings, collision_mask=4, use_profiler=True)
    assert (profile_label(scene), scene_engine(scene)) == (profile.label, profile.engine or "footfall")
    own.walk_speed = 1
    assert profile_label(scene) == f"{profile.label} (tuned)"
    ops.settings_reset()
    assert profile_label(scene) == ""


def test_an_engines_file_is_imported_without_touching_what_it_does_not_speak_of(scene):
    scene.footfall.use_profiler, preferences().jump_key = True, "J"
    ops.preset_import(filepath=str(FIXTURES / "unreal-1.json"), use_input=True)
    settings = read_settings(scene)
    assert (settings.walk_speed, settings.use_profiler, settings.jump_key) == (2.5, True, "J")
    assert (scene.footfall.preset_name, scene_engine(scene)) == ("Scout", "unreal")
    ops.preset_import(filepath=str(FIXTURES / "unigine-1.prop"), use_input=True)
    assert preferences().jump_key == "SPACE"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("unreal-1.json", '"FieldOfView": 1', '"FieldOfView": 91'), ("unigine-1.prop", "</property>", "")],
)
def test_a_fault_at_the_end_of_an_engines_file_changes_nothing(scene, tmp_path, name, old, new):
    (tmp_path / name).write_text((FIXTURES / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(RuntimeError, match=name):
        ops.preset_import(filepath=str(tmp_path / name))
    assert (read_settings(scene), scene.footfall.preset_name, profile_label(scene)) == (Settings(), "Default", "")


def test_a_script_gets_a_preset_unless_it_names_an_engine(scene, tmp_path):
    ops.profile_apply(profile="unity")
    for more, kind in (({"engine": "unreal"}, "footfall.unreal"), ({}, "footfall.preset")):
        ops.preset_export(filepath=str(tmp_path / "p.json"), **more)
        assert json.loads((tmp_path / "p.json").read_text("utf-8"))["format"] == kind
    ops.preset_export(filepath=str(tmp_path / "p.tscn"))
    assert (tmp_path / "p.tscn").read_text("utf-8").startswith("[gd_scene")


@pytest.mark.parametrize(("engine", "name"), [EXPORTS[0], *EXPORTS[2:]])
def test_saving_repeats_an_export_also_after_the_project_has_moved(scene, tmp_path, engine, name):
    for folder in ("art", "game"):
        (tmp_path / "old" / folder).mkdir(parents=True)
    save(tmp_path / "old/art/level.blend")
    ops.preset_export(filepath=str(tmp_path / "old/game" / name), engine=engine, use_on_save=True)
    assert scene.footfall.export_path == f"//../game/{name}"
    bpy.ops.wm.save_mainfile()
    (tmp_path / "old").rename(tmp_path / "new")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "new/art/level.blend"))
    own, path = bpy.context.scene.footfall, tmp_path / "new/game" / name

    own.walk_speed = 2.125
    save(tmp_path / "new/art/copy.blend", copy=True)
    assert "2.125" not in path.read_text("utf-8")
    bpy.ops.wm.save_mainfile()
    assert "2.125" in path.read_text("utf-8") and not problem_of(bpy.context.scene)
    own.walk_speed, own.use_export_on_save = 1, False
    bpy.ops.wm.save_mainfile()
    assert "2.125" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("//mine.json", "is not a Footfall export"),
        ("//level.blend", "Choose a file that ends in"),
        ("", "Choose a file that ends in"),
        ("//absent/p.json", "cannot write"),
    ],
)
def test_a_failed_export_on_save_is_told_and_harms_nothing(scene, tmp_path, path, problem):
    (tmp_path / "mine.json").write_text("{}")
    scene.footfall.use_export_on_save, scene.footfall.export_path = True, path
    save(tmp_path / "level.blend")
    assert problem in problem_of(scene)
    assert ((tmp_path / "mine.json").read_text(), len(list(tmp_path.iterdir()))) == ("{}", 2)
    scene.footfall.export_path = "p.json"
    bpy.ops.wm.save_mainfile()
    assert (problem_of(scene), import_preset(tmp_path / "p.json").settings) == ("", Settings())


def saved_with_speed(speed, path):
    """Returns whether the export took the new speed."""
    bpy.context.scene.footfall.walk_speed = speed
    before = path.read_bytes()
    bpy.ops.wm.save_mainfile()
    assert (path.read_bytes() == before) == ("so it was kept" in problem_of(bpy.context.scene))
    return path.read_bytes() != before


@pytest.mark.parametrize(("engine", "name"), EXPORTS)
def test_saving_keeps_an_edited_export_until_it_is_replaced_by_hand(scene, tmp_path, engine, name):
    path, scene.footfall.max_ground_angle, scene.footfall.walk_speed = tmp_path / name, 41, 4
    save(tmp_path / "level.blend")
    ops.preset_export(filepath=str(path), engine=engine, use_on_save=True)
    path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")  # As a checkout may leave it.
    assert saved_with_speed(2.75, path)
    path.write_text(path.read_text("utf-8").replace("2.75", "2.5").replace("275", "250"), "utf-8")
    assert not saved_with_speed(1, path)
    bpy.ops.wm.revert_mainfile()
    assert not saved_with_speed(2, path)
    ops.preset_export(filepath=str(path), engine=engine)
    assert not problem_of(bpy.context.scene) and saved_with_speed(1, path)


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("name", ["godot-1.tscn", "unigine-1.prop", "unity-1.json", "unreal-1.json", "preset-1.json"])
def test_saving_updates_an_export_without_a_checksum_unless_it_was_edited(scene, tmp_path, name, edited):
    path, own = tmp_path / name, scene.footfall
    path.write_text((FIXTURES / name).read_text("utf-8"), "utf-8")
    ops.preset_import(filepath=str(FIXTURES / name.replace(".tscn", ".json")), use_input=True)
    own.use_export_on_save, own.export_path = True, f"//{name}"
    save(tmp_path / "level.blend", copy=True)  # A copy exports nothing.
    if edited:
        path.write_text(path.read_text("utf-8").replace("0.", "0.1", 2).replace("35", "36"), "utf-8")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert saved_with_speed(1.125, path) != edited


def test_saving_follows_a_new_engine_and_tells_of_an_edited_script(scene, tmp_path):
    scene.footfall.use_export_on_save = True
    save(tmp_path / "level.blend")
    (tmp_path / "FootfallPreset.cs").write_text("Mine")
    scene.footfall.export_engine = "unity"
    bpy.ops.wm.save_mainfile()
    assert import_preset(tmp_path / "player.json").profile == "unity"
    assert "FootfallPreset.cs differs" in problem_of(scene) and (tmp_path / "FootfallPreset.cs").read_text() == "Mine"


def test_a_copied_scene_does_not_overwrite_the_first_ones_export(scene, tmp_path):
    scene.footfall.use_export_on_save = True
    twin = scene.copy()
    twin.footfall.walk_speed = 1
    save(tmp_path / "level.blend")
    assert "Another scene" in problem_of(twin)
    assert import_preset(tmp_path / "player.json").settings.walk_speed == 3


def test_the_audit_compares_with_a_profile(scene):
    build_scene(planted(levels.doorway, 5, faulty=False))
    ops.audit_compare_profile(profile="godot")
    sides = last_audit(scene).comparison
    assert [(side.name, side.goals) for side in sides] == [("Default", ["Goal"]), ("Godot 4", [])]
    assert read_settings(scene) == Settings()
