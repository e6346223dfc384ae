"""Samples the level's floors, ledges and wall tops, as things for jumps to aim at."""

from typing import Any

import numpy as np

from ...arrays import Array
from ...motion.motor.motor import Motor
from .graph import CELL

BLOCK = 8.0
Block = tuple[int, int]

_BAND = 0.3  # Samples in one cell that are nearer in height than about this count as one.


class TargetSampler:
    def __init__(self, motor: Motor) -> None:
        self._capsule, self._walkable = motor.capsule, motor.ground.walkable

    def samples(self, block: Block) -> Array:
        """Rows of X, Y, Z, and 1 for the top edge of a wall or 0 for ground."""
        low = np.array([block[0] * BLOCK, block[1] * BLOCK, -np.inf])
        high = np.array([low[0] + BLOCK, low[1] + BLOCK, np.inf])
        capsule = self._capsule
        bodies = [body for body in capsule.world.bodies_in(low, high) if body.is_on(capsule.mask, capsule.excluded)]
        if not bodies:
            return np.empty((0, 4))
        triangles = np.concatenate([body.triangles_touching(low, high)[1] for body in bodies])
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        size = np.linalg.norm(normals, axis=1)
        flat = (np.abs(normals[:, 2]) >= self._walkable * size) & (size > 1e-12)
        ground, steep = triangles[flat], triangles[~flat]
        edges = np.stack([ground, np.roll(ground, 1, axis=1)], axis=2).reshape(-1, 2, 3)
        # Earlier samples win, so a cell's middle is preferred to an edge that runs through it.
        floors = np.concatenate([_under_centres(ground, low), ground.mean(axis=1), _along(edges, CELL, low, high)])
        tops = np.take_along_axis(steep, np.argsort(steep[:, :, 2], axis=1)[:, 1:, None], axis=1)
        level = np.abs(tops[:, 1, 2] - tops[:, 0, 2]) <= np.linalg.norm(tops[:, 1, :2] - tops[:, 0, :2], axis=1)
        crests = _along(tops[level], 2 * CELL, low, high)
        rows = np.column_stack([np.concatenate([floors, crests]), np.repeat([0.0, 1.0], [len(floors), len(crests)])])
        rows = rows[((rows[:, :2] >= low[:2]) & (rows[:, :2] < high[:2])).all(axis=1)]
        keys = np.floor(rows[:, :3] / (CELL, CELL, _BAND) + (0, 0, 0.37)).astype(np.int64)
        return np.asarray(rows[np.sort(np.unique(keys, axis=0, return_index=True)[1])])


def _under_centres(triangles: Array, low: Array) -> Array:
    line = (np.arange(round(BLOCK / CELL)) + 0.5) * CELL
    x, y = (each.ravel() for each in np.meshgrid(low[0] + line, low[1] + line))
    large = triangles[np.ptp(triangles[:, :, :2], axis=1).min(axis=1) > CELL / 2]
    found: list[Any] = [np.empty((0, 3))]
    for start in range(0, len(large), 256):
        a, b, c = (large[start : start + 256, corner, :, None] for corner in range(3))
        u, v, px, py = b - a, c - a, x - a[:, 0], y - a[:, 1]
        area = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
        s, t = (px * v[:, 1] - py * v[:, 0]) / area, (py * u[:, 0] - px * u[:, 1]) / area
        inside = (s >= 0) & (t >= 0) & (s + t <= 1)
        columns = np.nonzero(inside)[1]
        found.append(np.column_stack([x[columns], y[columns], (a[:, 2] + s * u[:, 2] + t * v[:, 2])[inside]]))
    return np.concatenate(found)


def _along(edges: Array, spacing: float, low: Array, high: Array) -> Array:
    """Points on the parts of some edges that lie in a block."""
    start, run = edges[:, 0], edges[:, 1] - edges[:, 0]
    across = np.where(np.abs(run[:, :2]) < 1e-9, 1e-9, run[:, :2])
    crossings = np.stack([(low[:2] - start[:, :2]) / across, (high[:2] - start[:, :2]) / across])
    enter, leave = crossings.min(axis=0).max(axis=1).clip(0, 1), crossings.max(axis=0).min(axis=1).clip(0, 1)
    counts = np.ceil((leave - enter).clip(0) * np.linalg.norm(run[:, :2], axis=1) / spacing).astype(int)
    edge = np.repeat(np.arange(len(edges)), counts)
    number = np.arange(len(edge)) - np.repeat(np.cumsum(counts) - counts, counts)
    share = enter[edge] + (leave - enter)[edge] * (number + 0.5) / counts[edge]
    return np.asarray(start[edge] + run[edge] * share[:, None])
