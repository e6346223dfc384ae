"""The triangles that colour the reached floor in the viewport."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from .compare import Comparison
from .nearness import CELL
from .report import ACCESS, COMPARED_COLOURS, Spots

LIFT = 0.03
_CORNERS = np.array(((-1, -1), (1, -1), (1, 1), (1, 1), (-1, 1), (-1, -1)))
_AT_ONCE = 8192  # Places. Each piece takes a few milliseconds.
_MOST_SINGLE = 60_000  # With more places than this, those in a row on one plane share a tile.
_STEEPEST = 2.3


def floor_triangles(reached: Spots, comparison: Comparison | None) -> Iterator[tuple[str, Array]]:
    """In pieces, each with its colour."""
    joined = len(reached) > _MOST_SINGLE
    for start in range(0, len(reached), _AT_ONCE):
        piece = reached[start : start + _AT_ONCE]
        for index, (_, colour) in enumerate(ACCESS.values()):
            if (kept := piece.access == index).any():
                yield colour, _tiles(piece.positions[kept], piece.slopes[kept], piece.lips[kept], joined)
    for side, colour in zip(comparison or (), COMPARED_COLOURS, strict=False):
        parts = [(each.spots.positions, each.spots.slopes, each.spots.lips) for each in side.regions]
        arrays = [np.concatenate(each) for each in zip(*parts, strict=True)]
        for start in range(0, len(arrays[0]) if arrays else 0, _AT_ONCE):
            positions, slopes, lips = (each[start : start + _AT_ONCE] for each in arrays)
            yield colour, _tiles(positions, slopes, lips, joined)


def _tiles(positions: Array, slopes: Array, lips: Array, joined: bool) -> Array:
    """Each fills its cell, in the plane of the ground."""
    hanging = ~np.isnan(lips)  # A whole tile would cover up the drop.
    middles = np.where(hanging[:, None], positions[:, :2], (np.floor(positions[:, :2] / CELL) + 0.5) * CELL)
    slopes = slopes.clip(-_STEEPEST, _STEEPEST)
    heights = np.where(hanging, lips, positions[:, 2]) + ((middles - positions[:, :2]) * slopes).sum(axis=1)
    halves = np.where(hanging, 0.19, 0.5 if joined else 0.47)[:, None] * (CELL, CELL)
    if joined:
        order = np.lexsort((middles[:, 1], middles[:, 0]))
        middles, slopes, heights, halves, hanging = (
            each[order] for each in (middles, slopes, heights, halves, hanging)
        )
        goes_on = (np.abs(np.diff(middles, axis=0) - (0, CELL)) < 1e-6).all(axis=1) & ~hanging[1:] & ~hanging[:-1]
        goes_on &= (np.abs(np.diff(slopes, axis=0)) < 1e-4).all(axis=1)
        goes_on &= np.abs(np.diff(heights) - slopes[1:, 1] * CELL) < 1e-3
        first, last = np.flatnonzero(np.r_[True, ~goes_on]), np.flatnonzero(np.r_[~goes_on, True])
        halves = halves[first] + (middles[last] - middles[first]) / 2
        middles, heights = (middles[first] + middles[last]) / 2, (heights[first] + heights[last]) / 2
        slopes = slopes[first]
    offsets = _CORNERS * halves[:, None]
    corners = np.empty((len(middles), 6, 3), np.float32)
    corners[..., :2] = middles[:, None] + offsets
    corners[..., 2] = heights[:, None] + offsets[..., 0] * slopes[:, :1] + offsets[..., 1] * slopes[:, 1:] + LIFT
    return corners.reshape(-1, 3)
