"""The bpy module runs no timers, so tests of the background audit call them. Also the levels that those tests edit."""

import time

import bpy
import numpy as np

from footfall.addon.blender.audit import following, runs
from footfall.addon.blender.audit.results import Audits
from footfall.addon.blender.runtime import runtime
from support.audit_levels import Yard, floor_around, ground
from support.shapes import block


def run_until(condition, patience=60):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "never true"
        following.advance()
        time.sleep(min(runs.advance() or 0.005, 0.005))


def settle():
    """Until every edit has been noticed, and no audit runs."""
    bpy.context.view_layer.update()
    for _ in range(2):
        following.advance()
        run_until(lambda: not (runtime[Audits].running or runtime[following._Following].steps))


def tiled_yard():
    """Without its object "Tile" it has a hole."""
    yard = Yard()
    floor_around(yard, -1.2, 0.3, 1.2, 2.5)
    yard.add("Tile", ground(-1.2, 0.3, 1.2, 2.5))
    return yard


def large_yard(side=40):
    """Open on every side, with enough crates to keep an audit busy for far longer than a test waits."""
    yard, rng = Yard(), np.random.default_rng(1)
    yard.parts = {"Floor": ground(-3, -3, 3 * side, 3 * side)}
    corners = [(3 * x + rng.random(), 3 * y + rng.random()) for x in range(side) for y in range(side)]
    yard.add("Crates", *(block((x, y, 0), (x + 1.2, y + 1.2, rng.uniform(0.3, 2.5))) for x, y in corners))
    return yard
