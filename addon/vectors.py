"""Vectors as plain tuples of doubles. Z is up, and a heading is in degrees counter-clockwise from +Y."""

from math import atan2, cos, degrees, radians, sin

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]

UP: Vec3 = (0.0, 0.0, 1.0)
DOWN: Vec3 = (0.0, 0.0, -1.0)
ZERO: Vec3 = (0.0, 0.0, 0.0)


def add(a: Vec3, b: Vec3) -> Vec3:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Vec3, b: Vec3) -> Vec3:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def scaled(v: Vec3, factor: float) -> Vec3:
    """Adding zero turns -0.0 into 0.0, which atan2 would tell apart."""
    return v[0] * factor + 0.0, v[1] * factor + 0.0, v[2] * factor + 0.0


def add_scaled(a: Vec3, b: Vec3, factor: float) -> Vec3:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def to_world(right: float, forward: float, heading: float) -> Vec2:
    angle = radians(heading)
    c, s = cos(angle), sin(angle)
    return right * c - forward * s, right * s + forward * c


def view_direction(heading: float, pitch: float) -> Vec3:
    x, y = to_world(0.0, cos(radians(pitch)), heading)
    return x, y, sin(radians(pitch))


def bearing(x: float, y: float) -> float:
    """The heading that looks along a vector, to a tenth of a degree so that routes stay short and readable."""
    return round(degrees(atan2(-x, y)), 1) + 0.0


def point_text(point: Vec3) -> str:
    return ", ".join(f"{part:z.1f}" for part in point)


# Builds a named tuple from all its fields, in half the time of its constructor. For the few that every tick makes.
make = tuple.__new__
