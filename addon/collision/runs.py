"""Neighbouring triangles of a mesh are mostly near each other, so each run of them shares one box."""

import numpy as np

from ..arrays import Array

RUN = 64
_BATCH = 256 * RUN  # Triangles that are boxed at a time. They stay in the processor's cache.
_MOST_OVERLAP = 100  # Runs that may hold an average point of the mesh before its triangles count as shuffled.


class Runs:
    def __init__(self, points: Array, corners: Array) -> None:
        self._count = len(corners)
        self._order: Array | None = None
        self.rows = _boxes(points, corners)
        if len(corners) > RUN * _MOST_OVERLAP and _overlap(self.rows) > _MOST_OVERLAP:  # As in scans and remeshes.
            self._order = _by_place(points.take(corners[:, 0], axis=0), self.rows.min(axis=1))
            self.rows = _boxes(points, corners.take(self._order, axis=0))

    def triangles_in(self, runs: Array) -> Array:
        """Their indices in the mesh. The runs must be in ascending order."""
        indices: Array = (runs[:, None] * RUN + np.arange(RUN)).ravel()
        if len(indices) and indices[-1] >= self._count:
            indices = indices[: self._count - 1 - indices[-1]]
        return indices if self._order is None else self._order[indices]


def _boxes(points: Array, corners: Array) -> Array:
    parts = []
    for start in range(0, len(corners), _BATCH):
        used: Array = corners[start : start + _BATCH].ravel()
        if spare := -len(used) % (3 * RUN):
            used = np.concatenate([used, np.full(spare, used[-1])])
        values = points.take(used.reshape(-1, 3 * RUN).T, axis=0)
        parts.append(np.concatenate([values.min(axis=0).T, -values.max(axis=0).T]))
    return np.ascontiguousarray(np.concatenate(parts, axis=1))


def _overlap(rows: Array) -> float:
    least = rows.min(axis=1, keepdims=True)
    whole, each = -(least[:3] + least[3:]), -(rows[:3] + rows[3:])
    probe = whole.max() / 200 + 1e-9
    return float(((each + probe) / (whole + probe)).prod(axis=0).sum())


def _by_place(points: Array, least: Array) -> Array:
    """An order that follows a Z-shaped curve through the mesh's box."""
    size = -(least[:3] + least[3:]).min()
    steps = np.arange(1024, dtype=np.uint32)
    spread: Array = np.bitwise_or.reduce([(steps >> bit & 1) << 3 * bit for bit in range(10)])
    keys = np.zeros(len(points), dtype=np.uint32)
    for axis in range(3):
        keys |= spread[((points[:, axis] - least[axis]) * (1023 / max(size, 1e-9))).astype(np.int32)] << axis
    return np.argsort(keys).astype(np.int32)
