"""Feels for the steps of a flight with rays."""

from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from ..collision import Capsule
from ..vectors import DOWN, UP, Vec3, add_scaled

LOWEST_RISE, HIGHEST_RISE = 0.04, 2.0
DEEPEST_TREAD = 1.5  # Anything deeper is a landing.
_STEEPEST = 3.0  # Rise over run. Anything steeper is a ladder or shelves.
_UNEVEN = 1.4  # The most that one rise or run may be of its neighbour. Furniture is less regular.
_FLAT = 0.95  # The least Z of a tread's normal.
_STRIDE = 0.04  # Between the rays that feel for the next step.
_BEVEL = 0.08  # A tread is measured this far behind its nose.


class Step(NamedTuple):
    tread: Vec3
    rise: float
    ahead: Vec3  # Level, and square to the riser, so that a winding flight is followed.
    object: str


def next_step(capsule: Capsule, start: Vec3, ahead: Vec3) -> Step | None:
    """Feels from above, because stairs need not have risers."""
    back = add_scaled(add_scaled(start, UP, 0.01), ahead, -_BEVEL / 2)
    ceiling = capsule.ray(back, UP, HIGHEST_RISE)
    above = add_scaled(back, UP, ceiling.distance - 0.01 if ceiling else HIGHEST_RISE)
    wall = capsule.ray(above, ahead, DEEPEST_TREAD + 2 * _BEVEL)
    room, depth, level = wall.distance if wall else DEEPEST_TREAD + 2 * _BEVEL, above[2] - start[2], start[2]
    for number in range(1, int((room - _BEVEL) / _STRIDE)):
        over = add_scaled(above, ahead, number * _STRIDE)
        nose = capsule.ray(over, DOWN, depth + LOWEST_RISE)
        if nose and nose.point[2] - level > LOWEST_RISE:
            tread = capsule.ray(add_scaled(over, ahead, _BEVEL), DOWN, depth - LOWEST_RISE)
            if tread is None or tread.normal[2] < _FLAT:
                return None
            riser = capsule.ray((back[0], back[1], nose.point[2] - 0.01), ahead, (number + 1) * _STRIDE)
            if riser and (lean := hypot(*riser.normal[:2])) > 0.5:
                ahead = (-riser.normal[0] / lean, -riser.normal[1] / lean, 0.0)
            return Step(tread.point, tread.point[2] - level, ahead, tread.triangle.body.label)
        if nose and nose.normal[2] >= _FLAT:
            level = nose.point[2]
    return None


def continues(steps: list[Step], step: Step) -> bool:
    """The first rise may differ, since a flight is often sunk into the floor or raised off it."""
    runs = [dist(low.tread[:2], high.tread[:2]) for low, high in pairwise([*steps[-2:], step])]
    if runs and step.rise > _STEEPEST * (runs[-1] + _STRIDE):
        return False
    return len(steps) < 2 or (_alike(steps[-1].rise, step.rise, 0.0) and _alike(runs[0], runs[1], _STRIDE))


def _alike(one: float, other: float, error: float) -> bool:
    return max(one, other) - error <= _UNEVEN * min(one, other)
