"""Times a tick of Footfall beside Rapier, Jolt and Bullet, on the same levels and the same seeded inputs.

    python3 .ci/tasks.py bench tick [LEVELS_JSON] [--ticks N] [--seed N]

LEVELS_JSON lists level files with their `name`, `file`, `scale` and `spawn`. The gym is always measured.
"""

import argparse
import gc
import random
import sys
from math import dist, hypot
from pathlib import Path
from time import thread_time

import numpy as np

from footfall.addon.cli import host
from footfall.addon.motion.character import Character
from footfall.addon.motion.simulation import Simulation
from footfall.addon.settings import Settings
from footfall.addon.vectors import to_world
from support.bench import leave, levels, print_table, random_legs
from support.rivals import Bullet, Jolt, Rapier

SETTINGS = Settings()
DT = 1 / SETTINGS.player_fps


class Footfall:
    """All of a tick is timed, with the tiles that are built on the way."""

    name = "Footfall"

    def __init__(self, level):
        self.player, self.times, self.metres = Character(Simulation(level.world, SETTINGS), level.spawn), [], 0.0

    def walk(self, leg, _start):
        for step in leg.one_by_one():
            before, began = self.player.state, thread_time()
            tick = self.player.play(step)
            self.times.append(thread_time() - began)
            self.metres += 0 if tick.respawn else dist(before.position[:2], tick.state.position[:2])


class Rival:
    """Only the engine's move is timed: not building its tree, nor the steering and gravity that it leaves to a game."""

    def __init__(self, engine, level):
        self.name, self.times, self.metres = engine.__name__, [], 0.0
        self._engine = engine(level.triangles - level.spawn, SETTINGS)
        self._origin = np.subtract(level.spawn, (0, 0, SETTINGS.standing_height / 2))

    def walk(self, leg, start):
        """Starts where Footfall did. Left to drift apart, the players would be timed in different rooms."""
        engine, command, (x, y, z), grounded = self._engine, leg.command, start.velocity, start.grounded
        engine.place(tuple((start.position - self._origin).tolist()))
        wanted = to_world(0.0, SETTINGS.run_speed if command.run else SETTINGS.walk_speed, command.heading)
        for tick in range(leg.ticks):
            most = DT * (SETTINGS.ground_acceleration if grounded else SETTINGS.air_acceleration)
            share = most / max(most, hypot(wanted[0] - x, wanted[1] - y))
            x, y = x + (wanted[0] - x) * share, y + (wanted[1] - y) * share
            z = (0.0 if grounded and z < 0 else z) - SETTINGS.gravity * DT
            if grounded and command.jump and not tick:
                z = SETTINGS.jump_power
            before, began = engine.centre, thread_time()
            grounded = engine.move((x, y, z))
            self.times.append(thread_time() - began)
            self.metres += dist(before[:2], engine.centre[:2])


def race(level, engines, ticks, seed):
    """They take turns leg by leg, so that whatever else the machine does slows them alike."""
    walkers = [Footfall(level), *(Rival(engine, level) for engine in engines)]
    gc.freeze()  # As a walk does.
    for leg in random_legs(random.Random(seed), ticks, crouching=0):  # Not every rival can crouch.
        start = walkers[0].player.state
        for walker in walkers:
            walker.walk(leg, start)
    return {walker.name: (figures(walker.times), walker.metres) for walker in walkers}


def figures(times):
    return 1e6 * np.array([np.median(times), np.mean(times), np.percentile(times, 99), max(times)])


def report(results):
    names = list(next(iter(results.values())))
    print("Median / mean / 99th percentile of a tick, in µs, and the metres walked:\n")
    print_table(
        ["Level", *names],
        [
            [level, *("{:,.0f} / {:,.0f} / {:,.0f}".format(*times) + f" ({far:,.0f} m)" for times, far in row.values())]
            for level, row in results.items()
        ],
    )
    print("Footfall's time over Rapier's:\n")
    print_table(
        ["Level", "Median", "Mean", "99th percentile", "Footfall's worst tick, ms"],
        [
            [level, *(f"{ratio:.2f}" for ratio in (ours / row["Rapier"][0])[:3]), f"{ours[3] / 1000:.1f}"]
            for level, row in results.items()
            for ours in [row["Footfall"][0]]
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("levels", nargs="?", type=Path)
    parser.add_argument("--ticks", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    engines = [Rapier, Jolt, Bullet] if sys.version_info >= (3, 12) else [Rapier, Bullet]  # Jolt's binding needs 3.12.
    host.start_blender()
    with host.silenced():
        results = {
            f"{level.name} ({len(level.triangles):,})": race(level, engines, options.ticks, options.seed)
            for level in levels(options.levels)
        }
    report(results)
    leave()
