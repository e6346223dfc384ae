"""Seeded sweeps of bevels, lips and ceilings against the analytic answer."""

import random
from math import cos, hypot, pi, radians, sin, tan

import numpy as np
import pytest

from footfall.addon.motion.motor.nose import Nose
from support.shapes import block, section
from support.walking import Run, forward

BODIES = [(0.3, 0.3), (0.15, 0.45), (0.34, 0.45), (0.55, 0.2)]
PACES = [(1.0, 144), (3, 60), (6, 30), (12, 15)]
SEGMENTS = [1, 1, 2, 3, 4, 8, 16]
START = 0.7


class Trial:
    """A capsule, a pace, an approach and a bevel, drawn at random."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.radius, self.limit = BODIES[seed % len(BODIES)]
        (self.speed, self.rate), self.heading = rng.choice(PACES), rng.choice([0, 20, 40])
        self.segments, self.placement = rng.choice(SEGMENTS), rng.choice([(0, (0, 0, 0)), (127, (500, -500, 30))])
        self.legal = rng.choice([self.limit + 0.001, rng.uniform(0.08, self.limit)])
        self.bevel = self.legal * rng.uniform(0.01, 1)

    def edge(self, y, foot, rise, size):
        """A riser and its bevel. One segment is a chamfer."""
        angles = np.linspace(0, pi / 2, self.segments + 1)
        return [(y, foot), *((y + size * (1 - cos(a)), foot + rise - size * (1 - sin(a))) for a in angles)]

    def walk(self, metres, *points, extra=()):
        level = [section((-9, 0), *points, (30, points[-1][1]), half=30), *extra]
        seconds = 0.4 + 1.2 * (START + metres) / self.speed / cos(radians(self.heading))
        body = {"capsule_radius": self.radius, "max_step_height": self.limit}
        pace = {"walk_speed": self.speed, "player_fps": self.rate}
        return Run(level, [forward(seconds, self.heading)], placement=self.placement, **body, **pace)


@pytest.fixture(params=range(16))
def trial(request):
    return Trial(request.param)


def test_a_legal_step_is_climbed_whatever_its_bevel(trial):
    run = trial.walk(0.6, *trial.edge(START, 0, trial.legal, trial.bevel))
    assert run.z == pytest.approx(trial.legal, abs=0.003)
    assert run.always_grounded


def test_a_step_that_is_too_high_is_refused_and_measured_whatever_its_bevel(trial):
    rise = trial.limit + trial.rng.choice([0.01, 0.01, 0.1])
    size = (rise - 0.06) * trial.rng.uniform(0.01, 1)  # With less of a riser than that, a chamfer is a ramp.
    run = trial.walk(0.6, *trial.edge(START, 0, rise, size))
    assert run.feet[:, 2].max() < 0.003
    assert (run.blockage.kind, run.blockage.measured) == ("step_too_high", pytest.approx(rise, abs=0.004))


def test_bevelled_stairs_are_climbed(trial):
    rise, depth = trial.legal, trial.rng.uniform(max(trial.bevel + 0.04, 0.25), 0.55)
    edges = [point for step in range(3) for point in trial.edge(START + step * depth, step * rise, rise, trial.bevel)]
    assert trial.walk(3 * hypot(rise, depth) + 0.5, *edges).z == pytest.approx(3 * rise, abs=0.003)


def test_a_bevelled_kerb_is_crossed_however_narrow_its_top(trial):
    near = trial.edge(START, 0, trial.legal, trial.bevel)
    width = 2 * trial.bevel + trial.rng.choice([0, 0.01, 0.2])
    assert trial.walk(width + 0.8, *near, *((2 * START + width - y, z) for y, z in reversed(near))).y > START + width


@pytest.mark.parametrize("over", [0.001, 0.01])
def test_the_limit_is_exact_for_a_bevelled_step_at_the_end_of_a_slope(trial, over):
    rise, foot = trial.limit + over, 1.2 * tan(radians(trial.rng.choice([-20, 10, 25])))
    edge = trial.edge(START + 1.2, foot, rise, (rise - 0.06) * trial.rng.uniform(0.01, 1))
    assert (trial.walk(2.0, (START, 0), *edge).y > START + 1.2) == (over < 0.01)


def test_a_stack_of_bevelled_ledges_is_still_a_wall(trial):
    edges = [point for step in range(20) for point in trial.edge(START + step * 0.04, step * 0.15, 0.15, 0.02)]
    assert trial.walk(0.5, *edges).feet[:, 2].max() < 0.003


@pytest.mark.parametrize("lip", [0.05, 0.06, 0.1, 0.18])
@pytest.mark.parametrize("seed", range(4))
def test_behind_a_lip_a_steeper_ramp_is_never_easier(seed, lip):
    trial = Trial(seed)
    for angle in (10, 29, 35, 55, 60, 63):
        run = trial.walk(1.2, (START, 0), (START, lip), (START + 9, lip + 9 * tan(radians(angle))))
        assert (run.y > START) == (angle <= (60 if lip <= 0.05 else 30)), angle
        if lip > 0.05 and 30 < angle <= 60:
            assert run.blockage.reason == f"Tread slope {angle}°, limit 30°"


@pytest.mark.parametrize("lip", [0.0, 0.1])
@pytest.mark.parametrize("angle", [0, 20, 45, 55])
def test_a_lip_is_a_step_at_a_glancing_approach_too(lip, angle):
    trial = Trial(0)
    trial.heading = 60
    run = trial.walk(1.5, (START, 0), (START, lip), (START + 9, lip + 9 * tan(radians(angle))))
    assert (run.y > START) == (not lip)


@pytest.mark.parametrize("bevelled", [False, True])
def test_a_legal_step_under_a_low_ceiling_is_headroom(trial, bevelled):
    rise, height = trial.legal, 1.15 + 2 * trial.radius
    edge = trial.edge(START, 0, rise, trial.bevel if bevelled else 0.0)
    start, room = trial.rng.choice([-9, START, START + 0.1]), height - trial.rng.uniform(0.02, rise - 0.01)
    blockage = trial.walk(0.6, *edge, extra=[block((-30, start, rise + room), (30, 30, 5))]).blockage
    assert (blockage.kind, blockage.body.name) == ("ceiling_too_low", "Part 1")
    # Where a ceiling stops the player on a bevel, there is more room than over the tread.
    assert room - 0.003 < blockage.measured < (height if bevelled else room + 0.003)
    assert trial.walk(0.6, *edge, extra=[block((-30, start, rise + height + 0.005), (30, 30, 5))]).y > START + 0.4


@pytest.mark.parametrize("turn", [0, 90, 200])
@pytest.mark.parametrize("angle", [5, 30, 50])
def test_a_ramp_that_rises_into_a_ceiling_is_headroom(turn, angle):
    level = [section((-9, 0), (1, 0), (9, 8 * tan(radians(angle)))), block((-9, -9, 1.85), (9, 9, 2))]
    assert Run(level, [forward(1.5)], placement=(turn, (0, 0, 0))).blockage.kind == "ceiling_too_low"


def test_pressing_against_a_bank_casts_no_rays_along_it(monkeypatch):
    followed, tread = [], Nose.tread
    monkeypatch.setattr(Nose, "tread", lambda *arguments: followed.append(1) or tread(*arguments))
    run = Run([section((-9, 0), (START, 0), (START, 0.1), (START + 2, 2.4))], [forward(1, 20)])
    assert run.feet[:, 2].max() < 0.003
    assert not followed


def test_the_test_for_a_bare_slope_changes_no_path(trial, monkeypatch):
    """A bank behind a lip, broken by a ledge, a dip or a crack, or with something standing on it."""
    rng, points = trial.rng, [(START, 0), (START, trial.limit / 3)]
    for _ in range(4):
        (y, z), run = points[-1], trial.limit * rng.uniform(0.1, 0.6)
        points.append((y + run, z + run * rng.choice([0.8, 1.1, 1.1, 1.5, 0.0, -0.5])))
    points.append((points[-1][0] + 2, points[-1][1] + 2.2))
    extra = [block((-30, START + 0.1, 0), (30, START + 0.22, trial.limit * 0.9))] * (rng.random() < 0.3)
    quick = trial.walk(1.0, *points, extra=extra).feet
    monkeypatch.setattr(Nose, "is_bare_slope", lambda *_: False)
    assert np.array_equal(quick, trial.walk(1.0, *points, extra=extra).feet)
