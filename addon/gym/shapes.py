"""Closed solids with outward faces, for building obstacles along +Y."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..collision import Mesh
from ..vectors import Vec3

Span = tuple[float, float]


class Solid(NamedTuple):
    points: list[Vec3]
    faces: list[tuple[int, ...]]


def prism(x: Span, outline: Sequence[Span]) -> Solid:
    """A convex (y, z) outline, counter-clockwise seen from +X, swept along X."""
    count = len(outline)
    sides = [(i, (i + 1) % count, (i + 1) % count + count, i + count) for i in range(count)]
    caps = [tuple(reversed(range(count))), tuple(range(count, 2 * count))]
    return Solid([(side, y, z) for side in x for y, z in outline], [*sides, *caps])


def box(x: Span, y: Span, z: Span) -> Solid:
    return prism(x, [(y[0], z[0]), (y[1], z[0]), (y[1], z[1]), (y[0], z[1])])


def joined(*solids: Solid) -> Solid:
    whole = Solid([], [])
    for solid in solids:
        whole.faces.extend(tuple(index + len(whole.points) for index in face) for face in solid.faces)
        whole.points.extend(solid.points)
    return whole


def mesh_of(solid: Solid) -> Mesh:
    fans = [(face[0], face[i], face[i + 1]) for face in solid.faces for i in range(1, len(face) - 1)]
    return Mesh(np.array(solid.points, dtype=float), np.array(fans))
