"""A broad phase for a dense tile that is asked about all over. Its answers are nearly in `Triangle.order` already."""

import numpy as np

from ..arrays import Array
from .boxes import box_rows, touching

_MARGIN = 1e-6
_FEW = 20  # Boxes. So few are not worth a second test.


class SortedBoxes:
    def __init__(self, corners: Array) -> None:
        """`corners` has a row of nine numbers for each triangle."""
        a, b, c = points = corners.reshape(-1, 3, 3).transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        flatness = normals[:, 2] / (np.linalg.norm(normals, axis=1) + 1e-300)
        self._indices = np.lexsort((a[:, 2], a[:, 1], a[:, 0], -flatness, -np.abs(flatness)))
        self._rows = box_rows(points.min(axis=0), points.max(axis=0)).take(self._indices, axis=1)

    def near(self, x: float, y: float, low: float, high: float, radius: float) -> list[int]:
        """At least the triangles within a radius of an upright segment."""
        low, high, radius = min(low, high), max(low, high), radius + _MARGIN
        found = touching(self._rows, (x - radius, y - radius, low - radius, x + radius, y + radius, high + radius))
        if len(found) > _FEW:  # Those in the corners of the query's box are dropped.
            gaps = np.maximum(self._rows.take(found, axis=1).T - (x, y, high, -x, -y, -low), 0.0)
            found = found[np.einsum("ij,ij->i", gaps, gaps) <= radius * radius]
        indices: list[int] = self._indices.take(found).tolist()
        return indices
