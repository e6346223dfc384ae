"""The fixed grid of large cells, which are halved until each part makes a small tile."""

from collections.abc import Iterator
from itertools import product
from math import floor

from ..vectors import Vec3
from .boxes import Box

Cell = tuple[int, int, int]

CELL_SIZE = 64.0
_SHIFT = 21.375  # Keeps borders off the origin, and off the round numbers at which designers put floors and walls.


def cell_index(coordinate: float) -> int:
    return floor((coordinate + _SHIFT) / CELL_SIZE)


def cells_in(box: Box) -> Iterator[Cell]:
    x0, y0, z0, x1, y1, z1 = [floor((limit + _SHIFT) / CELL_SIZE) for limit in box]
    return product(range(x0, x1 + 1), range(y0, y1 + 1), range(z0, z1 + 1))


def cell_box(cell: Cell) -> Box:
    x, y, z = (index * CELL_SIZE - _SHIFT for index in cell)
    return x, y, z, x + CELL_SIZE, y + CELL_SIZE, z + CELL_SIZE


def widened(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] - margin, box[3] + margin, box[4] + margin, box[5] + margin


def box_along(origin: Vec3, direction: Vec3, start: float, end: float) -> Box:
    """Around part of a ray, with a margin for rounding."""
    (x, y, z), (dx, dy, dz) = origin, direction
    x0, y0, z0, x1, y1, z1 = x + dx * start, y + dy * start, z + dz * start, x + dx * end, y + dy * end, z + dz * end
    return widened((min(x0, x1), min(y0, y1), min(z0, z1), max(x0, x1), max(y0, y1), max(z0, z1)), 1e-5)


def stretches(origin: Vec3, direction: Vec3, length: float, within: Box) -> Iterator[tuple[Cell, float, float]]:
    """The cells that a ray crosses inside a box, and the distances at which it enters and leaves each."""
    start, end = 0.0, length
    for o, d, low, high in zip(origin, direction, within[:3], within[3:], strict=True):
        if d:
            enter, leave = sorted(((low - 0.1 - o) / d, (high + 0.1 - o) / d))
            start, end = max(start, enter), min(end, leave)
        elif not low - 0.1 <= o <= high + 0.1:
            return
    while start < end:
        stop, cell = end, []
        for o, d in zip(origin, direction, strict=True):
            cell.append(index := cell_index(o + d * (start + 1e-6)))
            if abs(d) > 1e-9:
                stop = min(stop, ((index + (d > 0)) * CELL_SIZE - _SHIFT - o) / d)
        stop = min(end, max(stop, start + 1e-6))
        yield (cell[0], cell[1], cell[2]), start, stop
        start = stop
