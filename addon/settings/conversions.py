"""Conversions between the ways in which engines state the same thing."""

from math import atan, cos, degrees, radians, tan

WIDESCREEN = 16 / 9


def vertical_fov(horizontal: float, aspect: float = WIDESCREEN) -> float:
    return degrees(2 * atan(tan(radians(horizontal) / 2) / aspect))


def horizontal_fov(vertical: float) -> float:
    return vertical_fov(vertical, 1 / WIDESCREEN)


def roll_over_height(radius: float, slope: float) -> float:
    """The highest edge that a capsule meets at a walkable angle, which it climbs without any stepping."""
    return radius * (1 - cos(radians(slope)))
