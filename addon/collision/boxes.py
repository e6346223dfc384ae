"""Boxes along the axes. Many make six rows, the lows and then the negated highs, so one comparison tests all."""

import numpy as np

from ..arrays import Array
from ..vectors import Vec3

Box = tuple[float, float, float, float, float, float]  # The least X, Y and Z, then the greatest.


def widened(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] - margin, box[3] + margin, box[4] + margin, box[5] + margin


def clip_ray(origin: Vec3, direction: Vec3, end: float, box: Box) -> tuple[float, float]:
    """Where a ray enters and leaves a box, with room to spare. The second distance is the smaller if it misses."""
    start = 0.0
    for axis in (0, 1, 2):
        low, high, pace = box[axis] - origin[axis] - 0.1, box[axis + 3] - origin[axis] + 0.1, direction[axis]
        if pace:
            enter, leave = (low / pace, high / pace) if pace > 0.0 else (high / pace, low / pace)
            start, end = enter if enter > start else start, end if end < leave else leave
        elif not low <= 0.0 <= high:
            return 0.0, -1.0
    return start, end


def box_rows(lows: Array, highs: Array) -> Array:
    """From corners of shape (n, 3)."""
    return np.ascontiguousarray(np.concatenate([lows.T, -highs.T]))


def touching(rows: Array, box: Box) -> Array:
    """The indices of the boxes that touch one."""
    limits = np.array((box[3], box[4], box[5], -box[0], -box[1], -box[2]))
    found: Array = np.logical_and.reduce(rows <= limits[:, None]).nonzero()[0]
    return found


def place_rows(matrix: Array, rows: Array) -> Array:
    """World-space boxes around local ones."""
    linear, offset = matrix[:3, :3], matrix[:3, 3]
    forward, backward = np.maximum(linear, 0), np.maximum(-linear, 0)
    placed: Array = np.concatenate([np.hstack([forward, backward]), np.hstack([backward, forward])]) @ rows
    placed += np.concatenate([offset, -offset])[:, None] - 1e-6
    return placed


def place_boxes(matrix: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """World-space boxes around local ones, as corners. Takes one matrix, or one for each box."""
    linear, offset = matrix[..., :3, :3], matrix[..., :3, 3]
    low, high = low.astype(float), high.astype(float)
    centre = np.einsum("...ij,...j->...i", linear, (low + high) / 2) + offset
    half = np.einsum("...ij,...j->...i", np.abs(linear), (high - low) / 2) + 1e-9
    return centre - half, centre + half


def boxes_touch(lows: Array, highs: Array, low: Array, high: Array) -> Array:
    return np.asarray(((lows <= high) & (highs >= low)).all(axis=-1))
