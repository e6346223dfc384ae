"""The triangles that touch a rectangle, seen from above."""

from functools import cached_property

import numpy as np

from ...arrays import Array
from .columns import upward_normals

_MOST_OPEN_TRIANGLES = 20_000


class Patch:
    def __init__(self, corners: Array, bodies: Array, hashes: Array, is_gentle: Array, low: Array, high: Array) -> None:
        """A hash stands for all of a triangle that a player's movement depends on. A gentle one faces up."""
        self.corners, self.bodies, self.hashes, self.is_gentle = corners, bodies, hashes, is_gentle
        self.low, self.high = low, high

    @cached_property
    def boxes(self) -> tuple[Array, Array]:
        a, b, c = self.corners[:, :, :2].transpose(1, 2, 0).copy()
        return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)

    def within(self, low: Array, high: Array) -> "Patch":
        lows, highs = self.boxes
        kept = np.flatnonzero((lows[0] <= high[0]) & (lows[1] <= high[1]) & (highs[0] >= low[0]) & (highs[1] >= low[1]))
        return Patch(self.corners.take(kept, 0), self.bodies[kept], self.hashes[kept], self.is_gentle[kept], low, high)

    def is_one_gentle_sheet(self) -> bool:
        """Whether they cover the rectangle exactly once, all gentle, with no edge left open."""
        if not 0 < len(self.corners) <= _MOST_OPEN_TRIANGLES or not self.is_gentle.all():
            return False
        edges = np.concatenate([self.corners, np.roll(self.corners, -1, axis=1)], axis=2).reshape(-1, 6)
        edges = edges[self._crosses(edges[:, :2], edges[:, 3:5])].round(4) + 0.0
        if sorted(map(bytes, edges)) != sorted(map(bytes, np.roll(edges, 3, axis=1))):
            return False
        probe = self.low + (self.high - self.low) * (0.4871, 0.5163)  # Unlikely to lie on an edge.
        return bool(self._covers(probe[None])[0].sum() == 1)

    def surface(self, points: Array) -> tuple[Array, Array, Array]:
        """For one sheet: the height, the upward normal and the body under each point."""
        triangle = self._covers(points).argmax(axis=1)
        normal, corner = upward_normals(self.corners)[0][triangle], self.corners[triangle, 0]
        height = corner[:, 2] - ((points - corner[:, :2]) * normal[:, :2]).sum(axis=1) / normal[:, 2]
        return height, normal, self.bodies[triangle]

    def _covers(self, points: Array) -> Array:
        start = self.corners[:, :, :2]
        run, x, y = np.roll(start, -1, axis=1) - start, points[:, 0, None, None], points[:, 1, None, None]
        return np.asarray((run[..., 0] * (y - start[..., 1]) >= run[..., 1] * (x - start[..., 0]) - 1e-9).all(axis=2))

    def _crosses(self, start: Array, end: Array) -> Array:
        middle, half, run = (self.low + self.high) / 2, (self.high - self.low) / 2, end - start
        boxes_touch = ((np.minimum(start, end) <= self.high) & (np.maximum(start, end) >= self.low)).all(axis=1)
        offset = (start + end) / 2 - middle
        apart = np.abs(run[:, 0] * offset[:, 1] - run[:, 1] * offset[:, 0])
        return np.asarray(boxes_touch & (apart <= np.abs(run) @ half[::-1]))
