"""Hovering, selecting and dragging in the scene."""

from math import radians

import bpy
import numpy as np
import pytest
from mathutils import Matrix

from footfall.addon.blender.placements import place, placement_of
from footfall.addon.blender.stage import Stage
from footfall.addon.formats.route import read_route, write_route
from footfall.addon.walk.silhouette import Silhouettes
from support.driving import Driver
from support.moving import add_crate, add_cuboid
from support.scenes import add_box, add_mesh, add_object, fingerprint, level
from support.shapes import slab


@pytest.fixture
def crate(scene):
    """It blocks a doorway."""
    add_mesh("Floor", slab())
    add_box("Left", (-9, 6, 0), (-0.6, 6.2, 3))
    add_box("Right", (0.6, 6, 0), (9, 6.2, 3))
    return add_cuboid("Crate", (1, 1, 1), (0, 5.4, 0.5))


def opened(can_move=True, **settings):
    driver = Driver(**settings)
    driver.tap("TAB")
    driver.row("Move Objects").field.write(can_move)
    return driver


def drag(driver, start=(0, 4.9, 0.5), end=(2, 4.9, 0.5), release=True):
    driver.point_at_place(*start)
    driver.interface.press("LEFTMOUSE")
    driver.point_at_place(*end)
    if release:
        driver.interface.release("LEFTMOUSE")
        driver.wait(0.05)


def test_hovering_names_and_a_click_selects_but_the_menu_comes_first(crate):
    driver = opened(can_move=False)
    driver.point_at_place(0, 4.9, 0.5)
    assert driver.interface.picked.label == "Crate"
    driver.tap("LEFTMOUSE")
    assert bpy.context.selected_objects == [crate] and bpy.context.view_layer.objects.active == crate
    driver.point_in(driver.menu.help)
    assert driver.interface.picked is None
    drag(driver)
    assert crate.location.x == 0 and "Move Objects" in driver.walk.notice
    driver.tap("ESC")
    assert not driver.interface.is_open and driver.walk.ending is None


def test_the_pointer_passes_through_other_layers_and_hidden_objects(crate):
    add_box("Roof", (-1, 2, 0), (1, 2.1, 3)).hide_set(True)
    add_box("Glass", (-1, 3, 0), (1, 3.1, 3)).footfall_layers = 2
    for mask, name in ((-1, "Glass"), (1, "Crate")):
        driver = opened(pointer_mask=mask)
        driver.point_at_place(0, 4.9, 0.5)
        assert driver.interface.picked.name == name


@pytest.mark.parametrize("playing", [False, True])
def test_a_crate_is_dragged_out_of_a_doorway_and_the_route_replays_it(scene, crate, playing, tmp_path):
    driver = Driver(play_animation=playing)
    driver.hold("W", seconds=2)
    driver.hold("S", seconds=1.5)
    driver.tap("TAB")
    driver.row("Move Objects").field.write(True)
    drag(driver, end=(2.2, 4.9, 0.5))
    assert tuple(crate.location) == pytest.approx((2, 5.4, 0.5))
    driver.tap("TAB")
    driver.hold("W", seconds=3)
    driver.walk.stage.close()
    assert driver.walk.state.position[1] > 8

    write_route(tmp_path / "route.json", driver.walk.route)
    route, before = read_route(tmp_path / "route.json")[0], fingerprint()
    with Stage(scene, bpy.context.view_layer, animate=playing) as stage:
        player = stage.player(driver.walk.settings, route.spawn)
        assert [player.play(step).state.position for step in route.one_by_one()] == driver.path
    assert fingerprint() == before


def test_scrolling_turns_it_about_its_middle_shift_is_finer_and_each_move_is_undone(crate):
    crate.data.transform(Matrix.Translation((5, 0, 0)))  # Its origin is far from its middle.
    crate.location.x = -5
    bpy.ops.ed.undo_push(message="Before")
    driver = opened()
    drag(driver, release=False)
    driver.tap(*["WHEELUPMOUSE"] * 6)
    assert driver.interface.picked.label == "Crate   2.00, 0.00 m, 90°"
    driver.interface.release("LEFTMOUSE")
    driver.interface.press("LEFT_SHIFT")
    drag(driver, (2, 4.9, 0.5), (2.3, 4.9, 0.5))
    driver.interface.journal.commit()
    for placed in ((2.3, 0.4, 0.5, radians(90)), (2, 0.4, 0.5, radians(90))):
        crate = bpy.data.objects["Crate"]
        assert (*crate.location, crate.rotation_euler.z) == pytest.approx(placed, abs=1e-5)
        bpy.ops.ed.undo()
    assert tuple(bpy.data.objects["Crate"].location) == pytest.approx((-5, 5.4, 0.5))


def test_cancel_puts_a_dragged_object_back_and_keeps_the_menu_open(crate):
    before, driver = fingerprint(), opened()
    drag(driver, release=False)
    driver.tap("ESC")
    driver.interface.release("LEFTMOUSE")
    assert driver.interface.is_open and driver.interface.journal.edits == [] and fingerprint() == before
    driver.tap("ESC")
    driver.hold("W", seconds=3)
    assert driver.walk.blockage.body.name == "Crate"


def test_a_proxy_goes_with_its_mesh_and_both_follow_the_ground(crate):
    proxy = add_cuboid("UCX_Crate_00", (1, 1, 1), (0, 5.4, 0.5))
    proxy.hide_set(True)
    add_box("Dais", (1.4, 4, 0), (3, 6, 0.25))
    drag(opened())
    assert tuple(proxy.location) == tuple(crate.location) == pytest.approx((2, 5.4, 0.75))


def test_a_tall_object_grabbed_above_eye_level_stays_near(crate):
    crate.scale.z = 8
    drag(opened(), (0, 4.9, 2.5), (2, 4.9, 2.5))
    assert tuple(crate.location) == pytest.approx((2, 5.4, 0.5))


def stand_on_its_child(crate):
    add_box("Plank", (-1, -6.4, -0.5), (1, -4, -0.4)).parent = crate


@pytest.mark.parametrize(
    ("prepare", "reason"),
    [
        (lambda crate: setattr(crate, "lock_location", (True, False, False)), "Crate has its location locked"),
        (lambda crate: crate.keyframe_insert("location"), "Crate is animated"),
        (lambda crate: crate.constraints.new("LIMIT_LOCATION"), "Crate is placed by a constraint"),
        (lambda crate: bpy.data.objects.remove(crate), "You are standing on Floor"),
        (stand_on_its_child, "You are standing on Crate"),
    ],
)
def test_what_cannot_be_moved_says_why(crate, prepare, reason):
    prepare(crate)
    before, driver = fingerprint(), opened()
    drag(driver, (0, 4.9, 0.01))
    assert (driver.walk.notice, fingerprint()) == (reason, before)


def test_with_the_module_forced_on_the_crosshair_drags(crate):
    driver = opened(force_module_active=True)
    driver.tap("TAB")
    driver.interface.move_mouse(0, -130)
    driver.wait(0.05)
    assert driver.interface.picked.name == "Crate"
    driver.interface.press("LEFTMOUSE")
    driver.hold("D", seconds=1)
    driver.interface.release("LEFTMOUSE")
    assert crate.location.x == 3 and driver.walk.state.position[0] == pytest.approx(2.82)
    driver.tap("ESC")
    assert driver.walk.ending == "cancel"


@pytest.mark.parametrize("mode", ["XYZ", "ZXY", "QUATERNION", "AXIS_ANGLE"])
@pytest.mark.parametrize("parent_scale", [None, (2, 2, 2), (-1, 1, 1)])
def test_placing_moves_and_turns_in_the_world_and_keeps_the_scale(crate, mode, parent_scale):
    crate.rotation_euler, crate.scale, crate.delta_location = (1.5, 0.2, 0.7), (-1, 2, 3), (1, 0, 0)
    crate.rotation_mode = mode
    if parent_scale:
        crate.parent = add_object("Parent")
        crate.parent.rotation_euler, crate.parent.scale = (0.5, 0.4, 1), parent_scale
    bpy.context.view_layer.update()
    before, (x, y, z, heading) = crate.matrix_world.copy(), placement_of(crate, 0.5)
    place(crate, (x + 1, y, z, heading + 30), 0.5)
    bpy.context.view_layer.update()
    assert np.allclose(crate.matrix_world.to_3x3(), Matrix.Rotation(radians(30), 3, "Z") @ before.to_3x3(), atol=1e-4)
    assert tuple(crate.matrix_world.translation - before.translation) == pytest.approx((2, 0, 0), abs=1e-5)
    assert tuple(crate.scale) == (-1, 2, 3)


def test_a_cube_has_an_outline_of_four_edges_from_the_front_and_six_from_a_corner(crate):
    body = next(body for body in level().world.bodies if body.name == "Crate")
    assert [len(Silhouettes().outline([body], eye)) // 2 for eye in ((0, 0, 0.5), (4, 0, 4))] == [4, 6]


@pytest.mark.parametrize("mode", ["walk", "classic"])
def test_an_object_stops_short_of_the_player_and_never_shuts_them_in(crate, mode):
    crate.scale, crate.location = (3, 3, 3), (0, 5.25, 1.5)
    driver = Driver(start_mode=mode, force_module_active=True)
    driver.interface.picking.can_move = True
    driver.walk.look.pitch = -15
    driver.wait(0.05)
    driver.interface.press("LEFTMOUSE")
    for pitch in range(-15, -89, -2):
        driver.walk.look.pitch = pitch
        driver.wait(0.02)
    driver.interface.release("LEFTMOUSE")
    assert (crate.location.y, driver.walk.notice) == (2.25, "You are in its way")
    assert driver.walk.state.position == pytest.approx((0, 0, 0), abs=0.002)


@pytest.mark.parametrize(("frame", "x"), [(1, 2), (5, 0)])
def test_a_rigid_body_is_dragged_only_where_the_view_and_collision_would_follow(scene, frame, x):
    crate = add_crate(10, 5.4)
    for each in range(1, frame + 1):
        scene.frame_set(each)
    driver = opened()
    drag(driver)
    assert (crate.location.x, crate.matrix_world.translation.x) == pytest.approx((x, x), abs=0.001)
    assert ("first frame" in driver.walk.notice) == (frame > 1)


def test_a_route_replays_after_the_crate_was_left_on_its_spawn(scene, crate):
    driver = Driver((0, 3.4, 0))
    driver.hold("S", seconds=1.3)
    driver.tap("TAB")
    driver.row("Move Objects").field.write(True)
    drag(driver, end=(0, 2.9, 0.5))
    assert crate.location.y == pytest.approx(3.4)
    route = driver.walk.route
    with Stage(scene, bpy.context.view_layer) as stage:
        player = stage.player(driver.walk.settings, route.spawn)
        assert [player.play(step).state.position for step in route.one_by_one()] == driver.path


@pytest.mark.parametrize("undone", [False, True])
def test_a_parent_and_then_its_child_replay_whether_or_not_the_moves_are_kept(scene, crate, undone):
    lid = add_cuboid("Lid", (1, 1, 0.2), (0, 0, 0.6))
    lid.parent, lid.matrix_parent_inverse = crate, Matrix.Diagonal(crate.scale).inverted().to_4x4()
    driver = opened()
    drag(driver, end=(2, 4.9, 0.5))
    drag(driver, (2, 4.9, 1.1), (3, 4.9, 1.1))
    assert [edit.label for edit in driver.interface.journal.edits] == ["Move Crate", "Move Lid"]
    for edit in reversed(driver.interface.journal.edits if undone else []):
        edit.undo()
    places = []
    with Stage(scene, bpy.context.view_layer) as stage:
        player = stage.player(driver.walk.settings, (0, 0, 0))
        for step in driver.walk.route.one_by_one():
            player.play(step)
            places.append(round(lid.matrix_world.translation.x, 4))
    assert list(dict.fromkeys(places)) == [0, 2, 3]
