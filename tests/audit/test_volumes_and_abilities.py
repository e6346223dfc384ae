"""The audit uses each volume and ability. Each level has a twin in which the way is closed."""

import re

import numpy as np
import pytest

from footfall.addon.audit.cache import AuditCache
from footfall.addon.audit.field.geometry import Geometry
from footfall.addon.audit.input import Mover
from footfall.addon.audit.run import Audit
from footfall.addon.motion.volumes.links import Link, Links
from support.missions import Hall, across, cliff, errors, loft, pool
from support.shapes import block, slab

turns = pytest.mark.parametrize("turn", [0, 37])


def passes(hall, **settings):
    """No error, and each goal's route ends at it."""
    report = hall.audit(**settings)
    assert not errors(report), [each.message for each in report.findings]
    for goal, route in report.goals:
        ticks, _ = hall.replay(route)
        assert np.linalg.norm(np.add(ticks[-1].state.position, (0, 0, 0.9)) - goal.position) < 1.3
    return report


@turns
def test_a_pad_leads_to_a_loft(turn):
    passes(loft(turn).pad((-1, 2, 0), (1, 3, 0.2), (0, 7, 6)).exit(0, 11, 4.5))
    assert errors(loft(turn).pad((-1, 2, 0), (1, 3, 0.2), (0, 4, 2)).exit(0, 11, 4.5).audit()) == ["goal_not_reached"]


@turns
def test_the_bot_steers_off_a_pad_that_goes_straight_up(turn):
    passes(loft(turn).pad((-0.5, 3, 0), (0.5, 4, 0.2), (0, 3.5, 6)).exit(0, 11, 4.5).goal("Aloft", 1, 2, 6.5))


def test_a_pad_in_a_pit_is_a_way_out():
    hall = Hall(((-2, 0), (3, 0), (3, -4), (6, -4), (6, 0), (9, 0)))
    assert errors(hall.audit()) == ["trap"]
    passes(hall.pad((-0.5, 4, -4), (0.5, 5, -3.9), (0, 4.5, 1)))


def test_a_pad_can_be_steered_over_a_wall():
    assert errors(Hall(height=4).pad((-1, 2, 0), (1, 3, 0.2), (0, 6, 6)).audit()) == ["fall"]


@turns
def test_teleport_volumes_lead_there_and_back(turn):
    hall = Hall(turn=turn).solid("Wall", across((5, 5.3), (0, 12))).goal("Far", 1, 11, 0.5)
    hall.teleport(block((-2, 3, 0), (-1, 4, 2)), (0, 8, 0))
    assert "one_way" in {spot.access for spot in passes(hall).reached}
    hall.teleport(block((-1, 7, 0), (1, 9, 2)), (-1.5, 3.5, 0), "Back")
    assert "one_way" not in {spot.access for spot in passes(hall).reached}


def test_a_far_teleport_does_not_read_the_tiles_between_its_ends(monkeypatch):
    tiles, patch = set(), Geometry.patch
    monkeypatch.setattr(Geometry, "patch", lambda self, tile: tiles.add(tile) or patch(self, tile))
    assert "fall" in errors(Hall().teleport(block((-2, 3, 0), (-1, 4, 2)), (900, 900, 0)).audit())
    assert len(tiles) < 200


def test_a_teleport_volume_under_a_hole_catches_the_fall():
    hall = Hall(((-2, 0), (3, 0), (3, -15), (6, -15), (6, 0), (9, 0)))
    passes(hall.teleport(across((3, 6), (-9, -8)), (0, 0, 0)))


@turns
def test_a_ladder_leads_up_and_down(turn):
    ladder = block((-0.4, 6.8, 0), (0.4, 7, 4))
    passes(loft(turn).volume("Ladder", ladder).exit(0, 11, 4.5))
    hall = Hall(((-2, 0), (3, 0), (3, -6), (20, -6)), turn).exit(0, 19, -5.5)
    assert "goal_not_reached" in errors(hall.audit(max_fall_height=3))
    passes(hall.volume("Ladder", block((-0.4, 3, -6), (0.4, 3.2, 0))), max_fall_height=3)


def test_a_ladder_that_ends_above_the_head_is_jumped_to():
    passes(loft(0, 6).volume("Ladder", block((-0.4, 6.8, 2.5), (0.4, 7, 6))).exit(0, 11, 6.5))


def test_a_ledge_beside_a_ladder_is_jumped_to():
    hall = loft(0, 11.5).solid("Shelf", block((0.6, 5, 3.8), (2, 7, 4))).goal("Shelf", 1.4, 6, 4.5)
    report = hall.volume("Ladder", block((-1.2, 6.8, 0), (-0.4, 7, 8))).audit()
    assert report.goals[0].route


@turns
def test_a_pool_is_swum_and_a_high_bank_is_a_trap(turn):
    passes(pool(-0.3, turn).exit(0, 11, 0.5).goal("Wreck", 1, 5, -4.6), use_jump=False)
    assert errors(pool(-3, turn).exit(0, 11, 0.5).audit(use_jump=False)) == ["goal_not_reached", "trap"]


def test_a_pool_with_a_high_bank_is_left_by_its_ladder():
    passes(pool(-2).volume("Ladder", block((-0.4, 7.8, -3), (0.4, 8, 0))).exit(0, 11, 0.5), use_jump=False)


@turns
@pytest.mark.parametrize(("gap", "is_open"), [(2.2, True), (1.2, True), (0.8, False)])
def test_a_swimmer_dives_under_a_wall(turn, gap, is_open):
    hall = pool(-0.3, turn).solid("Wall", across((5, 6), (gap - 5, 12))).exit(0, 11, 0.5)
    assert errors(hall.audit()) == ["goal_not_reached"] * (not is_open)


@turns
def test_a_beach_is_no_obstacle(turn):
    hall = Hall(((-2, 0), (1, 0), (5, -2.5), (6, -2.5), (10, 0), (14, 0)), turn)
    assert not passes(hall.volume("Water", across((1, 10), (-3, -0.1))).exit(0, 13, 0.5), use_jump=False).findings


def test_a_diver_finds_a_pool_with_no_floor():
    hall = pool(-0.3)
    hall.solids[0] = hall.body("Floor", np.delete(hall.solids[0].triangles(), [4, 5], axis=0))
    assert errors(hall.audit()) == ["fall"]


@turns
def test_the_audit_looks_no_further_than_the_bounds(turn):
    hall = Hall(turn=turn)
    hall.solids = [hall.body("Field", slab(half=500))]
    report = hall.volume("Bounds", block((-20, -20, -1), (20, 20, 9))).audit()
    assert errors(report) == ["fall"] and np.abs(report.reached.positions @ hall.matrix[:3, :3]).max() < 20.7


def test_bounds_that_hold_the_walls_are_no_fault():
    passes(Hall(turn=20).volume("Bounds", across((-2, 12), (0, 12))))


def gap(width, turn=0):
    hall = Hall(((-2, 0), (3, 0), (3, -8), (3 + width, -8), (3 + width, 0), (7 + width, 0)), turn)
    return hall.volume("Lava", across((3, 3 + width), (-8, -7))).goal("Far", 0, 6 + width, 0.5)


@pytest.mark.parametrize(
    ("width", "settings"),
    [
        (13, {"air_jumps": 1}),
        (11, {"dash_distance": 5}),
        (9, {"coyote_time": 0.3}),
        (16, {"air_jumps": 1, "dash_distance": 5}),
    ],
)
def test_each_ability_carries_over_a_wider_gap(width, settings):
    assert errors(gap(width, 20).audit()) == ["goal_not_reached"]
    passes(gap(width, 20), **settings)


def test_a_goal_behind_a_gap_says_how_short_the_jump_is():
    (finding,) = gap(9, 20).audit().findings
    short = float(re.search(r"Gap 9\.\d\d m, level: ([\d.]+) m short", finding.message)[1])
    assert not errors(gap(9 - short - 0.15, 20).audit()) and errors(gap(9 - short + 0.15, 20).audit())
    assert "too high" in loft().goal("Top", 0, 11, 4.5).audit().findings[0].message
    laser = Hall().volume("Lava", across((5, 6), (0, 12)), "Laser").goal("Far", 0, 11, 0.5)
    assert "The kill volume Laser is in the way" in laser.audit().findings[0].message


@turns
@pytest.mark.parametrize(("height", "settings"), [(3.5, {"air_jumps": 1}), (2.9, {"mantle_height": 1.2}),
                                                  (4.7, {"air_jumps": 1, "mantle_height": 1.2})])  # fmt: skip
def test_each_ability_gets_onto_a_higher_ledge(turn, height, settings):
    passes(loft(turn, height).goal("Top", 0, 11, height + 0.5), **settings)
    assert errors(loft(turn, height + 0.6).goal("Top", 0, 11, height + 1).audit(**settings)) == ["goal_not_reached"]


def test_an_air_jump_clears_a_fence():
    assert (errors(Hall(height=3).audit()), errors(Hall(height=3).audit(air_jumps=1))) == ([], ["fall"])


def test_a_fatal_drop_is_no_trap():
    assert (errors(cliff(5).audit(max_fall_height=9)), errors(cliff(5).audit(max_fall_height=4))) == (["trap"], [])


def test_a_goal_over_a_gap_is_jumped_through():
    passes(gap(6).goal("Coin", 0, 6, 2))


def test_a_moved_target_is_not_taken_from_the_cache():
    cache = AuditCache()
    for height, found in ((6, []), (2, ["goal_not_reached"]), (6, [])):
        assert errors(loft().pad((-1, 2, 0), (1, 3, 0.2), (0, 6, height)).exit(0, 11, 4.5).audit(cache)) == found


def test_a_lift_is_named_and_never_called_a_wall():
    hall = loft().solid("Lift", across((5, 7), (0, 3.9))).goal("Top", 0, 11, 4.5)
    level = hall.audit_input()
    level = type(level)(**vars(level) | {"movers": [Mover("Lift", ("Lift",), (-2, 5, -3.9), (2, 7, 3.9))]})
    report = Audit(level).run()
    (finding,) = report.findings
    assert "Mark as Lift" in finding.message and "wall" not in finding.message.lower() and "Lift" in report.warnings[0]
    report = Audit(type(level)(**vars(level) | {"volumes": [Links([Link("", "lift", (0, 4, 0), (0, 8, 4))])]})).run()
    assert report.verdict == "pass" and not report.warnings
