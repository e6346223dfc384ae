"""Walls, floors and rooms as ordinary meshes. Lengths are in Blender units."""

from collections.abc import Sequence
from math import dist, isfinite
from typing import NamedTuple

import bpy
from bpy.types import Collection, Object

from ...errors import InputError
from ...vectors import Vec3
from .images import materials_for

Pair = Sequence[float]
Quad = tuple[Vec3, Vec3, Vec3, Vec3]  # Seen from its front: bottom left, then counter-clockwise.

_SMALLEST = 1e-6


class Surface(NamedTuple):
    image: str  # A path, or empty for the checker.
    repeats: Pair


def add_wall(collection: Collection, start: Pair, end: Pair, height: float, base: float, surface: Surface) -> Object:
    """Seen from its front, `start` is on the left. So walls that go clockwise round a room face into it."""
    _require(dist(start, end), "The wall has no length: its start and end are the same point")
    _require(height, "The wall has no height")
    quad = _wall((0, 0), (end[0] - start[0], end[1] - start[1]), height)
    return _add(collection, "Wall", (start[0], start[1], base), {"wall image": ([quad], surface)})


def add_floor(collection: Collection, corner: Pair, opposite: Pair, height: float, surface: Surface) -> Object:
    """It faces up, whichever two opposite corners are given."""
    width, depth = abs(opposite[0] - corner[0]), abs(opposite[1] - corner[1])
    _require(min(width, depth), "The floor has no area: its corners must differ in both X and Y")
    centre = ((corner[0] + opposite[0]) / 2, (corner[1] + opposite[1]) / 2, height)
    return _add(collection, "Floor", centre, {"floor image": ([_floor(width, depth)], surface)})


def add_room(collection: Collection, centre: Vec3, size: Pair, height: float, wall: Surface, floor: Surface) -> Object:
    """A floor and four walls that face inward, open to the sky."""
    _require(min(size), "The room has no area: its width and depth must be above zero")
    _require(height, "The room has no height")
    ground = _floor(*size)
    walls = [_wall(ground[index], ground[index - 1], height) for index in range(4)]
    return _add(collection, "Room", centre, {"floor image": ([ground], floor), "wall image": (walls, wall)})


def _require(length: float, message: str) -> None:
    if length < _SMALLEST:
        raise InputError(message)


def _wall(start: Pair, end: Pair, height: float) -> Quad:
    return (start[0], start[1], 0), (end[0], end[1], 0), (end[0], end[1], height), (start[0], start[1], height)


def _floor(width: float, depth: float) -> Quad:
    x, y = width / 2, depth / 2
    return (-x, -y, 0), (x, -y, 0), (x, y, 0), (-x, y, 0)


def _add(collection: Collection, name: str, location: Vec3, parts: dict[str, tuple[list[Quad], Surface]]) -> Object:
    faces = [(slot, quad, surface.repeats) for slot, (quads, surface) in enumerate(parts.values()) for quad in quads]
    points = list(dict.fromkeys(point for _, quad, _ in faces for point in quad))
    uvs = [part for _, _, (u, v) in faces for part in (0, 0, u, 0, u, v, 0, v)]
    if not all(map(isfinite, (*location, *uvs, *(part for point in points for part in point)))):
        raise InputError(f"A position, size or repeat of the {name.lower()} is not a number")
    materials = materials_for({role: surface.image for role, (_, surface) in parts.items()})
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [[points.index(point) for point in quad] for _, quad, _ in faces])
    mesh.uv_layers.new(name="UVMap").uv.foreach_set("vector", uvs)
    for material in materials:
        mesh.materials.append(material)
    mesh.polygons.foreach_set("material_index", [slot for slot, _, _ in faces])
    added = bpy.data.objects.new(name, mesh)
    added.location = location
    collection.objects.link(added)
    return added
