"""Finds room for a capsule that is spawned or teleported."""

from collections.abc import Iterator
from itertools import product
from math import hypot

from ...collision import SKIN, Capsule
from ...settings import Settings
from ...vectors import DOWN, UP, ZERO, Vec3, add, add_scaled, dot, subtract
from .planes import distinct, is_seam

_SIDES: tuple[Vec3, ...] = ((1.0, 0.0, 0.0), (-1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, -1.0, 0.0))
_LONGEST_SOLID = 20.0
_THICKEST_SOLID = 2.5  # Anything wider may be a room that was built from a cube with its faces left outward.
_PUSHES = 8


def push_out(capsule: Capsule, settings: Settings, position: Vec3, height: float) -> Vec3 | None:
    """The position after leaving every overlap by the shortest way, or None if the overlaps fight each other."""
    for _ in range(_PUSHES):
        touching = capsule.contacts(position, height, SKIN)
        surfaces = (contact for contact in touching if not is_seam(contact, touching))
        contacts = distinct(surfaces, settings.contacts_buffer_size)
        if not contacts or contacts[0].gap >= 0:
            return position
        push = ZERO
        for _ in range(settings.collision_iterations):
            for contact in contacts:
                missing = SKIN - contact.gap - dot(push, contact.normal)
                if missing > 0:
                    push = add_scaled(push, contact.normal, missing)
        position = add(position, push)
    return None


def find_room(capsule: Capsule, settings: Settings, position: Vec3, height: float) -> Vec3:
    """The nearest place where the capsule overlaps nothing, is inside nothing, and if possible has a floor."""
    if not capsule.contacts(position, height, 0.0) and not _inside_solid(capsule, position, height):
        return position
    floorless = None
    for start in _around(position, capsule.radius):
        if floorless and hypot(*subtract(start, position)) > 2 * height:
            break
        free = push_out(capsule, settings, start, height)
        if free and not _inside_solid(capsule, free, height):
            if capsule.ray(add_scaled(free, UP, capsule.radius), DOWN, 2 * height):
                return free
            floorless = floorless or free
    return floorless or (position[0], position[1], capsule.world.high[2] + SKIN)


def _around(centre: Vec3, radius: float) -> Iterator[Vec3]:
    """The centre, then shells of growing size, upward directions first."""
    yield centre
    directions = [d for d in product((0.0, 1.0, -1.0), repeat=3) if d != ZERO]
    directions.sort(key=lambda d: (d[2] < 0, abs(d[0]) + abs(d[1])))
    for shell in range(12):
        for x, y, z in directions:
            yield add_scaled(centre, (x, y, z), radius / 2 * 1.4**shell / hypot(x, y, z))


def _inside_solid(capsule: Capsule, position: Vec3, height: float) -> bool:
    """Whether the backs of faces close in on every side, as they do inside a pillar, a crate or a wall."""
    centre, hits = add_scaled(position, UP, height / 2), []
    for direction in _SIDES:
        hit = capsule.ray(centre, direction, _LONGEST_SOLID)
        if hit is None or hit.triangle.faces(direction) < 0:
            return False
        hits.append(hit)
    pairs = (hits[:2], hits[2:])
    if all(a.distance + b.distance <= _THICKEST_SOLID for a, b in pairs):
        return True
    # A corridor made from a cube has the back of a face for its floor. A wall stands on a real one.
    floor = capsule.ray(centre, DOWN, height)
    widths = (dot(subtract(b.point, a.point), a.normal) for a, b in pairs if dot(a.normal, b.normal) < -0.95)
    return floor is not None and floor.triangle.normal[2] > 0 and any(width <= _THICKEST_SOLID for width in widths)
