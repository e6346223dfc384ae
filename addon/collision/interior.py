"""The space inside closed meshes, as stretches of upright lines."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ..arrays import Array
from .body import Body

Span = tuple[float, float]  # A bottom and a top.

_OFF_EDGE = np.array([1.37e-7, 2.91e-7])  # Keeps a line off the edge between two triangles, which would count twice.
_SEAM = 0.01  # Stretches that are no further apart are one.


def is_closed(body: Body) -> bool:
    """Whether every edge joins two faces or, in spite of T-junctions, the faces add up to no opening."""
    corners = body.triangles()
    _, index = np.unique(corners.reshape(-1, 3).round(4) + 0.0, axis=0, return_inverse=True)
    index = index.reshape(-1, 3)
    edges = np.sort(np.stack([index, np.roll(index, 1, axis=1)], axis=2).reshape(-1, 2))
    counts = np.unique(edges[edges[:, 0] != edges[:, 1]], axis=0, return_counts=True)[1]
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    has_volume = np.ptp(corners[:, :, 2]) > 0 and np.abs(areas[:, 2]).sum() > 1e-9
    return bool(has_volume and (not (counts % 2).any() or np.abs(areas.sum(axis=0)).max() < 1e-4 * np.abs(areas).sum()))


class _Lids:
    """One body's faces that are not upright."""

    def __init__(self, body: Body) -> None:
        corners = body.triangles()
        self.origin = corners[0, 0, :2] - _OFF_EDGE
        (self.x0, self.y0, _), (self.x1, self.y1, _) = (each.tolist() for each in body.bounds)
        plans = np.concatenate([corners[:, :, :2] - corners[0, 0, :2], np.ones((len(corners), 3, 1))], axis=2)
        areas = np.linalg.det(plans)
        kept = np.abs(areas) > 1e-9
        self.signs, self.heights = np.sign(areas[kept]), corners[kept, :, 2]
        self.weights = np.linalg.inv(plans[kept])  # Takes (x, y, 1) to a triangle's barycentric weights.
        self.lows, self.highs = corners[kept, :, :2].min(axis=1), corners[kept, :, :2].max(axis=1)

    def crossings(self, points: Array) -> tuple[Array, Array]:
        """For each point and each face near them, the face's height there or NaN. And the faces' signs."""
        near = ((self.lows <= points.max(axis=0) + 1e-6) & (self.highs >= points.min(axis=0) - 1e-6)).all(axis=1)
        matrices = self.weights[near]
        weights = (points - self.origin) @ matrices[:, :2] + matrices[:, 2:]
        heights = (weights * self.heights[near, None]).sum(axis=2).round(6)
        return np.where(weights.min(axis=2) >= 0, heights, np.nan).T, self.signs[near]


class Interior:
    """Meshes may touch, overlap or face inward."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self._bodies = [_Lids(body) for body in bodies]

    def spans(self, x: float, y: float) -> list[Span]:
        """From the bottom up."""
        found: list[Span] = []
        for lids in self._bodies:
            if lids.x0 <= x <= lids.x1 and lids.y0 <= y <= lids.y1:
                heights, signs = lids.crossings(np.array([(x, y)]))
                found += _between(heights[0].tolist(), signs.tolist())
        return _merged(found)

    def spans_at(self, points: Array) -> tuple[Array, Array]:
        """The same for many points: bottoms and tops by point and span, filled up with NaN."""
        (x0, y0), (x1, y1) = points.min(axis=0), points.max(axis=0)
        near = [each for each in self._bodies if each.x0 <= x1 and each.x1 >= x0 and each.y0 <= y1 and each.y1 >= y0]
        tables = [each.crossings(points) for each in near]
        # Most points cross the same faces at the same heights as their neighbours.
        rows = np.nan_to_num(np.hstack([np.zeros((len(points), 1)), *(heights for heights, _ in tables)]), nan=np.inf)
        _, firsts, index = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        found = [
            _merged([span for heights, signs in tables for span in _between(heights[first].tolist(), signs.tolist())])
            for first in firsts
        ]
        most = max(1, *map(len, found))
        spans = np.array([[*each, *[(np.nan, np.nan)] * (most - len(each))] for each in found])[index.ravel()]
        return spans[:, :, 0], spans[:, :, 1]


def _between(heights: list[float], signs: list[float]) -> Iterator[Span]:
    """Inside is where the faces below do not cancel out, and nor do those above."""
    crossed = sorted((height, sign) for height, sign in zip(heights, signs, strict=True) if height == height)
    below, total = 0.0, sum(sign for _, sign in crossed)
    for (bottom, sign), (top, _) in pairwise(crossed):
        below += sign
        if below and total - below:
            yield bottom, top


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for bottom, top in sorted(spans):
        if merged and bottom <= merged[-1][1] + _SEAM:
            merged[-1] = merged[-1][0], max(merged[-1][1], top)
        else:
            merged.append((bottom, top))
    return merged
