"""Joins many small shapes into few lines. Edges are whole numbers, with X and Y of both ends in each row."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array

Line = list[tuple[int, int]]
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def border(polygons: Array) -> Array:
    """Of shapes that are wound alike, given as (n, corners, 2)."""
    return without_shared(np.concatenate([polygons, np.roll(polygons, -1, axis=1)], axis=2).reshape(-1, 4))


def border_of_cells(cells: Array) -> Array:
    """Runs along Y are joined first, since open ground has very many cells."""
    x, y = cells[np.lexsort((cells[:, 1], cells[:, 0]))].T
    goes_on = (np.diff(x) == 0) & (np.diff(y) == 1)
    first, last = np.r_[True, ~goes_on], np.r_[~goes_on, True]
    keys = x * (np.ptp(y) + 1) + y
    sides = []
    for kept, start, end in (
        (first, 0, 1), (~np.isin(keys + np.ptp(y) + 1, keys), 1, 2),
        (last, 2, 3), (~np.isin(keys - np.ptp(y) - 1, keys), 3, 0),
    ):  # fmt: skip
        own = np.column_stack([x[kept], y[kept]])
        sides.append(np.hstack([own + _SQUARE[start], own + _SQUARE[end]]))
    return np.concatenate(sides)


def without_shared(edges: Array) -> Array:
    """An edge that runs both ways lies between two shapes."""
    ways = np.sign(2 * np.sign(edges[:, 2] - edges[:, 0]) + np.sign(edges[:, 3] - edges[:, 1]))
    forward = np.where(ways[:, None] < 0, edges[:, [2, 3, 0, 1]], edges)
    order = np.lexsort(forward.T)
    forward, ways = forward[order], ways[order]
    starts = np.flatnonzero(np.r_[len(edges) > 0, np.diff(forward, axis=0).any(axis=1)])
    net, kept = np.add.reduceat(ways, starts), forward[starts]
    return np.repeat(np.where(net[:, None] < 0, kept[:, [2, 3, 0, 1]], kept), np.abs(net), axis=0)


def chained(edges: Array) -> Iterator[Line]:
    """Head to tail. Those of a border come back to their start."""
    onward: dict[tuple[int, int], Line] = {}
    for x0, y0, x1, y1 in edges.tolist():
        onward.setdefault((x0, y0), []).append((x1, y1))
    for start, ends in onward.items():
        while ends:
            line = [start]
            while following := onward.get(line[-1]):
                line.append(following.pop())
            yield line


def corners_of(line: Line) -> Line:
    """Without the points that lie on a straight stretch."""
    kept = line[:2]
    for x, y in line[2:]:
        (ax, ay), (bx, by) = kept[-2:]
        if (bx - ax) * (y - by) == (by - ay) * (x - bx) and (bx - ax) * (x - bx) + (by - ay) * (y - by) >= 0:
            kept.pop()
        kept.append((x, y))
    return kept
