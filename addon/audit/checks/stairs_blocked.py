"""A flight of stairs whose steps are too high for the player, by however much."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...collision import Capsule
from ...vectors import Vec3
from ..explore.exploration import Exploration
from ..explore.moves import Style
from ..explore.rollout import Rollout
from ..explore.search import one_in_each_cell
from ..field import nodes as n
from ..field.nodes import DIRECTIONS
from ..nearness import CELL, Nearby, middle_of
from ..steps import DEEPEST_TREAD, HIGHEST_RISE, LOWEST_RISE, Step, continues, next_step
from .check import CandidateFinding, FindingKind

_FEWEST_STEPS, _MOST_STEPS = 3, 100
_UNEVEN_WHEN_SHORT = 1.15  # A bench, a table and a shelf also make three steps.
_LONGEST_CLIMB = 12.0  # A route's cost for each metre of a flight's height.
_SAME_FLIGHT = 1.2  # Metres along one tread.
_AXES = np.arange(0, 8, 2)
_AHEAD = {0: (1.0, 0.0), 2: (0.0, 1.0), 4: (-1.0, 0.0), 6: (0.0, -1.0)}


class _Flight(NamedTuple):
    start: int  # The node before it.
    steps: list[Step]


def _detect(found: Exploration) -> Iterator[CandidateFinding | None]:
    flights = []
    for start, way in _risers(found):
        x, y, _ = found.field.position(start)
        floor, ahead = (x, y, found.field.level.item(start)), (*_AHEAD[way], 0.0)
        steps_from = partial(_steps_from, found.bot.motor.capsule, floor, ahead, found.bot.motor.ground.limit)
        if found.trials.finds("stairs", (*floor, way), _FEWEST_STEPS * DEEPEST_TREAD, steps_from):
            steps = steps_from()
            flights += [] if _is_walked_up(found, steps[1].tread, floor[2]) else [_Flight(start, steps)]
        yield None
    for views in _grouped(flights):
        yield _candidate(found, views)


def _risers(found: Exploration) -> list[tuple[int, int]]:
    """Nodes and directions in which a level tread is too high to step onto, and a higher one lies behind it."""
    field, nodes = found.field, found.graph.nodes()
    nodes = nodes[~field.has(nodes, n.PLAIN) & field.has(nodes, n.FIRM)]

    def is_tread(each: Array, below: Array, least: float) -> Array:
        rise, slope = field.level[each] - field.level[below], field.steepness(each)
        return np.asarray(field.has(each, n.STANDABLE) & (slope < 0.33) & (rise > least) & (rise <= HIGHEST_RISE))

    starts, treads, ways = field.neighbours(nodes, _AXES)
    kept = is_tread(treads, starts, max(found.bot.motor.ground.limit, LOWEST_RISE))
    kept &= (field.top[starts] > field.feet[treads] - 1) & (field.plane[starts] > field.level[starts] - 0.02)
    starts, treads, ways = starts[kept], treads[kept], ways[kept]
    leads_on = np.zeros(len(starts), bool)
    for columns in range(1, ceil(DEEPEST_TREAD / field.profile.spacing) + 1):
        own, beyond = field.at(*(np.array([field.x[treads], field.y[treads]]) + DIRECTIONS[ways].T * columns))
        leads_on[own[is_tread(beyond, treads[own], LOWEST_RISE)]] = True
    starts, ways = starts[leads_on], ways[leads_on]
    kept = one_in_each_cell(field.positions(starts) + np.outer(ways, (0, 0, 1e4)), 2 * CELL)
    return list(zip(starts[kept].tolist(), ways[kept].tolist(), strict=True))


def _is_walked_up(found: Exploration, tread: Vec3, foot: float) -> bool:
    """Seen from its side, a flight that the player climbs also begins with a high step."""
    field, graph = found.field, found.graph
    nodes = field.around(tread[0], tread[1], CELL)
    for node in nodes[graph.reached[nodes] & (np.abs(field.level[nodes] - tread[2]) < LOWEST_RISE)].tolist():
        limit = graph.cost[node] - _LONGEST_CLIMB * (tread[2] - foot)
        while graph.parent[node] >= 0 and graph.cost[node] > limit and field.level[node] < tread[2] + LOWEST_RISE:
            if (entry := graph.entries.get(node)) and entry.style != Style.WALK:
                break
            if field.level[node := graph.parent.item(node)] < foot + LOWEST_RISE:
                return True
    return False


def _steps_from(capsule: Capsule, floor: Vec3, ahead: Vec3, limit: float) -> list[Step]:
    """The regular steps that lead up from here, if they make a flight whose first is too high."""
    steps: list[Step] = []
    step = next_step(capsule, floor, ahead)
    while step and len(steps) < _MOST_STEPS and continues(steps, step):
        steps.append(step)
        step = next_step(capsule, step.tread, step.ahead)
    rises = [step.rise for step in steps]
    if len(steps) < _FEWEST_STEPS or (len(steps) == _FEWEST_STEPS and max(rises) > _UNEVEN_WHEN_SHORT * min(rises)):
        return []
    return steps if rises[0] > limit else []


def _grouped(flights: list[_Flight]) -> list[list[_Flight]]:
    """A flight is met all along its foot, and on each tread that the player jumps onto."""
    treads = [step.tread for flight in flights for step in flight.steps]
    owners = [number for number, flight in enumerate(flights) for _ in flight.steps]
    groups: list[set[int]] = []
    for cluster in Nearby(treads, _SAME_FLIGHT, LOWEST_RISE).clusters():
        own = {owners[index] for index in cluster}
        groups = [each for each in groups if not each & own] + [own.union(*(each for each in groups if each & own))]
    return [[flights[number] for number in sorted(group)] for group in groups]


def _candidate(found: Exploration, views: list[_Flight]) -> CandidateFinding | None:
    foot = min(view.steps[0].tread[2] for view in views)
    lowest = [view for view in views if view.steps[0].tread[2] < foot + LOWEST_RISE]
    start, steps = lowest[middle_of([view.steps[0].tread for view in lowest])]
    if (before := found.routes.to(start)) is None:
        return None
    rollout = Rollout(found.bot, before)
    rollout.walk_to(*steps[0].tread[:2], 0.5)
    end = before if rollout.left_the_ground else rollout.node()
    rise, limit, position = steps[0].rise, found.input.settings.step_limit, end.state.position
    digits = 2 if rise - limit >= 0.0095 else 3
    message = (
        f"The stairs on {steps[0].object} cannot be walked up: step {rise:.{digits}f} m, limit {limit:.{digits}f} m"
    )
    extent = [step.tread for view in lowest for step in view.steps]
    return CandidateFinding(
        end, position, steps[0].object, message, extent, rise, limit, intended=found.input.is_intended(position)
    )


STAIRS_BLOCKED = FindingKind("stairs_blocked", "Stairs blocked", "note", "place", _detect)
