"""Cuts arrays of triangles, of shape (n, 3, 3), with planes along the axes."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Array
from ..collision import Body

_AT_ONCE = 8192  # Triangles. Each lot takes a few milliseconds.


def triangles_near(bodies: Iterable[Body], low: Array, high: Array) -> Iterator[Array | None]:
    """At least those that touch a box, in lots of a similar size. At None the work may be paused."""
    waiting, count = [], 0
    for body in bodies:
        indices = body.indices_near((*low, *high))
        for start in range(0, len(indices), _AT_ONCE):
            waiting.append(body.triangles(indices[start : start + _AT_ONCE]))
            count += len(waiting[-1])
            if count >= _AT_ONCE:
                yield np.concatenate(waiting)
                waiting, count = [], 0
        yield None
    if waiting:
        yield np.concatenate(waiting)


def uprightness(triangles: Array) -> Array:
    """The Z of each unit normal, or 0 without an area."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    upright: Array = normals[:, 2] / np.maximum(np.linalg.norm(normals, axis=1), 1e-12)
    return upright


def split(triangles: Array, axis: int, level: float) -> tuple[Array, Array]:
    """The parts below a plane and the rest, wound as they were."""
    above = triangles[..., axis] >= level
    count = above.sum(axis=1)
    (a, b, c), (ab, ac), is_up = _crossings(triangles, above, axis, level)
    tips, first, second = (np.stack(each, axis=1) for each in ((a, ab, ac), (ab, b, c), (ab, c, ac)))
    return (
        np.concatenate([triangles[count == 0], tips[~is_up], first[is_up], second[is_up]]),
        np.concatenate([triangles[count == 3], tips[is_up], first[~is_up], second[~is_up]]),
    )


def within(triangles: Array, low: Array, high: Array) -> Array:
    """The parts inside a rectangle, seen from above."""
    for axis in (0, 1):
        triangles = split(split(triangles, axis, low[axis])[1], axis, high[axis])[0]
    return triangles


def section(triangles: Array, height: float) -> Array:
    """Where they cross a level plane, of shape (n, 2, 2). Around a solid, the segments run head to tail."""
    _, ends, is_up = _crossings(triangles, triangles[..., 2] >= height, 2, height)
    segments = np.stack(ends, axis=1)[..., :2]
    return np.where(is_up[:, None, None], segments, segments[:, ::-1])


def _crossings(triangles: Array, above: Array, axis: int, level: float) -> tuple[list[Array], list[Array], Array]:
    """Of those that cross: the corners, led by the one alone on its side; its edges' crossings; whether it is above."""
    rows = np.flatnonzero(above.any(axis=1) & ~above.all(axis=1))
    is_up = above[rows].sum(axis=1) == 1
    lone = (above[rows] == is_up[:, None]).argmax(axis=1)
    a, b, c = (triangles[rows, (lone + turn) % 3] for turn in range(3))
    ends = [a + (end - a) * ((level - a[:, axis]) / (end[:, axis] - a[:, axis]))[:, None] for end in (b, c)]
    return [a, b, c], ends, is_up
