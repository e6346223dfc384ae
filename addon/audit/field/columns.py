"""The heights at which a sphere is clear of some triangles, in each column of a square grid."""

from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ..bulk import ranges

FAR = 4e5  # Stands for an infinite height.
_STRIDE = 1e6  # Separates the columns when their heights are sorted as one list.
_TIE = 2e-4  # Of two triangles that hold the sphere at one height, the flatter is its floor, or else a front.


class Spans(NamedTuple):
    """Sorted by column and then by height. `floor` and `roof` are heights of the sphere's centre."""

    column: Array
    floor: Array
    roof: Array
    triangle: Array  # That the sphere rests on, or -1 over a void.
    contact: Array  # The height of the point that it rests on.


def upward_normals(corners: Array) -> tuple[Array, Array]:
    """Unit normals, turned to point up, and whether each triangle's front does."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    faces_up = normals[:, 2] >= 0
    size = np.maximum(np.linalg.norm(normals, axis=1), 1e-30)
    return normals / np.where(faces_up, size, -size)[:, None], faces_up


class ColumnGrid:
    """A column's result does not depend on the grid's first column, so neighbouring tiles agree where they overlap."""

    def __init__(self, corners: Array, first: tuple[int, int], side: int, spacing: float) -> None:
        """Column i, j stands at (first + (i, j) + 0.5) * spacing, and has the index i * side + j."""
        self._corners, self._first, self._side, self._spacing = corners, first, side, spacing
        self.normals, self.faces_up = upward_normals(corners)
        start = corners.transpose(2, 1, 0)  # By axis, edge and triangle.
        run = np.roll(start, -1, axis=1) - start
        length = np.hypot(run[0], run[1])
        is_upright = length < 1e-7
        length = np.maximum(length, 1e-7)
        along_x, along_y = np.where(is_upright, 1.0, run[0] / length), np.where(is_upright, 0.0, run[1] / length)
        inward = np.where(self.faces_up, 1.0, -1.0) * ~is_upright
        lean = (self.normals[:, 1] * along_x - self.normals[:, 0] * along_y) * inward
        self._lines = np.array([start[0] - start[0, 0], start[1] - start[1, 0], along_x, along_y, inward], np.float32)
        self._slopes = np.array(
            [length, start[2], run[2] / length, run[2] / np.hypot(length, run[2]), lean], np.float32
        )
        self._low, self._high = start[:2].min(axis=1), start[:2].max(axis=1)

    def spans(self, radius: float) -> Spans:
        column, triangle, low, high, contact = self._blocked(radius)
        every = np.arange(self._side**2)
        below = np.full(len(every), -FAR, np.float32)  # Each column begins with a span that has no floor.
        column, triangle = np.concatenate([every, column]), np.concatenate([every * 0 - 1, triangle])
        low, high, contact = (np.concatenate([below, each]) for each in (low, high, contact))
        order = np.argsort(column * _STRIDE + low)
        column, triangle, low = column[order], triangle[order], low[order]
        key = column * _STRIDE + high[order] + _TIE * np.append(self.normals[:, 2] + self.faces_up / 8, 0)[triangle]
        highest = np.maximum.accumulate(np.where(key == np.maximum.accumulate(key), np.arange(len(key)), 0))
        floor = high[order[highest]]
        roof = np.append(np.where(column[1:] == column[:-1], low[1:], np.float32(FAR)), np.float32(FAR))
        gaps = np.flatnonzero(roof > floor)
        return Spans(column[gaps], floor[gaps], roof[gaps], triangle[highest[gaps]], contact[order[highest[gaps]]])

    def _blocked(self, radius: float) -> tuple[Array, Array, Array, Array, Array]:
        """For each column and triangle that meet: the lowest and highest centre at which the sphere touches it."""
        column, triangle, x, y = self._pairs(radius)
        start_x, start_y, along_x, along_y, inward = self._lines.take(triangle, axis=2)
        across = (y - start_y) * along_x - (x - start_x) * along_y
        inside = across * inward
        near = np.flatnonzero(inside.min(axis=0) > -radius)
        along = ((x - start_x) * along_x + (y - start_y) * along_y).take(near, axis=1)
        column, triangle, x, y = column[near], triangle[near], x[near], y[near]
        across, inside = across.take(near, axis=1), inside.take(near, axis=1)
        length, base, slope, sine, lean = self._slopes.take(triangle, axis=2)

        # An edge's upright plane cuts the sphere in a circle, which touches the edge uphill or downhill of the column.
        squared = np.float32(radius * radius) - across * across
        shift = np.sqrt(np.maximum(squared, 0)) * sine
        ends = []
        for sign in (1, -1):
            at = np.clip(along + sign * shift, 0, length)
            left = squared - (at - along) ** 2
            touch = base + slope * at
            ends.append((np.where(left >= 0, touch + sign * np.sqrt(np.maximum(left, 0)), -sign * FAR), touch))
        (highs, touches), (lows, _) = ends
        high, low = highs.max(axis=0), lows.min(axis=0)
        contact = np.where(highs[0] == high, touches[0], np.where(highs[1] == high, touches[1], touches[2]))

        nx, ny, nz = self.normals.astype(np.float32).take(triangle, axis=0).T
        has_face, nz = nz > 1e-3, np.maximum(nz, 1e-3)
        plane, offset = base[0] - (nx * x + ny * y) / nz, radius / nz
        on_top = has_face & ((inside - radius * lean).min(axis=0) >= 0)
        high, contact = np.where(on_top, plane + offset, high), np.where(on_top, plane + offset - radius * nz, contact)
        low = np.where(has_face & ((inside + radius * lean).min(axis=0) >= 0), plane - offset, low)
        met = np.flatnonzero(high > low)
        return (
            column[met],
            triangle[met],
            low[met].clip(1 - FAR, FAR - 1),
            high[met].clip(1 - FAR, FAR - 1),
            contact[met],
        )

    def _pairs(self, radius: float) -> tuple[Array, Array, Array, Array]:
        """The columns in each triangle's box, and where they stand relative to its first corner."""
        first = np.array(self._first)[:, None]
        low = np.ceil((self._low - radius) / self._spacing - 0.5 - first).clip(0, self._side).astype(np.int64)
        high = np.floor((self._high + radius) / self._spacing + 0.5 - first).clip(0, self._side).astype(np.int64)
        size = np.maximum(high - low, 0)
        triangle, number = ranges(low[0] * 0, size[0] * size[1])
        i, j = np.divmod(number, size[1][triangle])
        i, j = i + low[0][triangle], j + low[1][triangle]
        x, y = (
            ((index + self._first[axis] + 0.5) * self._spacing - self._corners[:, 0, axis][triangle]).astype(np.float32)
            for axis, index in enumerate((i, j))
        )
        return i * self._side + j, triangle, x, y
