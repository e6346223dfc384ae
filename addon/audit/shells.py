"""The connected pieces of a mesh, and whether a point is inside one."""

from functools import cached_property

import numpy as np

from ..arrays import Array
from ..collision import Body
from ..vectors import Vec3

Bounds = tuple[Array, Array]

_WELD = 1e-4
_COINCIDENT = 1e-3  # Blocks that touch have a front and a back in one place.
# Upward and sideways, at angles that no modelled edge has.
_OUTWARD = [
    np.array([np.cos(turn), np.sin(turn), rise])
    for turn, rise in zip(0.3 + 2.4 * np.arange(16), [9.0, 2.0, 1.0, 0.5, *[0.013] * 12], strict=True)
]
_DOWNWARD = np.array([0.007, 0.011, -1.0])


class Shell:
    def __init__(self, triangles: Array) -> None:
        self._triangles = triangles

    @cached_property
    def bounds(self) -> Bounds:
        return self._triangles.min(axis=(0, 1)), self._triangles.max(axis=(0, 1))

    def holds(self, point: Vec3 | Array) -> bool:
        """Whether only the backs of faces are seen above and around. Undersides are often missing or flipped."""
        crossings = (self._crossings(point, direction) for direction in _OUTWARD)
        return all(len(each) and backs[each <= each.min() + _COINCIDENT].any() for each, backs in crossings)

    def may_hold(self, point: Vec3) -> bool:
        """False if none of the pieces that this is made of holds the point."""
        return all(self._crossings(point, direction)[1].any() for direction in _OUTWARD)

    def has_underside(self, point: Vec3) -> bool:
        return bool(len(self._crossings(point, _DOWNWARD)[0]))

    def _crossings(self, point: Vec3 | Array, direction: Array) -> tuple[Array, Array]:
        """The distance to every face along a ray, and whether it is met from behind. A tree gives only the first."""
        a, b, c = (self._triangles - point).transpose(1, 0, 2)
        sides = np.stack([np.cross(one, other) @ direction for one, other in ((a, b), (b, c), (c, a))])
        crossed = ((sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)) & (sides.sum(axis=0) != 0)
        facing = sides[:, crossed].sum(axis=0)
        distances = (a[crossed] * np.cross(b[crossed], c[crossed])).sum(axis=1) / facing
        return distances[distances > 0], facing[distances > 0] > 0


def shells_of(body: Body) -> list[Shell]:
    """Corners are joined by position, since exporters split them along every hard edge."""
    triangles = body.triangles()
    points, corners = np.unique(np.round(triangles.reshape(-1, 3) / _WELD), axis=0, return_inverse=True)
    corners, roots = corners.reshape(-1, 3), np.arange(len(points))
    while np.ptp(labels := roots[corners], axis=1).any():
        np.minimum.at(roots, labels, labels.min(axis=1, keepdims=True))
        while (roots != roots[roots]).any():
            roots = roots[roots]
    order = np.argsort(labels[:, 0], kind="stable")
    return [Shell(each) for each in np.split(triangles[order], np.flatnonzero(np.diff(labels[order, 0])) + 1)]
