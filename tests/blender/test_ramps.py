"""Cover with Ramp."""

from math import cos, radians, sin

import bpy
import numpy as np
import pytest

from footfall.addon.blender.faces import select_faces_near
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.motion.character import Character
from footfall.addon.motion.route import RouteStep
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.state import Command
from support.scenes import add_box, add_mesh, fingerprint, level
from support.shapes import block, quad, slab


def add_stairs(rise=0.3, run=0.45, turn=0, thickness=None):
    """Eight steps, 2 m wide, up to a landing. With a `thickness` they have no risers."""
    steps = [
        block((-1, 2 + i * run, (i + 1) * rise - thickness if thickness else 0), (1, 2 + (i + 1) * run, (i + 1) * rise))
        for i in range(7)
    ]
    stairs = add_mesh("House", np.concatenate([slab(), *steps, block((-6, 2 + 7 * run, 0), (6, 30, 8 * rise))]))
    stairs.rotation_euler.z = radians(turn)
    bpy.context.view_layer.update()
    return stairs


def height_reached(heading=0):
    player = Character(Simulation(level().world, read_settings(bpy.context.scene)), (0, 0, 0))
    for step in RouteStep(150, Command(heading, (0, 1))).one_by_one():
        player.play(step)
    return player.state.position[2]


@pytest.mark.parametrize(
    ("shape", "near"),
    [
        ({}, (0, 1.5, 0)),
        ({}, (0.9, 4, 1.5)),
        ({}, (0, 5.3, 2.4)),
        ({"turn": 33}, (-1, 1.5, 0)),
        ({"thickness": 0.05}, (0, 1.5, 0)),
        ({"rise": 0.3, "run": 0.25}, (0, 1.5, 0)),
    ],
    ids=["foot", "middle", "top", "turned", "open", "steeper than the limit"],
)
def test_godots_player_walks_up_the_covered_flight(scene, shape, near):
    add_stairs(**shape)
    bpy.ops.footfall.profile_apply(profile="godot")
    assert height_reached(shape.get("turn", 0)) < 0.3
    assert bpy.ops.footfall.cover_with_ramp(position=near) == {"FINISHED"}
    assert height_reached(shape.get("turn", 0)) == pytest.approx(2.4, abs=0.01)
    ramp = bpy.context.active_object
    assert (ramp.name, ramp.hide_render, len(ramp.data.vertices)) == ("House_Ramp-colonly", True, 8)
    assert (ramp.data.vertices[0].co - ramp.data.vertices[1].co).length == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(
    ("profile", "name"),
    [("unreal", "UCX_House_Ramp_00"), ("unity", "House_Ramp_Collider"), ("quake3", "House_Ramp-colonly")],
)
def test_it_is_named_for_the_engine_and_the_level_keeps_its_own_collision(scene, profile, name):
    add_stairs()
    bpy.ops.footfall.profile_apply(profile=profile)
    select_faces_near(bpy.context, "House", [(0, 2.9, 0.75)])
    bpy.ops.footfall.cover_with_ramp()
    assert bpy.context.mode == "OBJECT"
    assert sorted(body.name for body in level().world.bodies) == sorted(["House", name])


def test_in_a_level_of_centimetres_it_is_found_from_the_cursor(scene):
    scene.unit_settings.scale_length = 0.01
    add_stairs().scale = (100,) * 3
    scene.cursor.location = (0, 210, 30)
    bpy.ops.footfall.profile_apply(profile="godot")
    bpy.ops.footfall.cover_with_ramp()
    assert height_reached() == pytest.approx(2.4, abs=0.01)


@pytest.mark.parametrize(("profile", "objects"), [("godot", 1), ("unreal", 10)])
def test_a_winding_flight_is_followed(scene, profile, objects):
    def at(radius, number, level):
        return radius * cos(radians(15 * number)), radius * sin(radians(15 * number)), 0.25 * level

    risers = [quad(at(1.5, i, i), at(4, i, i), at(4, i, i + 1), at(1.5, i, i + 1)) for i in range(10)]
    treads = [quad(at(1.5, i, i + 1), at(4, i, i + 1), at(4, i + 1, i + 1), at(1.5, i + 1, i + 1)) for i in range(10)]
    add_mesh("Tower", np.concatenate([slab(), *risers, *treads]))
    bpy.ops.footfall.profile_apply(profile=profile)
    bpy.ops.footfall.cover_with_ramp(position=(2.7, -0.5, 0))
    assert len(bpy.context.selected_objects) == objects
    assert max(body.bounds[1][2] for body in level().world.bodies if "Ramp" in body.name) == pytest.approx(2.5)


@pytest.mark.parametrize("position", [(20, -20, 0), (float("nan"), 0, 0)])
def test_where_there_are_no_stairs_nothing_changes(scene, position):
    add_stairs()
    add_box("Crate", (30, 0, 0), (31, 1, 1))
    before = fingerprint()
    with pytest.raises(RuntimeError, match=r"no bare steps at that position|finite"):
        bpy.ops.footfall.cover_with_ramp(position=position)
    assert fingerprint() == before
