"""Operators that change the scene, where it is not theirs to change."""

import warnings

import bpy
import pytest

from footfall.addon.blender.weather.settings import scene_weather

ops = bpy.ops.footfall
ADDERS = ("room_add", "wall_add", "floor_add", "spawn_add", "marker_add", "gym_add")


@pytest.fixture
def library(scene, tmp_path):
    """A linked scene and a linked collection."""
    scene.name, scene.footfall.weather.seed = "Theirs", 7
    scene.collection.children.link(bpy.data.collections.new("Kit"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "library.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (_, linked):
        linked.scenes, linked.collections = ["Theirs"], ["Kit"]
    return linked.scenes[0], linked.collections[0]


@pytest.mark.parametrize("operator", ADDERS[:-1])
def test_an_overridden_collection_is_passed_over(library, operator):
    scene, view_layer = bpy.context.scene, bpy.context.view_layer
    scene.collection.children.link(library[1].override_create())
    view_layer.active_layer_collection = view_layer.layer_collection.children[0]
    getattr(ops, operator)()
    assert bpy.context.object.users_collection == (scene.collection,)


@pytest.mark.parametrize("where", ["linked", "Object Mode"])
def test_adding_says_why_it_cannot(library, where):
    if where == "Object Mode":
        ops.room_add()
        bpy.ops.object.mode_set(mode="EDIT")
    else:
        bpy.context.window.scene = library[0]
    for operator in ADDERS:
        with pytest.raises(RuntimeError, match=where):
            getattr(ops, operator)()


def test_a_linked_scenes_weather_is_not_changed(library):
    bpy.context.window.scene = library[0]
    with pytest.raises(RuntimeError, match="linked from another file"):
        ops.weather_reset()
    assert scene_weather(library[0]).options.seed == 7


def test_every_file_operator_takes_a_relative_path(scene):
    takers = [name for name in dir(ops) if "filepath" in getattr(ops, name).get_rna_type().properties]
    assert len(takers) > 10
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for name in takers:
            properties = bpy.context.window_manager.operator_properties_last(f"footfall.{name}")
            properties.filepath = "//file"
            properties.property_unset("filepath")
    assert [str(each.message) for each in caught] == []
