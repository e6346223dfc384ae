"""Walks while the scene plays: platforms, rigid bodies, recording and baking."""

import json
from math import pi, radians

import bpy
import numpy as np
import pytest

from footfall.addon.blender.baking import bake_route
from footfall.addon.blender.stage import Stage
from footfall.addon.cli import run
from footfall.addon.formats.route import read_route, write_route
from footfall.addon.motion import Command, Route, RouteStep
from footfall.addon.settings import Settings
from footfall.addon.walk.walk import Start, Walk
from support.moving import add_crate, add_cuboid, slide
from support.scenes import add_collection, add_object, fingerprint, level
from support.walk_clock import Clocked


def staged(animate=True):
    return Stage(bpy.context.scene, bpy.context.view_layer, animate=animate)


def walk_on(stage, start=(0, 0, 0), frame_rate=60, playing=None, **settings):
    return Clocked(Walk(stage, Settings(**settings), Start(start), 0.0, playing), frame_rate)


def add_deck(name="Deck"):
    return add_cuboid(name, (4, 4, 0.2), (0, 0, -0.1))


def keyed(deck):
    slide(deck, "location", 0, 4)


def parented(deck):
    deck.parent = add_object("Rail")
    slide(deck.parent, "location", 0, 4)


def driven(deck):
    deck.driver_add("location", 0).driver.expression = "(frame - 1) / 12"


def hidden(deck):
    keyed(deck)
    deck.hide_set(True)


def by_a_disabled_proxy(deck):
    keyed(deck)
    proxy = add_cuboid("UCX_Deck", (4, 4, 0.2), (0, 0, 0))
    proxy.parent, proxy.hide_viewport = deck, True


def instanced(deck):
    kit = add_collection("Kit")
    bpy.context.scene.collection.objects.unlink(deck)
    kit.objects.link(deck)
    bpy.context.view_layer.layer_collection.children["Kit"].exclude = True
    keyed(deck)
    holder = add_object("Instance")
    holder.instance_type, holder.instance_collection = "COLLECTION", kit


@pytest.mark.parametrize("animate", [keyed, parented, driven, hidden, by_a_disabled_proxy, instanced])
def test_a_platform_carries_the_player_however_it_is_animated(scene, animate):
    animate(add_deck())
    add_cuboid("Rock", (1, 1, 1), (0, 9, 0))
    scene.frame_set(1)
    before = fingerprint()
    assert level().is_animated
    with staged() as stage:
        walk, (mesh,) = walk_on(stage), [body.mesh for body in stage.level.world.moving]
        walk.wait(1)
        assert walk.state.position == pytest.approx((2, 0, 0), abs=0.002)
        assert walk.speed == pytest.approx(0, abs=0.07)
        assert stage.level.world.moving[0].mesh is mesh, "only a deforming mesh is read again"
        assert [body.name for body in stage.level.world.bodies] == ["Rock"]
    assert fingerprint() == before


def test_without_the_setting_the_scene_stands_still(scene):
    keyed(add_deck())
    with staged(animate=False) as stage:
        walk = walk_on(stage)
        walk.wait(0.5)
        assert (walk.state.position[0], scene.frame_current) == (0, 1)


def test_a_turning_platform_turns_the_view(scene):
    slide(add_deck(), "rotation_euler", 2, pi)
    with staged() as stage:
        walk = walk_on(stage)
        walk.wait(1)
        assert walk.look.heading == pytest.approx(90, abs=0.01)


def test_a_deforming_mesh_lifts_the_player(scene):
    push = add_deck().modifiers.new("Swell", "DISPLACE")
    push.direction, push.mid_level = "Z", 0
    push.driver_add("strength").driver.expression = "(frame - 1) / 24"
    with staged() as stage:
        walk = walk_on(stage)
        walk.wait(1)
        assert (walk.state.position[2], walk.state.grounded) == (pytest.approx(1, abs=0.002), True)


def test_a_crush_is_reported(scene):
    add_deck()
    slide(add_cuboid("Press", (2, 2, 1), (0, 0, 2.5)), "location", 2, -2)
    with staged() as stage:
        walk = walk_on(stage)
        walk.wait(0.5)
        assert walk.notice == "Crushed by Press"


def test_the_animation_loops_at_the_end_of_the_frame_range(scene):
    keyed(add_deck())
    scene.frame_end = 10
    with staged() as stage:
        walk_on(stage).wait(0.5)
        assert scene.frame_current_final == pytest.approx(3)


def test_the_frame_and_unkeyed_edits_come_back(scene):
    deck = add_deck()
    keyed(deck)
    deck['odd "name"'] = 1.0
    deck.keyframe_insert('["odd \\"name\\""]')
    lamp = add_object("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    lamp.data.keyframe_insert("energy")
    scene.frame_set(7, subframe=0.25)
    deck.location.x, deck['odd "name"'], lamp.data.energy = -0.5, 2.0, 77
    with staged() as stage:
        walk_on(stage).wait(0.3)
    assert (scene.frame_current_final, deck.matrix_world.translation.x, deck['odd "name"'], lamp.data.energy) == (
        7.25,
        -0.5,
        2,
        77,
    )


def pushed_by(seconds=1.0, **settings):
    with staged() as stage:
        walk = walk_on(stage, **settings)
        walk.hold("W", seconds=seconds)
        return bpy.data.objects["Crate"].matrix_world.translation.y - 1


def test_a_light_crate_slides_and_a_heavy_one_barely_moves(scene):
    crate = add_crate(10)
    light = pushed_by()
    assert light > 1
    assert pushed_by(use_objects_interaction=False) < 0.01
    crate.rigid_body.mass = 500
    assert abs(pushed_by()) < 0.02


@pytest.mark.parametrize("settings", [{}, {"impulse_multiplier": 0.1}, {"player_mass": 90}])
@pytest.mark.parametrize("frame_rate", [24, 60])
def test_one_tick_of_contact_gives_the_stated_impulse(scene, settings, frame_rate):
    add_crate(10, y=0.8015).rigid_body.linear_damping = 0
    scene.use_gravity, scene.render.fps = False, frame_rate
    bpy.data.objects["Floor"].rigid_body.friction = 0
    with staged() as stage:
        walk = walk_on(stage, **settings)
        walk.wait(0.1)
        walk.hold("W", seconds=1 / 60)
        places = []
        for _ in range(2):
            walk.wait(0.25)
            places.append(bpy.data.objects["Crate"].matrix_world.translation.y)
        impulse = 0.5 * walk.settings.impulse_multiplier * walk.settings.player_mass
        assert (places[1] - places[0]) * 4 == pytest.approx(impulse / 10, rel=0.05)


def test_a_pushed_crate_stays_where_it_is_when_the_animation_loops(scene):
    crate, scene.frame_end, places = add_crate(10), 12, []
    with staged() as stage:
        walk = walk_on(stage)
        walk.press("W")
        for _ in range(100):
            walk.wait(1 / 60)
            places.append(crate.matrix_world.translation.y)
    assert places[-1] > places[30] + 1
    assert np.diff(places).min() > -0.005


@pytest.mark.parametrize("frames_run", [0, 20])
def test_afterwards_the_bodies_the_cache_and_the_frame_range_are_as_they_were(scene, frames_run):
    crate = add_crate(10)
    crate.location.z = 1.5

    def play(frames):
        for frame in range(1, frames + 2):
            scene.frame_set(frame)
        return np.array(crate.matrix_world)

    def state():
        cache = scene.rigidbody_world.point_cache
        return fingerprint(), cache.frame_start, cache.frame_end, cache.is_baked, scene.frame_start, scene.frame_end

    untouched, pose, before = play(40), play(frames_run), state()
    assert pushed_by(seconds=1.5) > 0.5
    assert state() == before
    assert np.array(crate.matrix_world) == pytest.approx(pose, abs=1e-4)
    assert play(40) == pytest.approx(untouched, abs=1e-4)


def test_a_baked_cache_is_left_alone_with_a_note(scene):
    add_crate(10)
    cache = scene.rigidbody_world.point_cache
    cache.frame_end = 40
    with bpy.context.temp_override(point_cache=cache):
        bpy.ops.ptcache.bake(bake=True)
    with staged() as stage:
        assert "baked" in stage.animation.note
    assert abs(pushed_by()) < 0.01
    assert (cache.is_baked, cache.frame_end) == (True, 40)


@pytest.mark.parametrize("animate", [False, True])
def test_a_recording_gives_the_same_path_at_any_frame_rate_and_from_the_command_line(scene, tmp_path, animate):
    scene.unit_settings.scale_length = 0.7
    add_cuboid("Floor", (60, 60, 1), (0, 0, -0.8))
    slide(add_deck(), "rotation_euler", 2, 2)
    scene.frame_set(5)
    with staged(animate) as stage:
        walk = walk_on(stage, start=(0.5, 0, 0), frame_rate=37, walk_speed=2.345678)
        walk.push = (1 / 3, 0.1)
        for keys in (["W"], ["A", "SPACE"], ["R"], ["F", "D"], ["F", "LEFT_CTRL", "S"]):
            walk.move_mouse(123, -45)
            walk.hold(*keys, seconds=0.4)
    write_route(tmp_path / "route.json", walk.route)
    route, _ = read_route(tmp_path / "route.json")
    with staged(animate) as stage:
        again = walk_on(stage, route.spawn, 144, route, **route.settings)
        while again.route.ticks < route.ticks:
            again.wait(1 / 144)
    assert (again.trail, again.state.position) == (walk.trail, walk.state.position)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    assert (
        run(
            [
                "replay",
                *(
                    str(tmp_path / name) if "." in name else name
                    for name in ["level.blend", "--route", "route.json", "--trace", "t.json"]
                ),
            ]
        )
        == 0
    )
    assert tuple(json.loads((tmp_path / "t.json").read_text())["ticks"][-1]["position"]) == walk.state.position


def camera_path(scene, camera, first, last):
    path = []
    for frame in range(first, last + 1):
        scene.frame_set(frame)
        path.append([*camera.matrix_world.translation, camera.rotation_euler.z])
    return np.array(path)


def test_a_route_bakes_to_a_camera_at_the_players_eye(scene):
    scene.unit_settings.scale_length = 0.5
    add_cuboid("Floor", (90, 90, 1), (0, 0, -0.5))
    route = Route((0, 0, 0), [RouteStep(60, Command(0, (0, 1), pitch=10))], {"fov": 70.0})
    camera, first, last = bake_route(scene, bpy.context.view_layer, route, 0)
    assert (first, last, camera.data.angle_y) == (1, 25, pytest.approx(radians(70)))
    assert camera_path(scene, camera, first, last)[-1] == pytest.approx((0, 5.64, 3.3, 0), abs=1e-3)
    assert camera.rotation_euler.x == pytest.approx(radians(100))


def test_smoothing_evens_out_a_turn_the_short_way_round_and_stops_at_a_teleport(scene):
    add_cuboid("Floor", (90, 90, 1), (0, 0, -0.5))
    steps = [RouteStep(60, Command(20)), RouteStep(60, Command(340)), RouteStep(60, Command(340), teleport=(9, 0, 0))]
    sharp, smooth = (
        camera_path(scene, *bake_route(scene, bpy.context.view_layer, Route((0, 0, 0), steps), seconds))
        for seconds in (0, 0.4)
    )
    assert np.abs(np.diff(sharp[:, 3])).max() == pytest.approx(radians(40), abs=1e-4)
    assert np.abs(np.diff(smooth[:, 3])).max() < radians(5)
    assert set(smooth[:, 0].round(4)) == {0, 9}


@pytest.mark.parametrize("jump_after", [28, 29, 30])
def test_a_loop_does_not_throw_the_player(scene, jump_after):
    slide(add_deck(), "location", 0, 1.5, frames=12)
    scene.frame_end = 12
    with staged() as stage:
        walk = walk_on(stage)
        walk.wait(jump_after / 60)
        walk.hold("SPACE", seconds=0.5)
        assert 1.3 < walk.state.position[0] < 3.1


def test_a_crate_is_pushed_through_its_proxy_whatever_the_field_weights(scene):
    add_cuboid("UCX_Crate", (1, 1, 1), (0, 0, 0)).parent = add_crate(10)
    scene.rigidbody_world.effector_weights.all = 0.05
    assert pushed_by() > 1
    scene.rigidbody_world.effector_weights.wind = 0
    with staged() as stage:
        assert "field weight is zero" in stage.animation.note


def test_camera_markers_leave_the_scenes_camera_as_it_was(scene):
    add_deck()
    scene.camera, other = (add_object(name, bpy.data.cameras.new(name)) for name in "AB")
    scene.timeline_markers.new("Cut", frame=10).camera = other
    scene.camera = scene.objects["A"]  # Binding a marker has switched it.
    with staged() as stage:
        walk_on(stage).wait(0.6)
    assert scene.camera.name == "A"


@pytest.mark.parametrize("appears", [False, True])
def test_a_door_that_is_keyed_on_or_off_blocks_while_it_is_on(scene, appears):
    add_cuboid("Floor", (20, 20, 1), (0, 0, -0.5))
    door = add_cuboid("Door", (4, 0.1, 3), (0, 2, 1.5))
    for frame, hidden in ((8, not appears), (1, appears)):
        door.hide_viewport = hidden
        door.keyframe_insert("hide_viewport", frame=frame)
    with staged() as stage:
        walk = walk_on(stage)
        walk.hold("W", seconds=1.2)
        assert (walk.state.position[1] < 2) == appears
    assert door.hide_viewport == appears


def test_playing_is_offered_for_a_platform_on_an_animated_path(scene):
    path = add_object("Path", bpy.data.curves.new("Path", "CURVE"))
    add_deck().constraints.new("FOLLOW_PATH").target = path
    assert not level().is_animated
    path.data.keyframe_insert("eval_time")
    assert level().is_animated
