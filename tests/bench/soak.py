"""Walks random players over each level, and fails if one ever sinks in over 5 mm or passes through a triangle.

    python3 .ci/tasks.py bench soak [LEVELS_JSON] [--ticks N] [--seed N]

The judge is `support.brute`, on triangles taken straight from Blender. Neither shares code with the product.
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np

from footfall.addon.cli import host
from footfall.addon.motion.character import Character
from footfall.addon.motion.simulation import Simulation
from footfall.addon.motion.step import step as advance
from footfall.addon.settings import Settings
from support.bench import leave, levels, print_table, random_legs
from support.brute import Judge

DEEPEST = 0.005
TICKS_EACH = 1000


def random_settings(rng):
    radius = 0.02 * 100 ** rng.random()
    return Settings(
        capsule_radius=radius, capsule_height=rng.choice([0, 1, 1, 1]) * rng.uniform(0, 2),
        crouch_height=rng.uniform(0.2, 1.5), player_fps=rng.choice([15, 20, 30, 60, 90, 144, 240]),
        run_speed=rng.choice([6, 6, 12, 40]), max_step_height=rng.uniform(0, 0.7), max_ground_angle=rng.uniform(20, 80),
        collision_iterations=rng.choice([1, 4, 4, 8]),
    )  # fmt: skip


def centre(position, height):
    return np.add(position, (0, 0, height / 2))


def has_way_round(judge, player, before, step):
    """A fast player can round a corner within one tick. The judge looks for a clear way through the tick's stops."""
    capsule, stops = player.motor.capsule, [centre(before.position, before.height)]
    sweep = capsule.sweep

    def noting(position, height, *rest):
        result = sweep(position, height, *rest)
        stops.append(centre(result[0], height))
        return result

    with patch.object(capsule, "sweep", noting):
        after = advance(player.sim, before, step.command).state
    stops = np.array([*stops, centre(after.position, after.height)])
    reached = np.arange(len(stops)) == 0
    for index, stop in enumerate(stops):
        if reached[index]:
            reached |= ~judge.crossings(np.broadcast_to(stop, stops.shape), stops)
    return reached[-1]


def soak(level, ticks, seed):
    """Each player is dropped at the spawn, where an earlier one stood, or on a random triangle."""
    judge, totals, deepest, faults, stood = Judge(level.triangles), Counter(), 0.0, [], [level.spawn]
    for number in range(-(-ticks // TICKS_EACH)):
        rng = random.Random(f"{seed} {level.name} {number}")
        settings = random_settings(rng)
        anywhere = tuple(level.triangles[rng.randrange(len(level.triangles))].mean(axis=0).tolist())
        player = Character(Simulation(level.world, settings), rng.choice([level.spawn, rng.choice(stood), anywhere]))
        steps = [step for leg in random_legs(rng, TICKS_EACH) for step in leg.one_by_one()]
        played = [player.last, *map(player.play, steps)]
        states = [tick.state for tick in played]
        stood.append(states[-1].last_stood)

        feet, heights = np.array([state.position for state in states]), np.array([state.height for state in states])
        centres, walked = feet + heights[:, None] * (0, 0, 0.5), [not tick.respawn for tick in played[1:]]
        depth = judge.depths(feet, heights, settings.capsule_radius)
        cut = np.flatnonzero(judge.crossings(centres[:-1], centres[1:]) & walked).tolist()
        through = [tick + 1 for tick in cut if not has_way_round(judge, player, states[tick], steps[tick])]
        metres = np.linalg.norm(np.diff(feet[:, :2], axis=0), axis=1)[walked].sum()
        totals.update(ticks=len(steps), metres=metres, round=len(cut) - len(through), through=len(through))
        deepest = max(deepest, depth.max())
        for what, wrong in (("sank in", np.flatnonzero(depth > DEEPEST)), ("passed through", through)):
            if len(wrong):
                faults.append(f"{level.name}, player {number}: {what} at tick {wrong[0]}, at {feet[wrong[0]]}")
    row = [level.name, f"{totals['ticks']:,}", f"{totals['metres'] / 1000:.1f}", f"{deepest * 1000:.2f}"]
    return [*row, totals["through"], totals["round"]], faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("levels", nargs="?", type=Path)
    parser.add_argument("--ticks", type=int, default=200_000, help="on each level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    host.start_blender()
    with host.silenced():
        results = [soak(level, options.ticks, options.seed) for level in levels(options.levels)]
    header = ["Level", "Ticks", "Kilometres", "Deepest, mm", "Passed through", "Went round within a tick"]
    print_table(header, [row for row, _ in results])
    faults = [fault for _, some in results for fault in some]
    print("\n".join(faults) or "No faults")
    leave(bool(faults))
