"""Each fault is found where it was planted, at any angle, and its twin gives no finding."""

import os
from itertools import product
from math import dist

import numpy as np
import pytest

from support import audit_levels as levels
from support.audit_levels import planted

SEEDS = range(int(os.environ.get("FOOTFALL_AUDIT_SEEDS", "2")))
SMALL = {"capsule_radius": 0.18, "capsule_height": 0.8, "crouch_height": 0.7, "max_step_height": 0.2, "jump_power": 4.5}
LARGE = {"capsule_radius": 0.45, "capsule_height": 1.2, "crouch_height": 1.4, "max_step_height": 0.45, "player_fps": 30}
PLAYERS = ({}, SMALL, {"use_crouch": False}, LARGE)
ERRORS = {levels.hole: "fall", levels.missing_wall: "fall", levels.low_fence: "fall", levels.pit: "trap"}
NEAR_MISSES = {
    levels.doorway: "gap_too_narrow",
    levels.lintel: "ceiling_too_low",
    levels.step: "step_too_high",
    levels.slope: "slope_too_steep",
}
PLANS = [*ERRORS, *NEAR_MISSES, levels.flipped]


def build(plan, seed, faulty=True):
    """Each plan meets the players in another order, so that few seeds still try them all."""
    index = PLANS.index(plan)
    return planted(plan, 100 * seed + index, faulty, **PLAYERS[seed and (seed + index) % len(PLAYERS)])


# A column in the very middle of a gap, and gaps that a flight passes only at a slant.
NARROW = [(levels.missing_wall, seed) for seed in (73, 413, 610, 1249, 1317)]


@pytest.mark.parametrize(("plan", "seed"), dict.fromkeys([*product(ERRORS, SEEDS), *NARROW]))
def test_an_error_is_one_finding_at_the_fault(plan, seed):
    yard = build(plan, seed)
    report = yard.audit()
    assert report.complete
    assert [finding.kind for finding in report.findings] == [ERRORS[plan]]
    x, y, _, _ = np.linalg.solve(yard.matrix, (*report.findings[0].position, 1))
    along_fence = x if plan is levels.low_fence else yard.fault_at[0]  # The whole of that side is the fault.
    assert dist((x, y), (along_fence, yard.fault_at[1])) < 1.0


# A gap to one side of where the player is stopped, a lintel two columns beyond it, and banks that the columns pass
# over or meet only at the foot.
AWKWARD = [(levels.doorway, 8), (levels.lintel, 78), *((levels.slope, seed) for seed in (20, 37, 45, 59, 95))]


@pytest.mark.parametrize(("plan", "seed"), dict.fromkeys([*product(NEAR_MISSES, SEEDS), *AWKWARD]))
def test_a_near_miss_is_measured_and_its_goal_is_not_reached(plan, seed):
    yard = build(plan, seed)
    report = yard.audit()
    assert [finding.kind for finding in report.findings] == ["goal_not_reached", NEAR_MISSES[plan]]
    goal, miss = report.findings
    assert "not reached" in goal.message and goal.object == miss.object == "Obstacle"
    assert miss.measured == pytest.approx(yard.measured, abs=0.011)
    assert report.goals[0].route is None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flipped_floor_is_one_note(seed):
    report = build(levels.flipped, seed).audit()
    assert [(each.kind, each.severity, each.object) for each in report.findings] == [
        ("flipped_floor", "note", "Beyond")
    ]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("plan", PLANS)
def test_the_twin_is_clean(plan, seed):
    yard = build(plan, seed, faulty=False)
    report = yard.audit()
    assert report.complete
    assert [finding.message for finding in report.findings] == []
    for goal, route in report.goals:
        assert dist(levels.replay(route, yard.audit_input())[-1].position, goal.position) < 0.5


@pytest.mark.parametrize(
    "settings",
    [
        {"air_acceleration": 0},
        {"ground_damping": 0, "ground_acceleration": 4},
        {"player_fps": 15, "use_run_default": True},
        {"walk_speed": 12, "run_speed": 20, "ground_acceleration": 200},
        {"use_auto_stepping": False, "capsule_height": 0},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_an_unusual_player_is_driven_as_well(settings):
    assert [finding.kind for finding in planted(levels.hole, 7, **settings).audit().findings] == ["fall"]
    assert not planted(levels.pit, 7, faulty=False, **settings).audit().findings
    assert not planted(levels.doorway, 7, faulty=False, **settings).audit().findings
