"""The "scenery" key of a preset."""

import json

import bpy
import pytest

from footfall.addon.blender.scenery.settings import scene_scenery
from footfall.addon.formats.weather_files import read_weather
from footfall.addon.settings.scenery import Scenery
from support.skies import write_labelled

ops = bpy.ops.footfall


def import_preset(folder, **keys):
    (folder / "in.json").write_text(json.dumps({"format": "footfall.preset", "version": 1, **keys}))
    ops.preset_import(filepath=str(folder / "in.json"))


def test_a_preset_carries_the_scenery_and_builds_nothing(scene, tmp_path):
    world = scene.world = bpy.data.worlds.new("Mine")
    wanted = {"room_width": 12.3, "wall_repeats": (0.1, 2), "wall_image": '//壁 "1".png', "sky_layout": "quake"}
    wanted["sky_path"] = str(write_labelled(tmp_path))
    import_preset(tmp_path, scenery=wanted)
    assert (scene.world, len(bpy.data.images), len(scene.objects)) == (world, 0, 0)
    import_preset(tmp_path)
    with pytest.raises(RuntimeError, match=r"scenery\.wall_image is 3, but must be text"):
        import_preset(tmp_path, scenery={"room_width": 1, "wall_image": 3})
    ops.preset_export(filepath=str(tmp_path / "out.json"))
    assert read_weather(tmp_path / "out.json")[1] == []
    bpy.ops.wm.read_homefile(use_empty=True)
    ops.preset_import(filepath=str(tmp_path / "out.json"))
    assert scene_scenery(bpy.context.scene) == Scenery(**wanted)
