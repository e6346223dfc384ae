"""Times a tick beside that of an earlier release, in one process, on the same levels and the same seeded inputs.

    python3 .ci/tasks.py bench release CHECKOUT [LEVELS_JSON] [--ticks N] [--runs N]

CHECKOUT is a folder that holds the release.
"""

import argparse
import gc
import random
import sys
from importlib import import_module, util
from pathlib import Path
from time import thread_time

import numpy as np

from footfall.addon.cli import host
from support.bench import leave, levels, print_table, random_legs


def import_as(name, folder):
    spec = util.spec_from_file_location(name, folder / "__init__.py", submodule_search_locations=[str(folder)])
    sys.modules[name] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


class Side:
    """A player in a world of its own, so that each run pays for its tiles."""

    def __init__(self, package, level):
        collision, self._motion, settings = (
            import_module(f"{package}.addon.{name}") for name in ("collision", "motion", "settings")
        )
        bodies = level.world.bodies
        meshes = {mesh: collision.Mesh(mesh.points, mesh.corners) for mesh in {body.mesh for body in bodies}}
        world = collision.World([collision.Body(body.name, meshes[body.mesh], body.matrix) for body in bodies])
        if package == "footfall":
            sim = import_module("footfall.addon.motion.simulation").Simulation(world, settings.Settings())
            self.player = import_module("footfall.addon.motion.character").Character(sim, level.spawn)
            self._tick = self.player.play
        else:
            self.player = self._motion.Player(world, settings.Settings(), level.spawn)
            self._tick = self.player.tick
        self.seconds = 0.0

    def walk(self, leg, start):
        """Both start each leg from one place, so that they are timed in the same rooms."""
        command = self._motion.Command(*leg.command[:5])
        steps = list(self._motion.RouteStep(leg.ticks, command, teleport=start).one_by_one())
        began = thread_time()
        for step in steps:
            self._tick(step)
        self.seconds += thread_time() - began


def race(level, ticks, seed):
    """The mean tick of this checkout and of the release. A collection would count against whichever it fell on."""
    ours, theirs = sides = Side("footfall", level), Side("released", level)
    rng = random.Random(seed)
    gc.collect()
    gc.disable()
    for leg in random_legs(rng, ticks):
        start = theirs.player.state.position
        for side in rng.sample(sides, 2):
            side.walk(leg, start)
    gc.enable()
    return ours.seconds / ticks, theirs.seconds / ticks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("levels", nargs="?", type=Path)
    parser.add_argument("--ticks", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    import_as("released", options.checkout)
    host.start_blender()
    rows = []
    with host.silenced():
        for level in levels(options.levels):
            ours, theirs = 1e6 * np.array([race(level, options.ticks, seed) for seed in range(options.runs)]).T
            spread = f"{min(ours / theirs):.2f} to {max(ours / theirs):.2f}"
            rows.append(
                [level.name, f"{ours.mean():.0f}", f"{theirs.mean():.0f}", f"{ours.sum() / theirs.sum():.2f}", spread]
            )
    print_table(["Level", "Mean tick, µs", "The release's", "Ratio", "In single runs"], rows)
    leave()
