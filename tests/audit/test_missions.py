"""Keys, locks, checkpoints, exits and several spawns."""

from math import hypot

import numpy as np
import pytest

from footfall.addon.motion.volumes.keys import KEYS
from support.missions import Hall, across, cliff, errors, loft, pool
from support.shapes import block, quad, slab

turns = pytest.mark.parametrize("turn", [0, 37])
DOOR = across((8, 8.3), (-9, 12))


def only(report, kind):
    assert errors(report) == [kind], [each.message for each in report.findings]
    return next(each for each in report.findings if each.kind == kind)


def keys_after(hall, route):
    return KEYS.get(hall.replay(route)[0][-1].state)


@turns
def test_the_key_is_fetched_before_its_door(turn):
    hall = Hall(turn=turn).lock("red", DOOR).key("red", 1.5, -1.5, 1).exit(0, 11, 0.5)
    report = hall.audit()
    assert not report.findings and keys_after(hall, report.goals[0].route) == {"red"}


def test_a_key_behind_its_door_names_the_lock():
    report = Hall().lock("red", DOOR).key("red", 1, 10, 1).exit(0, 11, 0.5).audit()
    assert 'Door is locked, and no way was found to bring the key "red"' in only(report, "goal_not_reached").message


def test_a_fault_behind_a_door_has_a_route_with_the_key():
    hall = Hall(((-2, 0), (10, 0), (10, -4), (12, -4))).lock("red", DOOR).key("red", 1, 3, 1)
    assert keys_after(hall, only(hall.audit(), "trap").route) == {"red"}


@turns
def test_a_drop_before_the_key_is_a_soft_lock(turn):
    hall = cliff(3, turn).lock("red", DOOR).key("red", 1.5, -1, 1).exit(0, 11, -2.5)
    report = hall.audit()
    trap = only(report, "trap")
    assert 'soft lock: the player has left the key "red" behind' in trap.message and report.goals[0].route
    assert not keys_after(hall, trap.route) and trap.position[2] < -2.9


def test_a_key_that_cannot_be_missed_makes_no_soft_lock():
    hall = cliff(3).lock("red", DOOR).key("red", 0, 1.5, 2, reach=2.2).exit(0, 11, -2.5, needs=("red",))
    assert not errors(hall.audit())


def test_a_soft_lock_behind_another_door_holds_only_that_key():
    hall = cliff(3).lock("red", across((1.5, 1.7), (0, 12)), "First").lock("blue", DOOR).exit(0, 11, -2.5)
    trap = only(hall.key("red", -1.5, -1.5, 1).key("blue", 1.5, -1.5, 1).audit(), "trap")
    assert keys_after(hall, trap.route) == {"red"} and '"blue"' in trap.message


def test_a_respawn_is_a_way_out_only_if_it_leads_back_to_the_key():
    hall = cliff(3).lock("red", DOOR).key("red", 1.5, -1, 1).exit(0, 11, -2.5)
    assert not errors(hall.volume("Lava", block((1, 6, -3), (2, 7, -2.8))).audit())
    trap = only(hall.volume("Checkpoint", block((-2, 4, -3), (-1, 5, -1))).audit(), "trap")
    assert "A respawn only leads back to Checkpoint" in trap.message


def test_a_key_in_a_pit_is_brought_out_by_a_respawn():
    hall = Hall(((-6, -4), (-2, -4), (-2, 0), (12, 0))).lock("red", DOOR).key("red", -1, -4, -3).exit(0, 11, 0.5)
    report = hall.volume("Lava", block((1, -6, -4), (2, -5, -3.8))).audit()
    assert not errors(report) and sum(bool(tick.respawn) for tick in hall.replay(report.goals[0].route)[0]) == 1


def test_with_an_exit_a_dead_end_that_holds_a_goal_is_a_trap():
    assert not errors(cliff(3).goal("Chest", 0, 9, -2.5).audit())
    only(cliff(3).goal("Chest", 0, 9, -2.5).exit(0, -1.5, 0.5).audit(), "trap")


@turns
def test_a_crate_before_a_gate_is_a_sequence_break(turn):
    hall = Hall(turn=turn).lock("red", across((8, 8.3), (0, 3))).key("red", 0, 3, 1).exit(0, 11, 0.5, needs=("red",))
    assert not errors(hall.audit())
    report = hall.solid("Crate", block((-2, 6.5, 0), (-0.5, 8, 1.4))).audit()
    finding = only(report, "sequence_break")
    assert not keys_after(hall, finding.route) and "Crate" in finding.message
    assert keys_after(hall, report.goals[0].route) == {"red"}


LOCKS = {
    "sheet": lambda: Hall().lock("red", quad((-2, 8, 0), (2, 8, 0), (2, 8, 12), (-2, 8, 12))).exit(0, 11, 0.5),
    "thick": lambda: Hall().lock("red", across((5, 9), (0, 12))).exit(0, 11, 0.5),
    "twins": lambda: (
        Hall()
        .lock("red", DOOR)
        .lock("blue", across((8.5, 8.6), (0, 12)), "Twin")
        .key("blue", -1, 2, 1)
        .exit(0, 11, 0.5)
    ),
    "window": lambda: (
        Hall().solid("Sill", across((8, 8.3), (0, 1.2))).lock("red", across((8, 8.3), (1.2, 12))).exit(0, 11, 0.5)
    ),
    "duct": lambda: (
        Hall().solid("Wall", across((8, 9), (1.2, 12))).lock("red", across((8, 8.1), (0, 1.2))).exit(0, 11, 0.5)
    ),
    "trapdoor": lambda: cliff(3).lock("red", across((3, 12), (-0.1, 0))).exit(0, 11, -2.5),
    "case": lambda: Hall().lock("red", block((-0.5, 8, 0), (0.5, 9, 1))).exit(0, 8.5, 0.5),
    "hatch": lambda: (
        loft(0, 6)
        .volume("Ladder", block((-0.4, 6.8, 0), (0.4, 7, 6)))
        .lock("red", across((-2, 7), (5.9, 6)))
        .exit(0, 11, 6.5)
    ),
    "grate": lambda: (
        pool(-0.3).solid("Wall", across((5, 6), (-2.5, 12))).lock("red", across((5, 5.1), (-5, -2.5))).exit(0, 11, 0.5)
    ),
}


@pytest.mark.parametrize("shape", LOCKS)
def test_a_lock_of_any_shape_opens_only_with_its_key(shape):
    assert "goal_not_reached" in errors(LOCKS[shape]().audit())
    assert not errors(LOCKS[shape]().key("red", 1, -1, 1).audit())


def test_floor_behind_a_door_is_walked_though_a_crawl_leads_there_too():
    hall = Hall().solid("Wall", block((0, 8, 1.2), (9, 8.3, 12))).lock("red", block((-9, 8, 0), (0, 8.3, 12)))
    assert {spot.access for spot in hall.audit().reached if spot.position[1] > 9} == {"crouch"}
    assert {spot.access for spot in hall.key("red", 1, -1, 1).audit().reached if spot.position[1] > 9} == {"walk"}


def test_a_key_that_lies_on_its_own_trapdoor_drops_the_player_through():
    assert not errors(LOCKS["trapdoor"]().key("red", 0, 7, 1).audit())


def rooms(count, is_chain, has_keys=True):
    """Each door's key is in the room before it, or else all are in the first."""
    hall = Hall(((-14, 0), (3 * count + 3, 0))).exit(0, 3 * count + 2, 0.5)
    for number in range(count if has_keys else 0):
        hall.lock(f"k{number}", across((3 * number + 2, 3 * number + 2.2), (0, 12)), f"Door {number}")
        hall.key(f"k{number}", (-1) ** number * 1.5, 3 * number + 0.8 if is_chain else -2 - number, 1)
    return hall


@pytest.mark.parametrize("is_chain", [True, False])
def test_ten_keys_cost_far_less_than_ten_audits(is_chain):
    hall = rooms(10, is_chain)
    report = hall.audit()
    assert not errors(report) and len(keys_after(hall, report.goals[0].route)) == 10
    assert report.ticks < 4 * rooms(10, is_chain, has_keys=False).audit().ticks


def test_each_spawn_must_reach_each_goal():
    hall = Hall().solid("Wall", DOOR).exit(0, 5, 0.5).spawn("Near", 1, 2, 0)
    assert [each.spawn for each in hall.audit().times] == ["Spawn", "Near"]
    finding = only(hall.spawn("Behind", 0, 11, 0).audit(), "goal_not_reached")
    assert "not reached from Behind" in finding.message and finding.route.spawn == hall.at(0, 11, 0)


def test_a_hole_that_only_the_second_spawn_gets_to_is_found():
    hall = Hall().spawn("Island", 30, 0, 0).solid("Rock", block((28, -2, -1), (32, 2, 0)))
    assert only(hall.audit(), "fall").route.spawn == (30, 0, 0)


def test_the_times_of_a_mirrored_map_are_fair():
    hall = Hall(((-2, 0), (8, 0), (9, 0.5), (11, 0.5), (12, 0), (22, 0)), 20).solid(
        "Screen", block((-2, 4, 0), (0.5, 4.2, 5))
    )
    hall.solid("Other", block((-0.5, 15.8, 0), (2, 16, 5))).goal("Flag", 0, 10, 1).spawn("Blue", 0, 20, 0)
    one, other = hall.audit().times
    assert one.seconds == pytest.approx(other.seconds, rel=0.08)


@pytest.mark.parametrize("goal", [(0, 5), (3, 8), (-17, 7), (38, -23)])
def test_a_route_over_open_ground_is_nearly_a_straight_run(goal):
    hall = Hall().goal("Far", *goal, 0.5)
    hall.solids = [hall.body("Field", slab(half=max(map(abs, goal)) + 2))]
    report = hall.audit(use_jump=False)
    (time,), straight = report.times, hypot(*goal)
    assert time.seconds == pytest.approx(time.route.ticks / 60) and time.seconds < 1.15 * straight / 6
    assert straight - 0.6 < time.metres < 1.05 * straight
    nearest = np.linalg.norm(report.reached.positions[:, :2] - goal, axis=1).argmin()
    assert report.reached.seconds[nearest] == pytest.approx(straight / 6, rel=0.2)
