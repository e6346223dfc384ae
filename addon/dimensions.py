"""A measured length or angle, as a draughtsman would mark it."""

from math import atan2, cos, dist, hypot, radians, sin
from typing import NamedTuple

from .motion.blockage import Blockage
from .vectors import DOWN, Vec3, add_scaled, subtract


class Dimension(NamedTuple):
    start: Vec3
    end: Vec3
    label: str  # The measured figure.
    limit: Vec3 | None = None  # Where the line from `start` would end at the limit.
    limit_label: str = ""


def length_dimension(start: Vec3, end: Vec3, limit: float | None = None, word: str = "limit") -> Dimension:
    length = dist(start, end)
    if limit is None or length < 1e-9:
        return Dimension(start, end, f"{length:.2f} m")
    digits = 2 if abs(length - limit) >= 0.0095 else 3
    at_limit = add_scaled(start, subtract(end, start), limit / length)
    return Dimension(start, end, f"{length:.{digits}f} m", at_limit, f"{word} {limit:.{digits}f} m")


def slope_dimension(start: Vec3, end: Vec3, angle: float, limit: float) -> Dimension:
    """`end` lies up the slope from `start`. The angles are in degrees."""
    x, y, z = subtract(end, start)
    way, flat, digits = atan2(y, x), cos(radians(limit)), 0 if abs(angle - limit) >= 1 else 1
    at_limit = add_scaled(start, (cos(way) * flat, sin(way) * flat, sin(radians(limit))), hypot(x, y, z))
    return Dimension(start, end, f"{angle:.{digits}f}°", at_limit, f"limit {limit:.{digits}f}°")


def dimension_of(blockage: Blockage) -> Dimension | None:
    """None where nothing was measured, as at a wall."""
    kind, measured, limit = blockage.kind, blockage.measured, blockage.limit
    if measured is None or limit is None:
        return None
    if kind == "ceiling_too_low":
        return length_dimension(add_scaled(blockage.point, DOWN, measured), blockage.point, limit, "needs")
    if blockage.span is None:
        return None
    if kind == "slope_too_steep":
        return slope_dimension(*blockage.span, measured, limit)
    return length_dimension(*blockage.span, limit, "needs" if kind == "gap_too_narrow" else "limit")
