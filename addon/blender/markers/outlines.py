"""The line figures that markers are drawn with, in metres."""

from itertools import combinations, product
from math import ceil, dist

import numpy as np

from ...arrays import Array
from ...figures import Lines, arrow, polyline
from ...vectors import Vec3, add_scaled, scaled, subtract

_CORNERS = np.array([(*corner, 1.0) for corner in product((-1.0, 1.0), repeat=3)])
_EDGES = _CORNERS[[end for index in range(8) for bit in (1, 2, 4) if not index & bit for end in (index, index | bit)]]
_DASH, _MOST_DASHES = 0.3, 60


def box_edges(matrix: Array) -> Lines:
    """Of the cube from -1 to 1."""
    return list(map(tuple, (_EDGES @ matrix[:3].T).tolist()))


def diamond(centre: Vec3, radius: float) -> Lines:
    tips = [(axis, add_scaled(centre, axis, side)) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))
            for side in (-radius, radius)]  # fmt: skip
    return [end for (one, start), (other, stop) in combinations(tips, 2) if one != other for end in (start, stop)]


def dashed_arrow(start: Vec3, end: Vec3) -> Lines:
    length, line = dist(start, end), subtract(end, start)
    if length < _DASH:
        return []
    count = 2 * min(ceil(length / _DASH / 2), _MOST_DASHES) - 1
    head = scaled(line, _DASH / length)
    return [add_scaled(start, line, step / count) for step in range(count + 1)] + arrow(subtract(end, head), head)


def flight(start: Vec3, peak: Vec3) -> Lines:
    """Up to a peak, and down to the height of the start. Its shape does not depend on gravity."""
    (x, y, z), (dx, dy, rise), shares = start, subtract(peak, start), (step / 16 for step in range(33))
    return polyline((x + dx * share, y + dy * share, z + rise * share * (2 - share)) for share in shares)
