"""Keys, locks and the volumes of a mission, as a designer makes them, gets them wrong and sends them through files."""

import pickle
from math import nan

import addon_utils
import bpy
import numpy as np
import pytest

from footfall.addon import api
from footfall.addon.audit.fingerprint import Digests
from footfall.addon.blender.audit.audit_input import read_audit_input
from footfall.addon.blender.level.reader import current_level
from footfall.addon.blender.level_files import open_level
from footfall.addon.blender.marker_overlay import sketch_markers
from footfall.addon.blender.markers import MARKERS
from footfall.addon.collision import Body
from footfall.addon.motion.volumes.keys import KEYS
from footfall.addon.motion.volumes.ladders import Ladders
from footfall.addon.motion.volumes.pads import Pads
from footfall.addon.worker.requests import _REDUCERS
from footfall.operators.markers import KINDS
from footfall.panels.markers import marks_to_show
from support.missions import go, wait
from support.scenes import add_box, add_collection, add_mesh, add_object, instance, level
from support.shapes import block, slab

VOLUMES = "PAD", "TELEPORT", "WATER", "LADDER_VOLUME", "CHECKPOINT", "BOUNDS"


def add(kind, location=(0, 3, 0)):
    bpy.context.scene.cursor.location = location
    bpy.ops.footfall.marker_add(kind=kind)
    return bpy.context.active_object


def mark(kind, *objects):
    bpy.context.view_layer.update()
    for each in bpy.context.scene.objects:
        each.select_set(each in objects)
    return bpy.ops.footfall.mark_selection(kind=kind)


def play(*steps, **more):
    return list(api.replay(bpy.context.scene, api.Route((0, 0, 0), [wait(3), *steps], **more)))


def sketch():
    bpy.context.view_layer.update()
    return sketch_markers(bpy.context.scene, bpy.context.view_layer)


def volume(kind):
    return next(each for each in level().volumes if isinstance(each, kind))


def described(read):
    def plain(part):
        if isinstance(part, Body):
            return part.name, plain(np.hstack(part.bounds).tolist())
        return (
            list(map(plain, part))
            if isinstance(part, tuple | list)
            else round(part, 2) + 0.0
            if isinstance(part, float)
            else part
        )

    volumes = [(type(each).__name__, sorted(map(str, plain(each.parts)))) for each in read.volumes]
    return volumes, plain(sorted(read.goals)), sorted(each.name for each in read.spawns), read.warnings


@pytest.fixture
def ground(scene):
    return add_mesh("Ground", slab(half=20))


@pytest.mark.parametrize("unit", [1.0, 0.01])
def test_each_kind_is_added_ready_to_use_with_a_colour_and_a_label(scene, unit):
    scene.unit_settings.scale_length = unit
    add_mesh("Ground", slab(half=20) / unit)
    for number, kind in enumerate(KINDS):
        add(kind, ((number * 2 - 17) / unit, 0, 0))
    read, drawn = level(), sketch()
    assert not read.warnings and sorted(body.name for body in read.world.bodies) == ["Ground", "Lock"]
    assert len(drawn.labels) == len(KINDS) and len(drawn.figures) == len(MARKERS)
    assert {"Key: red", "Lock: red", "Jump Pad"} < {each.text for each in drawn.labels}
    assert len(drawn.connections) == len(MARKERS) and sum(map(bool, drawn.connections.values())) == 4
    assert scene.objects["Bounds"].dimensions.x * unit == pytest.approx(42)
    assert scene.objects["Lock"].display_type == "TEXTURED"


def test_a_pads_arc_is_the_flight_that_it_gives(ground):
    add("PAD")
    feet = np.array([tick.state.position for tick in play(go(43), wait(100), settings={"air_damping": 0})])
    arc = np.array(next(lines for lines in sketch().connections.values() if lines)[:64])
    assert feet[feet[:, 2].argmax()] == pytest.approx(arc[arc[:, 2].argmax()] - (0, 0.75, -0.1), abs=0.25)


def test_new_keys_and_locks_pair_up(ground):
    added = [add(kind) for kind in ("LOCK", "KEY", "KEY", "LOCK")]
    assert [each.footfall_key or each.footfall_lock for each in added] == ["red", "red", "blue", "blue"]


def test_a_new_ladder_stands_against_the_wall_and_leads_to_its_top(ground):
    add_box("Loft", (-9, 4, 0), (9, 12, 4.25)).rotation_euler.z = 0.2
    add("LADDER_VOLUME", (0, 3.5, 0))
    assert volume(Ladders).ladders and play(go(260))[-1].state.position[2] == pytest.approx(4.25, abs=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_the_selection_becomes_any_kind(ground, kind):
    box, empty = add_box("Box"), add_object("Empty")
    add("KEY")
    assert mark(kind, box, empty) == {"FINISHED"}
    assert KINDS[kind][0].is_on(box) and KINDS[kind][0].is_on(empty) == (kind != "LOCK")
    assert not level().warnings and len(marks := marks_to_show(box)) == len(set(marks))


def test_what_cannot_be_marked_is_named(scene):
    with pytest.raises(RuntimeError, match='"Lamp" has no faces'):
        mark("WATER", add_object("Lamp", bpy.data.lights.new("Lamp", "SUN")))


def open_up(each):
    each.data = add_mesh("Spare", block((0, 0, 0), (1, 1, 1))[2:]).data


@pytest.mark.parametrize(
    ("kind", "spoil", "words"),
    [
        ("LOCK", lambda each: None, 'no object is the key "red"'),
        ("LOCK", lambda each: setattr(each, "footfall_lock", ","), "names no key"),
        ("LOCK", lambda each: setattr(each, "footfall_collision", "KILL"), "no mesh that collides"),
        ("KEY", lambda each: setattr(each, "footfall_key", ","), "has no name"),
        ("KEY", lambda each: setattr(each, "location", (nan, 0, 0)), "broken"),
        ("EXIT", lambda each: setattr(each, "footfall_needs", "Gold"), '"gold"'),
        ("PAD", lambda each: setattr(each, "footfall_target", None), "no target"),
        ("PAD", lambda each: setattr(each, "footfall_target", each), "no target"),
        ("PAD", lambda each: setattr(each.footfall_target, "location", (0, 9, 0)), "not above"),
        ("TELEPORT", lambda each: bpy.data.objects.remove(each.footfall_target), "no target"),
        ("TELEPORT", lambda each: bpy.context.collection.objects.unlink(each.footfall_target), "no target"),
        ("TELEPORT", lambda each: setattr(each.footfall_target, "location", (nan, 0, 0)), "broken"),
        ("TELEPORT", lambda each: setattr(each.footfall_target, "location", (99, 0, 0)), "no floor"),
        ("WATER", open_up, "open"),
        ("WATER", lambda each: each.data.clear_geometry(), "does nothing"),
        ("WATER", lambda each: setattr(each, "scale", (1, 1, 0)), "flat"),
        ("BOUNDS", open_up, "open"),
        ("CHECKPOINT", lambda each: setattr(each, "location", (99, 0, 0)), "no floor"),
        ("CHECKPOINT", lambda each: add("KILL"), 'inside the kill volume "Kill Volume"'),
    ],
)
def test_a_bad_marker_gets_one_warning_with_its_name(ground, kind, spoil, words):
    spoil(added := add(kind))
    (warning,) = level().warnings
    assert f'"{added.name}"' in warning and words in warning
    assert play(go(70)) and sketch()


@pytest.mark.parametrize("kind", VOLUMES)
def test_no_transform_of_a_volume_is_a_crash(ground, kind):
    mesh, empty = add(kind), add_object("Cube")
    mark(kind, empty)
    for scale in ((0, 0, 0), (0, 0, 1), (nan, 1, 1), (1e30, 1, 1), (0, 1, 1), (1, 1, 0), (-1, 1, 1)):
        mesh.scale = empty.scale = scale
        warnings = " ".join(level().warnings)
        assert (f'"{mesh.name}"' in warnings and '"Cube"' in warnings) or (
            sum(abs(part) == 1 for part in scale) > 1 and max(scale) == 1
        )
        assert play(go(60)) and sketch()


def test_a_volume_that_has_no_shape_gets_a_warning(ground):
    add_object("Pond")["footfall_collision"] = "water"
    assert level().warnings == ['The water "Pond" is no mesh and no cube empty, so it does nothing']


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("suffix", [".glb", ".fbx"])
def test_the_mission_comes_back_whole_from_a_file_and_from_a_second(scene, tmp_path, suffix):
    bpy.ops.footfall.mission_add()
    cube = add_object("Cube Pad")
    cube.location, cube.empty_display_size = (7, 12, 0), 0.4
    mark("PAD", cube)
    before = described(level())
    for path in (tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"):
        addon_utils.enable("io_scene_fbx" if suffix == ".fbx" else "io_scene_gltf2")
        if suffix == ".fbx":
            bpy.ops.export_scene.fbx(filepath=str(path), use_custom_props=True)
        else:
            bpy.ops.export_scene.gltf(filepath=str(path), export_extras=True)
        open_level(path)
        assert described(level()) == before


def test_marks_are_typed_as_custom_properties_in_any_letter_case(ground):
    key, door, pad = add_object("Card"), add_box("Door", (-20, 4, 0), (20, 4.2, 9)), add_object("Spring")
    key.location, key["footfall_key"], key["footfall_reach"] = (1, 2, 1), "RED", 1
    door["footfall_lock"] = " Red, "
    pad.location, pad.empty_display_type, pad.empty_display_size = (0, 6, 0), "CUBE", 0.3
    add_object("Peak").location = (0, 7, 5)
    pad["footfall_collision"], pad["footfall_target"] = "pad", "Peak"
    assert not level().warnings and max(tick.state.position[2] for tick in play(go(190))) > 4.9
    assert (key.footfall_key, key.footfall_reach, pad.footfall_collision) == ("RED", 1, "PAD")


def test_each_instance_of_a_pad_aims_at_its_own_target(ground, scene):
    kit, pair = add_collection("Kit"), add_collection("Pair")
    pad, target = add_box("Pad", collection=kit), add_object("Target", collection=kit)
    pad.footfall_collision, pad.footfall_target, target.location = "PAD", target, (0, 1, 5)
    for x in (0, 4):
        instance(kit, location=(x, 0, 0), into=pair)
    for y in (0, 10):
        instance(pair, location=(0, y, 0))
    for collection in (kit, pair):
        scene.collection.children.unlink(collection)
    pads = volume(Pads).pads.values()
    assert sorted(each.target for each in pads) == [(x, y, 5) for x in (0, 4) for y in (1, 11)]
    assert all(each.target[0] == each.centre[0] for each in pads) and len(sketch().labels) == 4


def test_an_instanced_mission_plays_as_the_original(scene):
    bpy.ops.footfall.mission_add()
    scene.collection.children.unlink(kit := bpy.data.collections["Footfall Mission"])
    instance(kit, location=(-4.5, -7, 0))
    ticks = play(go(73, 180), go(300, 270))
    assert not level().warnings and KEYS.get(ticks[-1].state) == {"red"} and ticks[-1].state.position[0] > 18


def test_every_edit_of_a_marker_changes_what_the_audit_is_asked(scene):
    def asked():
        bpy.context.view_layer.update()
        steps = Digests().of_input(
            read_audit_input(scene, current_level(scene, bpy.context.view_layer), api.Settings())
        )
        try:
            while True:
                next(steps)
        except StopIteration as end:
            return end.value

    bpy.ops.footfall.mission_add()
    seen, objects = [asked(), asked()], scene.objects
    edits = [(name, "delta_location", (0.1, 0, 0)) for name in ("Pad Target", "Arrival", "Blue Key", "Pool", "Ladder")]
    edits += [("Red Door", "footfall_lock", "blue"), ("Red Key", "footfall_reach", 1), ("Exit", "footfall_needs", "")]
    edits += [("Pad", "footfall_target", objects["Exit"]), ("Pool", "footfall_collision", "KILL")]
    edits += [("Treasure", "footfall_exit", True), ("Garden Spawn", "delta_location", (0.1, 0, 0))]
    for name, attribute, value in edits:
        setattr(objects[name], attribute, value)
        seen.append(asked())
        assert seen[-1] not in seen[:-1], (name, attribute)
    assert seen[0] == seen[1]


def test_every_volume_can_be_sent_to_the_background_process(scene, tmp_path):
    bpy.ops.footfall.mission_add()
    read = level()
    play(go(5))
    with (tmp_path / "volumes").open("wb") as file:
        pickler = pickle.Pickler(file)
        pickler.dispatch_table = _REDUCERS
        pickler.dump(read.volumes)
    assert list(map(type, pickle.loads((tmp_path / "volumes").read_bytes()))) == list(map(type, read.volumes))


@pytest.mark.parametrize("has_key", [False, True])
def test_an_animated_lock_opens_and_a_volume_acts_while_the_scene_plays(ground, has_key):
    door = add_box("Door", (-20, 4, 0), (20, 4.2, 9))
    door.footfall_lock = "red"
    for frame, x in ((1, 0), (100, 2)):
        door.location.x = x
        door.keyframe_insert("location", frame=frame)
    add("KEY", (0 if has_key else 9, 2, 0))
    add("TELEPORT", (0, 6, 0))
    y = play(go(130), animate=True, start_frame=1)[-1].state.position[1]
    assert y > 11 if has_key else y == pytest.approx(3.7, abs=0.02)
