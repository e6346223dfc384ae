"""Shelter follows edits, and reads again only what has changed."""

from collections import Counter

import bpy
import numpy as np
import pytest

from footfall.addon.blender.weather import occluders, shelter
from support.scenes import add_box, add_object
from support.weather import build_yard, scatter_grass, start


@pytest.fixture
def calls(monkeypatch):
    counted = Counter()

    def count(module, name):
        original = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: counted.update([name]) or original(*given))

    for name in ("_read", "read_parts", "_read_instances"):
        count(occluders, name)
    for name in ("fill_mesh", "_cast_down"):
        count(shelter, name)
    return counted


def follow(scene, current):
    bpy.context.view_layer.update()
    assert current.level_changed_at
    current.refresh(scene, read_level=True)


def shelter_of(scene):
    """The map of heights, and the corners of each mesh in order."""
    rig = scene.background_set
    meshes = [rig[role].data for role in (*shelter.ROLES, "Film", "Heavy Film")]
    corners = [np.empty(len(mesh.vertices) * 3, np.float32) for mesh in meshes]
    for mesh, each in zip(meshes, corners, strict=True):
        mesh.vertices.foreach_get("co", each)
    pixels = np.empty(len(rig["Heights"].pixels), np.float32)
    rig["Heights"].pixels.foreach_get(pixels)
    return [pixels, *map(np.sort, corners)]


def test_grass_is_read_once_and_not_again_for_a_crate(scene, calls, tmp_path):
    build_yard(scene, reach=10).use_wet_surfaces = True
    scatter_grass(5000, reach=10)
    crate = add_box("Crate", (0, 3, 0), (1, 4, 1))
    current = start(scene, "storm")
    assert len(scene.background_set["Heavy Shelter"].data.polygons) >= 5000 * 4
    assert calls["_read"] == calls["read_parts"] == 5, "the ground, the roof, the crate, the lawn and one blade"
    calls.clear()
    crate.location.x += 1
    follow(scene, current)
    assert calls == {"fill_mesh": 1, "_cast_down": 1}
    calls.clear()
    add_box("Barrel", (-2, 3, 0), (-1, 4, 1))
    follow(scene, current)
    assert calls == {"_read_instances": 1, "_read": 1, "read_parts": 1, "fill_mesh": 1, "_cast_down": 1}
    calls.clear()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    current.refresh(scene, read_level=True)
    assert set(calls) <= {"_read_instances"}


def test_after_each_kind_of_edit_the_shelter_is_that_of_a_fresh_reading(scene):
    build_yard(scene, reach=10).use_wet_surfaces = True
    lawn, crate = scatter_grass(3000, reach=5), add_box("Crate", (0, 3, 0), (1, 4, 1))
    kit, placed = bpy.data.collections.new("Kit"), add_object("Placed")
    placed.instance_type, placed.instance_collection = "COLLECTION", kit
    awning, spare = add_box("Awning", (-3, -3, 2), (-1, -1, 2.1)), add_box("Spare", (2, -3, 2), (3, -1, 2.1))
    scene.collection.objects.unlink(awning)
    kit.objects.link(awning)
    current = start(scene, "storm")
    edits = {
        "move": lambda: setattr(crate, "location", (2, 0, -4)),
        "mirror": lambda: setattr(crate, "scale", (-1, 1, 1)),
        "reshape": lambda: crate.modifiers.new("Array", "ARRAY"),
        "move in a kit": lambda: setattr(awning, "location", (1, 0, 0)),
        "add to a kit": lambda: kit.objects.link(spare),
        "move a kit": lambda: setattr(placed, "location", (0, 1, 0)),
        "scatter": lambda: setattr(lawn, "location", (1, 0, 0)),
        "change the blade": lambda: bpy.data.objects["Blade"].modifiers.new("Array", "ARRAY"),
        "disable": lambda: setattr(crate, "hide_viewport", True),
        "delete": lambda: bpy.data.objects.remove(spare),
    }
    for name, edit in edits.items():
        before = shelter_of(scene)
        edit()
        follow(scene, current)
        followed = shelter_of(scene)
        bpy.ops.footfall.weather_refresh()
        assert all(map(np.array_equal, followed, shelter_of(scene))), name
        assert not all(map(np.array_equal, followed, before)), name


def test_past_the_budget_the_smallest_objects_are_left_out(scene, monkeypatch):
    build_yard(scene)
    add_box("Pebble", (0, 0, 50), (0.1, 0.1, 50.1))
    monkeypatch.setattr(shelter, "MOST_TRIANGLES", 30)
    start(scene, "storm")
    assert scene.background_set["top"] == pytest.approx(3.2)
