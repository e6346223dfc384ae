"""Boxes along the axes. Many make six rows, the lows and then the negated highs, so one comparison tests all."""

import numpy as np

from ..arrays import Array

Box = tuple[float, float, float, float, float, float]  # The least X, Y and Z, then the greatest.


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
