"""Each volume, key and lock, at more than one angle."""

import numpy as np
import pytest

from footfall.addon.collision import Body, Mesh
from footfall.addon.collision.interior import Interior, is_closed
from footfall.addon.motion.events import Launched, Teleported
from footfall.addon.motion.volumes.keys import KEYS
from support.missions import Hall, across, cliff, go, loft, pool, wait
from support.shapes import block, slab

turns = pytest.mark.parametrize("turn", [0, 37, 200])


def respawns(ticks):
    return [(index, tick.respawn.cause) for index, tick in enumerate(ticks) if tick.respawn]


@turns
@pytest.mark.parametrize("gravity", [9.81, 20])
def test_a_pad_gives_the_velocity_with_which_its_centre_would_peak_at_the_target(turn, gravity):
    hall = Hall(turn=turn).pad((-1, 2, 0), (1, 3, 0.2), (0, 6, 5.1))
    ticks, feet = hall.play(go(40), wait(90), gravity=gravity, air_damping=0)
    left = feet[max(index for index, tick in enumerate(ticks) if tick.find(Launched))]
    assert feet[feet[:, 2].argmax()] - left == pytest.approx((0, 3.5, 5), abs=0.06)


@turns
def test_a_teleport_volume_acts_again_only_after_the_player_has_left_every_one(turn):
    hall = Hall(turn=turn).teleport(across((2, 2.2), (0, 3)), (0, 8, 0)).teleport(across((7.5, 8.5), (0, 3)), (0, 0, 0))
    ticks, feet = hall.play(go(45), wait(30), go(40), go(48, 180))
    first, second = (index for index, tick in enumerate(ticks) if tick.find(Teleported))
    assert feet[first] == pytest.approx((0, 8, 0), abs=0.01) and ticks[first].state.velocity == (0, 0, 0)
    assert second > 120 and feet[second] == pytest.approx((0, 0, 0), abs=0.01)


@turns
@pytest.mark.parametrize(("surface", "gets_out"), [(-0.05, True), (-0.49, True), (-0.52, False)])
def test_a_swimmer_climbs_a_bank_up_to_the_limit(turn, surface, gets_out):
    _, feet = pool(surface, turn).play(go(330))
    assert (feet[-1, 1] > 8.5) == gets_out


def test_a_swimmer_floats_with_the_eyes_just_clear_and_dives_at_the_swim_speed():
    steps = go(100), wait(200), wait(90, rise=-1), wait(200, rise=1), wait(60, crouch=True)
    ticks, feet = pool(-1).play(*steps, swim_speed=1.5)
    assert feet[304, 2] + 1.65 == pytest.approx(-0.9, abs=0.01) and ticks[304].state.mode == "swim"
    assert (feet[374, 2] - feet[394, 2]) * 3 == pytest.approx(1.5, abs=0.01)
    assert feet[594, 2] == pytest.approx(feet[304, 2], abs=0.01) and feet[-1, 2] < feet[594, 2] - 1


def test_a_beach_is_waded_down_and_up():
    hall = Hall(((-2, 0), (1, 0), (5, -2.5), (6, -2.5), (10, 0), (14, 0))).volume("Water", across((1, 10), (-3, -0.1)))
    ticks, feet = hall.play(go(360))
    assert feet[-1, 1] > 11 and {tick.state.mode for tick in ticks} == {"walk", "swim"}


@pytest.mark.parametrize("depth", [0.3, 3])
def test_a_fall_into_water_does_no_harm(depth):
    assert respawns(cliff(9).play(go(200), max_fall_height=4)[0])
    wet = cliff(9).volume("Water", across((3, 12), (-9, depth - 9)))
    assert not respawns(wet.play(go(200), max_fall_height=4)[0])


def ladder(turn, far=7.0, top=4.0):
    return loft(turn).volume("Ladder", block((-0.4, 6.8, 0), (0.4, far, top)))


@turns
@pytest.mark.parametrize(("far", "top"), [(7, 4), (7.1, 5), (6.9, 3.7)])
def test_a_ladder_is_climbed_at_the_climb_speed_and_left_at_the_top(turn, far, top):
    _, feet = ladder(turn, far, top).play(go(330), climb_speed=1.5)
    assert feet[240, 2] - feet[180, 2] == pytest.approx(1.5) and feet[-1, 2] == pytest.approx(4, abs=0.01)


@turns
def test_a_ladder_holds_a_player_who_rests_and_is_descended_by_moving_away(turn):
    ticks, feet = ladder(turn).play(go(200), wait(60), go(110, 180))
    assert feet[210, 2] == feet[260, 2] > 2 and feet[280, 2] - feet[310, 2] == pytest.approx(1)
    assert ticks[-1].state.grounded and feet[-1, 1] < 6


def test_a_jump_lets_go_of_a_ladder():
    ticks, feet = ladder(0).play(go(200), wait(60, jump=True))
    assert ticks[206].state.mode == "walk" and feet[-1, 2] < 0.01 and feet[-1, 1] < 6


@turns
def test_a_player_who_walks_off_the_top_climbs_down(turn):
    ticks, feet = ladder(turn).play(go(290), go(220, 180), max_fall_height=2)
    assert feet[294, 2] > 3.99 and feet[-1, 2] < 0.01 and not respawns(ticks)


@turns
def test_a_respawn_is_at_the_checkpoint_and_keeps_the_keys(turn):
    hall = Hall(turn=turn).key("red", 0, 2, 1).volume("Checkpoint", across((4, 5), (-1.5, 1)))
    ticks, feet = hall.volume("Lava", across((9, 10), (0, 1))).play(go(200))
    ((index, _),) = respawns(ticks)
    assert feet[index] == pytest.approx((0, 4.5, 0), abs=0.01) and KEYS.get(ticks[-1].state) == {"red"}


@pytest.mark.parametrize(("keys", "opens"), [((), False), (("red",), False), (("red", "blue"), True)])
def test_a_lock_waits_for_all_its_keys(keys, opens):
    hall = Hall().lock("red,blue", across((6, 6.3), (0, 12)))
    for number, key in enumerate(keys):
        hall.key(key, 0, 2 + number, 1)
    assert (hall.play(go(180))[1][-1, 1] > 7) == opens


@pytest.mark.parametrize(("x", "reach", "is_taken"), [(0.49, 0.2, True), (0.51, 0.2, False), (1.2, 1, True)])
def test_a_key_is_taken_within_its_reach_and_never_through_a_wall(x, reach, is_taken):
    hall = Hall().key("red", x, 3, 1, reach=reach)
    assert bool(KEYS.get(hall.play(go(100))[0][-1].state)) == is_taken
    assert not KEYS.get(hall.solid("Pane", block((0.35, -1, 0), (0.36, 9, 4))).play(go(100))[0][-1].state)


@turns
def test_to_leave_all_the_bounds_is_a_fall(turn):
    hall = Hall(turn=turn).volume("Bounds", across((-2, 3), (-1, 5))).volume("Bounds", across((3, 6), (-1, 5)))
    ticks, feet = hall.play(go(160))
    ((index, cause),) = respawns(ticks)
    assert cause == "fall" and feet[index - 1, 1] == pytest.approx(6.3, abs=0.06)


def test_a_dash_passes_no_thin_volume():
    hall = Hall().volume("Lava", across((4, 4.01), (0, 3)))
    assert respawns(hall.play(go(10, dash=True), dash_distance=9, dash_time=0.05)[0])


@pytest.mark.parametrize("flip", [1, -1])
def test_the_inside_of_boxes_that_touch_or_overlap_in_one_mesh_is_one_span(flip):
    boxes = [block((0, 0, low), (2, 2, high)) for low, high in ((0, 1), (1, 3), (2, 4), (6, 7))]
    interior = Interior([Body("Water", Mesh.of_triangles(np.concatenate(boxes)[:, ::flip]))])
    assert interior.spans(1, 1) == [(0, 4), (6, 7)] and not interior.spans(3, 1)
    bottoms, tops = interior.spans_at(np.array([(1.0, 1.0), (3.0, 1.0)]))
    assert (bottoms[0].tolist(), tops[0].tolist()) == ([0, 6], [4, 7]) and np.isnan(tops[1]).all()


def test_only_a_mesh_with_an_inside_is_closed():
    box = block((0, 0, 0), (1, 1, 1))
    meshes = box, box[:-2], box[2:], box[:8], slab(), np.concatenate([slab(), slab()[:, ::-1]])
    assert [is_closed(Body("", Mesh.of_triangles(each))) for each in meshes] == [True] + [False] * 5
