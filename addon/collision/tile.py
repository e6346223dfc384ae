"""The triangles of one small region, as arrays. Their boxes only find candidates: `Triangle` gives the answers."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import attrgetter

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from .body import Body
from .boxes import Box, touching
from .grid import box_along, widened
from .triangle import RayHit, Triangle

_FEW = 8  # Triangles that are quicker to ask than to sift.
_ORDER = attrgetter("order")


class Tile:
    def __init__(self, box: Box, parts: Sequence[tuple[Body, Array]]) -> None:
        """Each part is a body and at least those of its triangles that touch the box."""
        corners = np.concatenate([np.empty((3, 3, 0)), *(body.placed(indices) for body, indices in parts)], axis=2)
        rows = np.concatenate([corners.min(axis=0), -corners.max(axis=0)])
        kept = touching(rows, widened(box, 1e-4))
        self.rows = rows.take(kept, axis=1)
        self._corners = corners.reshape(9, -1).take(kept, axis=1).T
        self._indices = np.concatenate([np.empty(0, int), *(indices for _, indices in parts)])[kept]
        self._bodies = [body for body, _ in parts]
        self._body_ends = kept.searchsorted(list(accumulate(len(indices) for _, indices in parts))).tolist()
        self._prepared: dict[int, Triangle] = {}

    def __len__(self) -> int:
        return len(self._indices)

    @property
    def prepared_count(self) -> int:
        return len(self._prepared)

    def forget_prepared(self) -> None:
        self._prepared.clear()

    def triangles(self, numbers: list[int]) -> list[Triangle]:
        known = self._prepared.get
        return [known(number) or self._prepare(number) for number in numbers]

    def ray(self, origin: Vec3, direction: Vec3, start: float, end: float, mask: int, excluded: int) -> RayHit | None:
        """The first hit before `end`, given that nothing is hit before `start`."""
        numbers = touching(self.rows, box_along(origin, direction, start, end))
        entries = [0.0] * len(numbers)
        if len(numbers) > _FEW:
            numbers, entries = self._pierced(numbers, origin, direction)
        first = None
        for number, entry in zip(numbers.tolist(), entries, strict=True):
            if first and entry > first.distance:
                break
            triangle = self._prepared.get(number) or self._prepare(number)
            layers = triangle.body.layers
            hit = triangle.ray(origin, direction, end) if layers & mask and not layers & excluded else None
            if hit and (first is None or (hit.distance, triangle.order) < (first.distance, first.triangle.order)):
                first = hit
        return first

    def _pierced(self, numbers: Array, origin: Vec3, direction: Vec3) -> tuple[Array, list[float]]:
        """Those whose boxes a ray passes through, in the order of the distances at which it enters them."""
        rows, start = self.rows.take(numbers, axis=1) - 1e-5, np.array(origin)[:, None]
        pace = np.array([1 / part if abs(part) > 1e-30 else 1e30 for part in direction])[:, None]
        to_lows, to_highs = (rows[:3] - start) * pace, (-rows[3:] - start) * pace
        enter, leave = np.minimum(to_lows, to_highs).max(axis=0), np.maximum(to_lows, to_highs).min(axis=0)
        through = (enter <= leave).nonzero()[0]
        through = through[enter[through].argsort()]
        return numbers[through], enter[through].tolist()

    def _prepare(self, number: int) -> Triangle:
        body = self._bodies[bisect(self._body_ends, number)]
        triangle = self._prepared[number] = Triangle(self._corners[number].tolist(), body, self._indices.item(number))
        return triangle


class Selection:
    """The triangles of some tiles whose boxes touch a box. None is prepared until it is asked for."""

    def __init__(self, tiles: list[Tile], box: Box) -> None:
        self._parts = [(tile, found) for tile in tiles if len(found := touching(tile.rows, box))]
        self._ends = list(accumulate([len(found) for _, found in self._parts], initial=0))
        self.count = self._ends[-1]
        self._rows: Array | None = None

    def all(self) -> list[Triangle]:
        return _in_order([each for tile, found in self._parts for each in tile.triangles(found.tolist())])

    def within(self, box: Box) -> list[Triangle]:
        if self._rows is None:
            self._rows = np.concatenate([tile.rows.take(found, axis=1) for tile, found in self._parts], axis=1)
            self._numbers = np.concatenate([found for _, found in self._parts])
        chosen = touching(self._rows, box)
        numbers, ends = self._numbers[chosen].tolist(), chosen.searchsorted(self._ends).tolist()
        triangles = []
        for (tile, _), (start, end) in zip(self._parts, pairwise(ends), strict=True):
            if start < end:
                triangles += tile.triangles(numbers[start:end])
        return _in_order(triangles)


def _in_order(triangles: list[Triangle]) -> list[Triangle]:
    triangles.sort(key=_ORDER)
    # A triangle that crosses a border is in each of its tiles.
    return triangles[:1] + [each for before, each in pairwise(triangles) if each.order != before.order]
