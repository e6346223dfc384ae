"""Seeded random players in seeded random rubble."""

import random

import numpy as np
import pytest
from mathutils import Euler

from footfall.addon.collision import Body, Mesh, World, tiling
from footfall.addon.motion import Command, Controller
from support.bench import BenchLevel
from support.brute import Judge, depths
from support.shapes import block, slab
from support.soaking import soak
from support.walking import Run


def rubble(rng):
    parts = [slab(half=6), block((-6, -6, -1), (6, 6, 8))]
    for _ in range(35):
        size = np.array([10 ** rng.uniform(-2, 0.2) for _ in range(3)])
        tilt = rng.choice([0, 0, 1.5])
        turn = np.array(Euler((rng.uniform(-tilt, tilt), rng.uniform(-tilt, tilt), rng.uniform(0, 6))).to_matrix())
        parts.append(block(-size, size) @ turn + (rng.uniform(-5, 5), rng.uniform(-5, 5), rng.choice([0, 0, 0.5, 1.5])))
    return parts


def random_run(seed):
    rng = random.Random(seed)
    moves = [
        (
            rng.uniform(0.1, 0.9),
            Command(rng.uniform(0, 360), (0, 1), *(rng.random() < odds for odds in (0.4, 0.2, 0.3))),
        )
        for _ in range(16)
    ]
    settings = {
        "capsule_radius": rng.uniform(0.1, 0.6), "capsule_height": rng.uniform(0, 1.5),
        "max_step_height": rng.uniform(0, 0.6), "max_ground_angle": rng.uniform(20, 80),
        "player_fps": rng.choice([15, 30, 60, 90]), "collision_iterations": rng.choice([1, 4, 8]),
    }  # fmt: skip
    return Run(rubble(rng), moves, (0, 0, 3), (rng.uniform(0, 360), (rng.choice([0, 7000]), 0, 0)), **settings), moves


@pytest.mark.parametrize("seed", range(16))
def test_a_random_player_never_sinks_in_tunnels_or_gains_speed(seed):
    run, _ = random_run(seed)  # Checks every tick against the brute-force distance.
    on_foot = np.array([state.grounded for state in run.states])
    assert run.speeds[on_foot[1:] & on_foot[:-1]].max() < 6.1
    assert run.speeds.mean() > 0.5
    assert not any(state.respawned for state in run.states)


def test_a_walk_through_dense_clutter_is_the_same_when_nothing_is_kept(monkeypatch):
    rng = np.random.default_rng(1)
    litter = rng.uniform((-3, -3, 0), (3, 3, 0.03), (6000, 1, 3)) + rng.normal(0, 0.02, (6000, 3, 3))
    moves = [(0.5, Command(heading, (0, 1), jump=heading == 200)) for heading in (0, 100, 200, 300)]
    run = Run([slab(), litter], moves, (0, 0, 0.2))
    for limit in ("_MOST_CACHED_TRIANGLES", "_MOST_PREPARED"):
        monkeypatch.setattr(tiling, limit, 0)
    forgetful = Run([slab(), litter], moves, (0, 0, 0.2))
    assert forgetful.player.controller.world.tiles_built > run.player.controller.world.tiles_built
    assert (forgetful.feet == run.feet).all()


def test_the_judge_of_the_soak_sees_sinking_and_tunnelling():
    rng = np.random.default_rng(2)
    triangles = np.concatenate(rubble(random.Random(2)))
    feet, heights = rng.uniform((-6, -6, -0.5), (6, 6, 1), (300, 3)), rng.uniform(0.6, 2, 300)
    expected = depths(feet, heights, 0.3, triangles)
    assert 50 < (expected > 0.005).sum() < 250
    assert Judge(triangles).depths(feet, heights, 0.3) == pytest.approx(expected, abs=1e-5)
    starts, ends = np.array([(0, 0, 1.0), (1, 2, 1), (9, 0, 1)]), np.array([(0, 0, -1.0), (1, 2, 0.1), (9, 0, -1)])
    assert Judge(slab(half=6)).crossings(starts, ends).tolist() == [True, False, False]


@pytest.mark.parametrize("seed", range(3))
def test_a_saved_state_steps_alike_whatever_is_cached(seed):
    run, _ = random_run(seed)
    warm = run.player.controller
    for state in run.states[::7]:
        cold = Controller(type(warm.world)(warm.world.bodies), run.settings)
        ends = [each.step(state, Command(40.0, (0.0, 1.0), run=True)) for each in (warm, cold)]
        assert len({(end.position, end.velocity, end.grounded) for end in ends}) == 1


def test_the_soak_passes_with_every_ability_among_volumes_of_every_kind():
    triangles = np.concatenate(rubble(random.Random(1)))
    level = BenchLevel("rubble", World([Body("Rubble", Mesh.of_triangles(triangles))]), (0, 0, 0), triangles)
    row, faults = soak(level, 6000, 1, abilities=True)
    assert not faults and row[-1] == "climb, dash, pull_up, swim, walk"
