"""The triangles of one small region. Its `Tree` proposes some of them, and `Triangle` gives the exact answers."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from . import batch_mode
from .body import Body
from .boxes import Box, touching, widened
from .sorted_boxes import SortedBoxes
from .tree import Tree
from .triangle import RayHit, Triangle

_FEW = 8  # The tree finds this many triangles in the time that a scan of the boxes takes.


class Tile:
    def __init__(self, box: Box, parts: Sequence[tuple[Body, Array]]) -> None:
        """Each part is a body and at least those of its triangles that touch the box."""
        corners = np.concatenate([body.placed(indices) for body, indices in parts], axis=2)
        kept = touching(np.concatenate([corners.min(axis=0), -corners.max(axis=0)]), widened(box, 1e-4))
        corners = corners.take(kept, axis=2)
        self._tree = Tree(corners, box)
        self._corners = corners.reshape(9, -1).T
        self._indices = np.concatenate([indices for _, indices in parts])[kept]
        self._bodies = [body for body, _ in parts]
        self._body_ends = kept.searchsorted(list(accumulate(len(indices) for _, indices in parts))).tolist()
        self.size = len(kept)
        self.prepared: dict[int, Triangle] = {}  # A cache, by index in the tile.
        self._sorted: SortedBoxes | None = None
        self._proposed = 0  # By the tree, beyond a few for each query.

    def near(self, x: float, y: float, low: float, high: float, radius: float) -> list[Triangle]:
        known = self.prepared.get
        if self._sorted:
            return [known(index) or self._prepare(index) for index in self._sorted.near(x, y, low, high, radius)]
        indices = self._tree.near(x, y, low, high, radius)
        if batch_mode.is_on:
            self._proposed += len(indices) - _FEW
            if self._proposed > self.size / 2 + 20 * _FEW:
                self._sorted = SortedBoxes(self._corners)
        # The tree's surplus is dropped here, since the caller goes through the list many times.
        x0, y0, z0, x1, y1, z1 = x - radius, y - radius, low - radius, x + radius, y + radius, high + radius
        return [
            t for index in indices if (t := known(index) or self._prepare(index)).x_min <= x1 and t.x_max >= x0
            and t.y_min <= y1 and t.y_max >= y0 and t.z_min <= z1 and t.z_max >= z0
        ]  # fmt: skip

    def overlapping(self, box: Box, mask: int, excluded: int) -> Array:
        """The corners of at least the triangles that touch a box: they cross its surface, or have a corner inside."""
        found = np.asarray(((self._corners[:, :3] >= box[:3]) & (self._corners[:, :3] <= box[3:])).all(axis=1))
        found[self._tree.crossing(box)] = True
        found &= np.repeat([body.is_on(mask, excluded) for body in self._bodies], np.diff([0, *self._body_ends]))
        return self._corners[found].reshape(-1, 3, 3)

    def ray(self, origin: Vec3, direction: Vec3, start: float, end: float, mask: int, excluded: int) -> RayHit | None:
        """The first hit before `end`, given that nothing is hit before `start`."""
        first = None
        while True:
            indices, start = self._tree.along(origin, direction, start, end)
            for index in indices:
                hit = (self.prepared.get(index) or self._prepare(index)).ray(origin, direction, end)
                if hit and hit.triangle.body.is_on(mask, excluded) and hit.precedes(first):
                    first, end = hit, hit.distance
            if start >= end:
                return first

    def _prepare(self, index: int) -> Triangle:
        body = self._bodies[bisect(self._body_ends, index)]
        triangle = self.prepared[index] = Triangle(self._corners[index].tolist(), body, self._indices.item(index))
        return triangle
