"""A flight of stairs whose steps are too high for the player, by however much."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from ...collision import Capsule
from ...vectors import DOWN, UP, Vec3, add_scaled, to_world
from ..explore.exploration import Exploration
from ..explore.walker import Stop
from ..nearness import Nearby, middle_of
from .check import CandidateFinding, FindingKind

_FEWEST_STEPS, _MOST_STEPS = 3, 100
_LOWEST_RISE, _HIGHEST_RISE = 0.04, 2.0
_DEEPEST_TREAD = 1.5  # Anything deeper is a landing.
_STEEPEST = 3.0  # Rise over run. Anything steeper is a ladder or shelves.
_UNEVEN = 1.4  # The most that one rise or run may be of its neighbour. Furniture is less regular.
_FLAT = 0.95  # The least Z of a tread's normal.
_STRIDE = 0.04  # Between the rays that feel for the next step.
_BEVEL = 0.08  # A tread is measured this far behind its nose.
_SAME_FLIGHT = 1.2  # Metres along one tread.


class _Step(NamedTuple):
    tread: Vec3
    rise: float
    ahead: Vec3  # Level, and square to the riser, so that a winding flight is followed.
    object: str


class _Flight(NamedTuple):
    stop: Stop
    steps: list[_Step]


def _detect(found: Exploration) -> Iterator[CandidateFinding | None]:
    motor, flights = found.bot.motor, []
    for stop in found.walker.stops:
        steps = _steps_from(motor.capsule, stop)
        if len(steps) >= _FEWEST_STEPS and steps[0].rise > motor.ground.limit:
            flights.append(_Flight(stop, steps))
        yield None
    for views in _grouped(flights):
        yield _candidate(found, views)


def _steps_from(capsule: Capsule, stop: Stop) -> list[_Step]:
    """The regular steps that lead up from what stopped the player."""
    ahead, feet = (*to_world(0.0, 1.0, stop.heading), 0.0), stop.node.state.position
    before = add_scaled(stop.point, ahead, -_BEVEL)
    floor = capsule.ray(before, DOWN, before[2] - feet[2] + _HIGHEST_RISE)
    steps: list[_Step] = []
    step = floor and _next_step(capsule, floor.point, ahead)
    while step and len(steps) < _MOST_STEPS and _continues(steps, step):
        steps.append(step)
        step = _next_step(capsule, step.tread, step.ahead)
    return steps


def _next_step(capsule: Capsule, start: Vec3, ahead: Vec3) -> _Step | None:
    """Feels from above, because stairs need not have risers."""
    back = add_scaled(add_scaled(start, UP, 0.01), ahead, -_BEVEL / 2)
    ceiling = capsule.ray(back, UP, _HIGHEST_RISE)
    above = add_scaled(back, UP, ceiling.distance - 0.01 if ceiling else _HIGHEST_RISE)
    wall = capsule.ray(above, ahead, _DEEPEST_TREAD + 2 * _BEVEL)
    room, depth, level = wall.distance if wall else _DEEPEST_TREAD + 2 * _BEVEL, above[2] - start[2], start[2]
    for number in range(1, int((room - _BEVEL) / _STRIDE)):
        over = add_scaled(above, ahead, number * _STRIDE)
        nose = capsule.ray(over, DOWN, depth + _LOWEST_RISE)
        if nose and nose.point[2] - level > _LOWEST_RISE:
            tread = capsule.ray(add_scaled(over, ahead, _BEVEL), DOWN, depth - _LOWEST_RISE)
            if tread is None or tread.normal[2] < _FLAT:
                return None
            riser = capsule.ray((back[0], back[1], nose.point[2] - 0.01), ahead, (number + 1) * _STRIDE)
            if riser and (lean := hypot(*riser.normal[:2])) > 0.5:
                ahead = (-riser.normal[0] / lean, -riser.normal[1] / lean, 0.0)
            return _Step(tread.point, tread.point[2] - level, ahead, tread.triangle.body.label)
        if nose and nose.normal[2] >= _FLAT:
            level = nose.point[2]
    return None


def _continues(steps: list[_Step], step: _Step) -> bool:
    """The first rise may differ, since a flight is often sunk into the floor or raised off it."""
    runs = [dist(low.tread[:2], high.tread[:2]) for low, high in pairwise([*steps[-2:], step])]
    if runs and step.rise > _STEEPEST * (runs[-1] + _STRIDE):
        return False
    return len(steps) < 2 or (_alike(steps[-1].rise, step.rise, 0.0) and _alike(runs[0], runs[1], _STRIDE))


def _alike(one: float, other: float, error: float) -> bool:
    return max(one, other) - error <= _UNEVEN * min(one, other)


def _grouped(flights: list[_Flight]) -> list[list[_Flight]]:
    """A flight is met all along its foot, and on each tread that the player jumps onto."""
    treads = [step.tread for flight in flights for step in flight.steps]
    owners = [number for number, flight in enumerate(flights) for _ in flight.steps]
    groups: list[set[int]] = []
    for cluster in Nearby(treads, _SAME_FLIGHT, _LOWEST_RISE).clusters():
        own = {owners[index] for index in cluster}
        groups = [each for each in groups if not each & own] + [own.union(*(each for each in groups if each & own))]
    return [[flights[number] for number in sorted(group)] for group in groups]


def _candidate(found: Exploration, views: list[_Flight]) -> CandidateFinding:
    foot = min(view.steps[0].tread[2] for view in views)
    lowest = [view for view in views if view.steps[0].tread[2] < foot + _LOWEST_RISE]
    stop, steps = lowest[middle_of([view.stop.point for view in lowest])]
    rise, limit, position = steps[0].rise, found.input.settings.step_limit, stop.node.state.position
    digits = 2 if rise - limit >= 0.0095 else 3
    message = (
        f"The stairs on {steps[0].object} cannot be walked up: step {rise:.{digits}f} m, limit {limit:.{digits}f} m"
    )
    extent = [step.tread for view in lowest for step in view.steps]
    return CandidateFinding(
        stop.node, position, steps[0].object, message, extent, rise, limit, intended=found.input.is_intended(position)
    )


STAIRS_BLOCKED = FindingKind("stairs_blocked", "Stairs blocked", "note", "place", _detect)
