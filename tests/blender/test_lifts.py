"""Keyframed lifts, as the audit is told of them."""

import re
from itertools import groupby
from math import pi

import addon_utils
import bpy
import numpy as np
import pytest

from footfall.addon import api
from footfall.addon.blender.audit.audit_input import read_audit_input
from footfall.addon.blender.level_files import open_level
from support.scenes import add_box, add_collection, add_mesh, add_object, fingerprint, instance, level
from support.shapes import block


def key(each, path, values, index=2):
    for number, value in enumerate(values):
        getattr(each, path)[index] = value
        each.keyframe_insert(path, frame=1 + 20 * number)
    bpy.context.scene.frame_set(1)
    return each


def lift(heights=(0, 0, 2, 4, 4, 8, 0), **more):
    return key(add_box("Deck", (-1, 3, -0.2), (1, 5, 0), **more), "location", heights)


def movers():
    return read_audit_input(bpy.context.scene, level(), api.Settings(), (0, 0, 0)).movers


def mark(each):
    bpy.context.view_layer.objects.active = each
    return bpy.ops.footfall.mark_lift()


def test_a_lift_stops_where_it_waits_or_turns_back_whatever_the_frame(scene):
    lift()
    key(add_box("Still"), "location", (0, 0))
    scene.frame_set(50)
    before = fingerprint()
    assert movers() == [("Deck", ("Deck",), (-1, 3, -0.2), (1, 5, 8), ((0, 4, 0), (0, 4, 4), (0, 4, 8)))]
    assert fingerprint() == before


def test_a_cage_on_an_animated_parent_stops_with_its_floor(scene):
    scene.unit_settings.scale_length = 0.5
    cage = add_mesh("Cage", np.concatenate([block((-2, -2, z), (2, 2, z + 0.4)) for z in (-0.4, 5)]))
    cage.parent = key(add_object("Rig"), "location", (0, 6))
    (mover,) = movers()
    assert (mover.name, mover.labels, mover.stops) == ("Rig", ("Cage",), ((0, 0, 0), (0, 0, 3)))


def test_a_turn_sweeps_what_lies_between_its_keys(scene):
    key(add_box("Arm", (0, -0.1, 0), (4, 0.1, 1)), "rotation_euler", (0, pi))
    assert movers()[0].high[1] == pytest.approx(4, abs=0.01)


def test_each_instance_of_a_lift_has_its_own_stops(scene):
    lift((0, 3), collection=(kit := add_collection("Kit")))
    scene.collection.children.unlink(kit)
    instance(kit, "A", (10, 0, 0))
    instance(kit, "B", (20, 0, 1))
    assert [(each.name, each.stops[1]) for each in movers()] == [("Deck in A", (10, 4, 3)), ("Deck in B", (20, 4, 4))]


def test_a_lift_that_was_baked_into_a_gltf_file_has_the_same_stops(scene, tmp_path):
    lift()
    scene.frame_end = 121
    addon_utils.enable("io_scene_gltf2")
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "lift.glb"))
    open_level(tmp_path / "lift.glb")
    assert np.array(movers()[0].stops) == pytest.approx(np.array([(0, 4, 0), (0, 4, 4), (0, 4, 8)]), abs=0.01)


def test_a_driven_object_is_named_and_has_no_stops(scene):
    (deck := add_box("Deck")).driver_add("location", 2).driver.expression = "frame / 10"
    assert [(each.name, each.stops) for each in movers()] == [("Deck", ())]
    with pytest.raises(RuntimeError, match="Add a Lift link by hand"):
        mark(deck)


def test_marking_joins_the_landings_once_and_the_audit_rides_the_links(scene):
    add_box("Ground", (-2, -1, -1), (2, 3, 0))
    add_box("Middle", (-2, 5, 3.8), (2, 7, 4))
    add_box("Top", (-2, 1, 7.8), (2, 3, 8))
    deck, goal = lift(), api.Goal("Roof", (0, 1.5, 8))
    unmarked = api.audit(scene, spawn=(0, 0, 0), goals=[goal])
    assert not unmarked.goals[0].route and re.search('"Deck" is animated.*Mark as Lift', " ".join(unmarked.warnings))
    assert mark(deck) == {"FINISHED"}
    ends = [(*link.start, *link.end) for link in level().volumes[0].parts]
    assert np.array(ends) == pytest.approx(np.array([(0, 2.5, 0, 0, 5.5, 4), (0, 5.5, 4, 0, 2.5, 8)]), abs=1e-4)
    report = api.audit(scene, spawn=(0, 0, 0), goals=[goal])
    states = [tick.state for tick in api.replay(scene, report.goals[0].route)]
    assert not report.warnings and [mode for mode, _ in groupby(each.mode for each in states)].count("link") == 2
    with pytest.raises(RuntimeError, match="already"):
        mark(deck)


def test_what_is_no_lift_is_refused_with_the_reason(scene):
    with pytest.raises(RuntimeError, match='"Crate" is no lift'):
        mark(add_box("Crate"))
    with pytest.raises(RuntimeError, match=r"stops at 0\.0, 4\.0, 3\.0 m with no floor beside it"):
        mark(lift((0, 3)))
