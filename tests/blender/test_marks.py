"""Marks are the same as Blender properties, custom properties, glTF extras and FBX user properties."""

import json
from pathlib import Path

import addon_utils
import bpy
import numpy as np
import pytest

from footfall.addon.blender.level_files import open_level
from support.scenes import add_box, add_collection, add_object, fingerprint, instance, level

FIXTURES = Path(__file__).parents[1] / "fixtures"


def add(kind, location):
    bpy.context.scene.cursor.location = location
    bpy.ops.footfall.marker_add(kind=kind)
    return bpy.context.active_object


def rounded(*values):
    return (np.round(np.hstack(values), 3) + 0.0).tolist()


def described(read):
    links, kills = ([*volume.parts] for volume in read.volumes)
    return (
        sorted((body.name, body.layers) for body in read.world.bodies),
        [(each.name, rounded(each.position, each.heading)) for each in read.spawns],
        [(each.name, rounded(each.position)) for each in read.goals],
        [(each.name, each.kind, rounded(each.start, each.end), each.both_ways) for each in links],
        [(each.name, each.holds((9, 1.2, 0)), each.holds((9, 1.3, 0))) for each in read.intended],
        [body.name for body in (*kills, *read.triggers)],
        read.warnings,
    )


def furnish():
    add_box("Floor").footfall_layers = -(2**31) + 1
    add_box("Door").footfall_collision = "DOOR"
    add_box("Glass").data.materials.append(material := bpy.data.materials.new("Pane"))
    material.footfall_collision = "NONE"
    add_box("Fern", collection=(plants := add_collection("Plants")))
    plants.footfall_collision = "NONE"
    add("SPAWN", (1, 2, 3)).rotation_euler.z = 0.5
    add("LIFT", (4, 0, 0)).footfall_link_both_ways = False
    for kind, x in (("GOAL", 6), ("INTENDED", 9), ("KILL", 12), ("TRIGGER", 15)):
        add(kind, (x, 0, 0))
    bpy.data.objects["Intended Volume"].empty_display_size = 0.9


def export(path):
    if path.suffix == ".fbx":
        addon_utils.enable("io_scene_fbx")
        bpy.ops.export_scene.fbx(filepath=str(path), use_custom_props=True)
    else:
        addon_utils.enable("io_scene_gltf2")
        bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLTF_SEPARATE", export_extras=True)


def extras_in(path):
    return {node["name"]: node.get("extras") for node in json.loads(path.read_text())["nodes"]}


@pytest.mark.parametrize("suffix", [".gltf", ".fbx"])
def test_marks_leave_as_words_and_come_back_whole(scene, tmp_path, suffix):
    furnish()
    path, expected, before = tmp_path / f"level{suffix}", described(level()), fingerprint()
    export(path)
    assert fingerprint() == before
    assert all(word in path.read_bytes() for word in (b"footfall_collision", b"KILL", b"DOOR", b"LIFT"))
    if suffix == ".gltf":
        link = {"footfall_link": "LIFT", "footfall_link_end": "Lift End", "footfall_link_both_ways": False}
        assert extras_in(path)["Lift"] == link
    open_level(path)
    assert described(level()) == expected
    assert bpy.data.objects["Door"].footfall_collision == "DOOR"


def test_the_numbers_in_an_older_file_leave_as_words(scene, tmp_path):
    open_level(FIXTURES / "settings-1.blend")
    export(tmp_path / "level.gltf")
    assert extras_in(tmp_path / "level.gltf")["Bush"] == {"footfall_collision": "NONE"}
    bush = bpy.data.objects["Bush"]
    bush.footfall_collision = "AUTO"
    assert (bush.footfall_collision, list(bush.keys())) == ("AUTO", [])


def test_a_link_that_is_imported_twice_keeps_its_own_end(scene, tmp_path):
    add("LADDER", (0, 0, 0))
    export(tmp_path / "level.gltf")
    open_level(tmp_path / "level.gltf")
    bpy.data.objects["Ladder"].location.x = 5
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "level.gltf"))
    assert [rounded(link.end) for link in level().volumes[0].parts] == [[5, 1, 3], [0, 1, 3]]


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        *(("collision", each, "DOOR") for each in ("DOOR", "door", " Passable Door", "passable_door", 4, 4.0, "4")),
        ("collision", "No Collision", "NONE"), ("collision", "Always", "SOLID"), ("collision", "Kill Volume", "KILL"),
        ("link", "Teleporter", "TELEPORTER"), ("link", 1, "LADDER"), ("layers", "2147483648", -(2**31)),
        *(("goal", each, True) for each in (True, 1, 1.0, "TRUE", "yes", "1")),
        *(("link_both_ways", each, False) for each in (False, 0, "False", "0")),
    ],
)  # fmt: skip
def test_a_custom_property_is_the_mark(name, typed, meant):
    box = bpy.data.objects.new("Box", None)
    box[f"footfall_{name}"] = typed
    assert (getattr(box, f"footfall_{name}"), box[f"footfall_{name}"]) == (meant, typed)


@pytest.mark.parametrize(
    ("name", "typed", "allowed"),
    [
        ("footfall_collision", "lava", "TRIGGER, DOOR, KILL, PAD, TELEPORT, WATER, LADDER, CHECKPOINT or BOUNDS"),
        ("footfall_collision", 77, "KILL"),
        ("footfall_collision", True, "KILL"), ("footfall_link", [1, 2], "LADDER"), ("footfall_goal", "maybe", "true"),
        ("footfall_layers", float("inf"), "whole number"), ("footfall_link_end", 3, "name of an object"),
        ("Footfall_Goal", 1, "spelled footfall_goal"), ("footfall_colision", "KILL", "spelled footfall_collision"),
    ],
)  # fmt: skip
def test_a_bad_value_is_named_and_kept(scene, name, typed, allowed):
    box = add_box("Box")
    box[name] = typed
    (warning,) = level().warnings
    assert all(part in warning for part in ('"Box"', name, allowed))
    assert len(level().world.bodies) == 1 and name in box


def test_marks_on_a_library_override_are_saved(scene, tmp_path):
    lava, wall = add_box("Lava"), add_box("Wall")
    lava.footfall_collision = wall.footfall_collision = "KILL"
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {lava, wall})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "kit.blend"), link=True) as (_, linked):
        linked.objects = ["Lava", "Wall"]
    for each, mode in zip(linked.objects, ("DOOR", "AUTO"), strict=True):
        bpy.context.scene.collection.objects.link(override := each.override_create())
        override.footfall_collision, override.footfall_goal = mode, True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    open_level(tmp_path / "level.blend")
    found = {each.name: (each.footfall_collision, each.footfall_goal) for each in bpy.context.scene.objects}
    assert found == {"Lava": ("DOOR", True), "Wall": ("AUTO", True)}


def test_an_override_of_a_collection_gets_no_warning(scene, tmp_path):
    add_box("Crate", collection=(kit := add_collection("Kit")))
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {kit})
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.link(directory=str(tmp_path / "kit.blend" / "Collection"), filename="Kit", instance_collections=False)
    bpy.data.collections["Kit"].override_hierarchy_create(bpy.context.scene, bpy.context.view_layer)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    open_level(tmp_path / "level.blend")
    assert level().warnings == []


def test_markers_count_once_for_each_instance(scene):
    room, wing = add_collection("Room"), bpy.data.collections.new("Wing")
    room.instance_offset = (100, 0, 0)
    bpy.context.view_layer.active_layer_collection = bpy.context.view_layer.layer_collection.children["Room"]
    for kind in ("SPAWN", "GOAL", "LADDER", "INTENDED", "KILL"):
        add(kind, (101, 0, 0))
    bpy.context.view_layer.layer_collection.children["Room"].exclude = True
    instance(room, "A", (10, 0, 0)).rotation_euler.z = np.pi / 2
    instance(room, "Off").hide_viewport = True
    instance(room, "Inner", (0, 0, 5), into=wing)
    instance(wing, "B", (20, 0, 0))
    _, spawns, goals, links, intended, kills, warnings = described(level())
    assert spawns == [("Spawn in A", [10, 1, 0, 90]), ("Spawn in Inner in B", [21, 0, 5, 0])]
    assert goals == [("Goal in A", [10, 1, 0]), ("Goal in Inner in B", [21, 0, 5])]
    assert [link[2] for link in links] == [[10, 1, 0, 9, 1, 3], [21, 0, 5, 21, 1, 8]]
    assert ([box[1] for box in intended], len(kills), warnings) == ([True, False], 2, [])


def test_a_name_that_fits_no_object_gets_a_warning(scene):
    start = add_object("Start")
    start["footfall_link"], start["footfall_link_end"] = "lift", "End"
    assert 'The link "Start" has no other end' in level().warnings[0]
    add_object("End").location.z = 2
    assert (level().warnings, level().volumes[0].parts[0].end) == ([], (0, 0, 2))
    assert start["footfall_link_end"] == "End"
