"""Finds a ledge that a capsule can pull itself up onto."""

from itertools import product
from math import hypot
from typing import NamedTuple

from ...vectors import DOWN, Vec2, Vec3, subtract
from .motor import Motor

_ARM = 0.15  # How far ahead of the capsule the wall may be.
_FACING = 0.5  # The cosine of the widest angle to the wall.
_GRIP = 0.04  # How far past the edge its top is first looked for. Further looks get past a bevel.
_CLEARANCES = (0.02, 0.12)
_LEANS = (0.02, 0.25)  # Away from the wall on the way up, so as not to graze it, or to get round a nosing.


class Ledge(NamedTuple):
    corner: Vec3  # Before the edge.
    end: Vec3
    height: float  # Of the capsule that fits there.


def find_ledge(motor: Motor, position: Vec3, height: float, wish: Vec2, highest: float) -> Ledge | None:
    """One in the direction of `wish`, whose top is above the feet and no higher than `highest`."""
    capsule, settings, length = motor.capsule, motor.settings, hypot(*wish)
    if not length:
        return None
    wall = capsule.sweep(position, height, (wish[0] / length * _ARM, wish[1] / length * _ARM, 0.0))[2]
    if wall is None or wall.normal[2] >= motor.ground.walkable or not (lean := hypot(*wall.normal[:2])):
        return None
    dx, dy = -wall.normal[0] / lean, -wall.normal[1] / lean
    if dx * wish[0] + dy * wish[1] < _FACING * length:
        return None
    heights = [height, *[settings.crouched_height] * (settings.use_crouch and settings.crouched_height < height)]
    for inset in (_GRIP, capsule.radius, 2 * capsule.radius):
        x, y = wall.point[0] + dx * inset, wall.point[1] + dy * inset
        top = capsule.ray((x, y, highest + 0.001), DOWN, highest - position[2]) if highest > position[2] else None
        if top is None or top.normal[2] < motor.ground.walkable:
            continue
        rest = top.point[2] + capsule.radius * (1 / top.normal[2] - 1)
        for fitted, clearance, back in product(heights, _CLEARANCES, _LEANS):
            corner = (position[0] - dx * back, position[1] - dy * back, rest + clearance)
            if ledge := _way_onto(motor, position, fitted, corner, (x, y, corner[2])):
                return ledge
    return None


def _way_onto(motor: Motor, position: Vec3, height: float, corner: Vec3, over: Vec3) -> Ledge | None:
    capsule = motor.capsule
    if any(
        capsule.sweep(start, height, subtract(end, start))[2] for start, end in ((position, corner), (corner, over))
    ):
        return None
    end, _, floor = capsule.sweep(over, height, (0.0, 0.0, -2 * _CLEARANCES[-1]))
    stands = floor and motor.ground.find(end, height, floor, end[2], standing=False)
    return Ledge(corner, end, height) if stands else None
