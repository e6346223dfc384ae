"""Settings in the scene, the preferences and presets."""

import json
from math import radians

import bpy
import pytest

import footfall
from footfall.addon.blender.accessors import preferences
from footfall.addon.blender.scene_presets import menu_folder
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.blender.weather.settings import apply_weather, scene_weather
from footfall.addon.errors import InputError
from footfall.addon.formats.preset import Preset, preset_text, write_preset
from footfall.addon.formats.weather import WeatherPreset
from footfall.addon.settings import Settings
from footfall.addon.settings.scenery import Scenery
from footfall.addon.weather import Options
from support.building import ROOT
from support.settings import random_settings


def test_a_new_scene_has_the_declared_defaults(scene):
    assert read_settings(scene) == Settings()


@pytest.mark.parametrize("seed", range(5))
def test_a_preset_survives_import_save_reopen_and_export(scene, tmp_path, seed):
    preset = Preset(
        "Scout",
        random_settings(seed),
        WeatherPreset(Options.from_content({"seed": seed}), fog_distance=0.1),
        scenery=Scenery(room_width=seed + 0.1),
    )
    write_preset(tmp_path / "in.json", preset)
    bpy.ops.footfall.preset_import(filepath=str(tmp_path / "in.json"), use_input=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.footfall.preset_export(filepath="//out.json")
    assert (tmp_path / "out.json").read_text() == preset_text(preset)


def test_exported_numbers_are_tidy(scene, tmp_path):
    scene.footfall.max_step_height = 0.3
    scene.footfall.shown.max_ground_angle = radians(44.765)
    bpy.ops.footfall.preset_export(filepath=str(tmp_path / "out.json"))
    text = (tmp_path / "out.json").read_text()
    assert '"max_step_height": 0.3,' in text
    assert '"max_ground_angle": 44.765,' in text


def test_an_import_leaves_the_users_keys_and_mouse_unless_asked(scene, tmp_path):
    preferences().jump_key = "J"
    write_preset(tmp_path / "in.json", Preset(settings=Settings(mouse_sensitivity=5, walk_speed=2)))
    bpy.ops.footfall.preset_import(filepath=str(tmp_path / "in.json"))
    assert read_settings(scene) == Settings(jump_key="J", walk_speed=2)


def test_a_preset_without_weather_leaves_the_scenes_and_bad_weather_changes_nothing(scene, tmp_path):
    apply_weather(scene, mine := WeatherPreset(fog_distance=2))
    write_preset(tmp_path / "plain.json", Preset())
    bpy.ops.footfall.preset_import(filepath=str(tmp_path / "plain.json"))
    content = {"format": "footfall.preset", "version": 1, "controller": {"fov": 90}, "weather": {"climate": "lunar"}}
    (tmp_path / "bad.json").write_text(json.dumps(content))
    with pytest.raises(RuntimeError, match=r"weather\.climate"):
        bpy.ops.footfall.preset_import(filepath=str(tmp_path / "bad.json"))
    assert (scene_weather(scene), read_settings(scene)) == (mine, Settings())


def test_a_refused_import_changes_nothing(scene, tmp_path):
    content = {"format": "footfall.preset", "version": 1, "controller": {"walk_speed": 2, "fov": 999}}
    (tmp_path / "bad.json").write_text(json.dumps(content))
    with pytest.raises(RuntimeError, match=r"bad\.json: controller\.fov is 999, but must be a number from 10 to 150"):
        bpy.ops.footfall.preset_import(filepath=str(tmp_path / "bad.json"))
    assert read_settings(scene) == Settings()


def test_a_nan_set_by_a_script_is_named(scene):
    scene.footfall.gravity = float("nan")
    with pytest.raises(InputError, match="gravity is NaN"):
        read_settings(scene)


def test_panels_show_blender_units_and_settings_stay_metres(scene):
    scene.unit_settings.scale_length = 0.01
    assert scene.footfall.shown.max_step_height == pytest.approx(30)
    scene.footfall.shown.max_step_height = 45
    assert read_settings(scene).max_step_height == 0.45


@pytest.mark.parametrize(("follows", "eye"), [(True, 3.3), (False, 1.65)])
def test_resizing_in_the_panel_keeps_the_eye_in_proportion(scene, follows, eye):
    scene.footfall.scale_camera_offset = follows
    scene.footfall.shown.standing_height = 3.5
    settings = read_settings(scene)
    assert (settings.capsule_height, settings.camera_position_offset[2]) == (2.9, eye)


def test_the_panel_takes_a_jump_height(scene):
    scene.footfall.shown.jump_height = 1.2
    assert read_settings(scene).jump_height == pytest.approx(1.2, abs=1e-4)


def test_the_preset_menu_saves_applies_and_removes(scene):
    scene.footfall.walk_speed = 2
    bpy.ops.footfall.preset_add(name="../Scout: v2")
    (path,) = menu_folder().iterdir()
    bpy.ops.footfall.settings_reset()
    assert read_settings(scene) == Settings()
    bpy.ops.footfall.preset_apply(filepath=str(path))
    assert (scene.footfall.walk_speed, scene.footfall.preset_name) == (2, "../Scout: v2")
    bpy.ops.footfall.preset_add(name=path.stem, remove_name=True)
    assert not path.exists()


def test_one_click_switches_the_movement_keys(scene):
    bpy.ops.footfall.key_layout(keys_layout="AZERTY")
    assert read_settings(scene) == Settings(forward_key="Z", left_key="Q")


def test_everything_has_a_tooltip(scene):
    operators = [getattr(bpy.ops.footfall, name).get_rna_type() for name in dir(bpy.ops.footfall)]
    holders = [scene.footfall.bl_rna, scene.footfall.shown.bl_rna, preferences().bl_rna, *operators]
    own = [each for holder in holders for each in holder.properties if each.is_runtime and not each.is_hidden]
    assert len(own) > 100
    assert [each.identifier for each in own if not each.description and each.type != "POINTER"] == []


def test_disabling_removes_all_that_enabling_added(scene):
    def handlers():
        return [len(each) for each in bpy.app.handlers if isinstance(each, list)]

    enabled = handlers()
    footfall.unregister()
    try:
        leftovers = [name for kind in (bpy.types, bpy.ops.footfall) for name in dir(kind) if "FOOTFALL" in name]
        assert (leftovers, dir(bpy.ops.footfall), hasattr(bpy.types.Scene, "footfall")) == ([], [], False)
    finally:
        footfall.register()
    assert handlers() == enabled


def test_a_version_1_blend_opens_whole(scene):
    bpy.ops.wm.open_mainfile(filepath=str(ROOT / "tests" / "fixtures" / "settings-1.blend"))
    scene = bpy.context.scene
    assert read_settings(scene) == Settings(walk_speed=2.5, max_step_height=0.35, camera_mode="none", collision_mask=5)
    assert (scene.footfall.preset_name, scene.footfall.spawn_marker.footfall_spawn) == ("Scout", True)
    assert (scene.objects["Floor"].footfall_layers, scene.objects["Bush"].footfall_collision) == (4, "NONE")
