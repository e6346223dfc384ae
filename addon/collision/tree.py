"""Blender's BVHTree, made safe as a broad phase: it may propose too many triangles, but not too few.

The tree works in float32. So it is built around a local origin, and holds a slightly larger proxy for each triangle.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import dist, hypot, sqrt
from operator import itemgetter
from typing import TYPE_CHECKING
from weakref import finalize

import numpy as np

from ..arrays import Array
from ..vectors import Vec3
from .boxes import Box

if TYPE_CHECKING:
    from mathutils.bvhtree import BVHTree

_INDEX = itemgetter(2)  # Of a hit.
_GROWTH = 0.0005  # How far a proxy reaches past each edge, so that a ray through the edge itself cannot miss it.
_MARGIN = 0.003  # Added to every search. It is over float32's error in the nearest point of a proxy.
_LONGEST_EDGE = 256.0  # A larger triangle is too coarse in float32. Its proxy is a patch of its plane.
_NUDGES = np.array([(3e-9, 5e-9, 7e-9), (8e-9, -4e-9, 1e-9)])[..., None]  # They give a line or a point a plane.
_BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


@cache
def _bvh_tree() -> "type[BVHTree]":
    """Loads Blender for the first tree. Pip's bpy offers mathutils only once imported, which takes a second."""
    import bpy  # noqa: F401
    from mathutils.bvhtree import BVHTree

    return BVHTree


class Tree:
    """Answers with indices into the triangles that it was given, for the parts of them that lie in its box."""

    def __init__(self, corners: Array, box: Box) -> None:
        """`corners` is by corner, axis and triangle."""
        self._origin = ((box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2)
        self._half = ((box[3] - box[0]) / 2, (box[4] - box[1]) / 2, (box[5] - box[2]) / 2)
        proxies = _proxies(corners - np.array(self._origin)[:, None], dist(box[:3], box[3:]) / 2)
        # Tuples, because the garbage collector would have to follow as many lists.
        points = list(zip(*proxies.transpose(1, 2, 0).reshape(3, -1).tolist(), strict=True))
        faces = list(zip(*(range(corner, len(points), 3) for corner in range(3)), strict=True))
        self._tree = _bvh_tree().FromPolygons(points, faces, all_triangles=True)
        finalize(self, vars(self).clear)  # Also runs at exit, when Blender would report a live tree as a leak.

    def near(self, x: float, y: float, low: float, high: float, radius: float) -> set[int]:
        """At least the triangles within a radius of an upright segment, which is covered with a stack of spheres."""
        count = 1 + int(abs(high - low) / (1.2 * radius + 0.05))
        step, search = (high - low) / count, self._tree.find_nearest_range
        x, y, low = x - self._origin[0], y - self._origin[1], low - self._origin[2]
        radius = hypot(radius, step / 2) + _MARGIN
        # A sphere that misses the box has nothing to add.
        aside = hypot(max(abs(x) - self._half[0], 0.0), max(abs(y) - self._half[1], 0.0))
        found: set[int] = set()
        if aside <= radius:
            highest = self._half[2] + sqrt(radius * radius - aside * aside)
            for sphere in range(count + 1):
                if -highest <= (z := low + step * sphere) <= highest:
                    found.update(map(_INDEX, search((x, y, z), radius)))
        return found

    def along(self, origin: Vec3, direction: Vec3, start: float, end: float) -> tuple[Iterable[int], float]:
        """The next triangles that a ray may hit, and the distance up to which none is left out.

        `ray_cast` names one triangle. At a shared edge or a doubled face, the exact hit may be on another.
        """
        (x, y, z), (cx, cy, cz), (dx, dy, dz), size = origin, self._origin, direction, hypot(*direction)
        start -= _MARGIN / size
        local = (x - cx + dx * start, y - cy + dy * start, z - cz + dz * start)
        point, _, _, distance = self._tree.ray_cast(local, direction, (end - start) * size + _MARGIN)
        if point is None or distance is None:
            return (), end
        return map(_INDEX, self._tree.find_nearest_range(point, 3 * _MARGIN)), start + (distance + 2 * _MARGIN) / size

    def crossing(self, box: Box) -> list[int]:
        """At least the triangles that cross the surface of a box. One that is wholly inside is not among them."""
        limits = np.reshape(box, (2, 3)) - self._origin
        shell = _bvh_tree().FromPolygons(list(product(*limits.T.tolist())), _BOX_FACES)
        return [index for index, _ in self._tree.overlap(shell)]


def _proxies(corners: Array, radius: float) -> Array:
    """For each triangle, a well-shaped one in its plane that covers it, at least within a radius of the origin."""
    longest = np.square(corners[[1, 2, 0]] - corners).sum(axis=1).argmax(axis=0)
    a, b, c = np.take_along_axis(corners, (longest + np.arange(3)[:, None, None]) % 3, axis=0)
    base, side = b - a + _NUDGES[0], c - a + _NUDGES[1]
    length, u = _normalised(base)
    apex = (side * u).sum(axis=0)
    height, v = _normalised(side - u * apex)
    # Blender's nearest point on a triangle is off by about 1e-7 * length**3 / height**2, so slivers are widened.
    width = length + 2 * _GROWTH
    height = np.maximum(height, width * (0.03 + 0.01 * np.sqrt(width)))
    flat: Array = np.zeros((3, 2, len(length)))  # By corner, then along u and v.
    flat[0, 0], flat[1, 0], flat[2, 0], flat[2, 1] = -_GROWTH, length + _GROWTH, apex, height
    flat += (flat - flat.sum(axis=0) / 3) * (3 * _GROWTH * (1 / height + 1 / width))
    if (huge := length > _LONGEST_EDGE).any():
        patch = np.array([(-2, -1), (2, -1), (0, 2)])[..., None] * (radius + 1)
        flat = np.where(huge, patch - np.array([(a * u).sum(axis=0), (a * v).sum(axis=0)]), flat)
    return np.asarray(a + u * flat[:, :1] + v * flat[:, 1:])


def _normalised(vectors: Array) -> tuple[Array, Array]:
    lengths = np.sqrt(np.square(vectors).sum(axis=0)) + 1e-300
    return lengths, vectors / lengths
