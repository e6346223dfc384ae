"""A route's path as it is drawn: solid where the player moves, and dashed where they are sent."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist

import numpy as np

from ..arrays import Array
from ..vectors import Vec3

_LONGEST_STRIDE = 2.5  # Metres. A path's points are closer than this, except across a teleport or a respawn.
_DASH, _MOST_DASHES = 0.3, 100


def route_lines(path: Sequence[Vec3]) -> list[Array]:
    points = np.array(path, float).reshape(-1, 3)
    cuts = [index for index, ends in enumerate(pairwise(path), 1) if dist(*ends) > _LONGEST_STRIDE]
    lines = [each for each in np.split(points, cuts) if len(each) > 1]
    for index in cuts:
        count = min(ceil(dist(path[index - 1], path[index]) / _DASH / 2), _MOST_DASHES)
        lines += list(np.linspace(points[index - 1], points[index], 2 * count).reshape(-1, 2, 3))
    return lines
