"""Near misses: a step, ceiling, gap or slope that is only just beyond what the player can pass."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple, get_args

import numpy as np

from ...collision import Contact
from ...motion.blockage import Blockage, Kind, find_blockage
from ...motion.events import Tick
from ...motion.motor.motor import Motor
from ...motion.state import Command, PlayerState
from ...vectors import Vec2, bearing, to_world
from ..field import nodes as n
from ..field.nodes import NEAR_MISS
from ..nearness import CELL
from .openings import WallSlice
from .probes import Stop
from .rollout import Rollout
from .search import Search, key_of

_LOOK_AHEAD = 1.5
_LEAST_AREA = 1.0
_UNEVEN = 0.1  # How much more than a step the floors on its two sides may differ by.
_KINDS = get_args(Kind)


class NearMiss(NamedTuple):
    stop: Stop
    heading: float
    kind: str
    limit: float
    point: Vec2 | None = None  # Of what was measured, such as the middle of a gap, which may lie to one side.


def obstacles(search: Search, stops: list[Stop]) -> Iterator[Stop]:
    """One stop for each half metre of whatever keeps the player from somewhere, or makes it harder to get there."""
    graph, seen = search.graph, set()
    for stop in stops:
        size = 2 * CELL if search.field.flags[stop.target] & n.STEEP else CELL
        key = (*key_of(stop.position, size), round(stop.heading / 45) % 8, stop.crouch, stop.is_squeeze)
        if key not in seen and (not graph.reached[stop.target] or graph.kind[stop.target] > graph.kind[stop.start]):
            seen.add(key)
            yield stop


def _is_over_a_step(search: Search, stop: Stop) -> bool:
    rise = search.field.level.item(stop.target) - search.field.level.item(stop.start)
    return bool(rise > (1 + NEAR_MISS) * search.bot.motor.ground.limit + _UNEVEN)


def _is_at_a_bank(search: Search, stop: Stop) -> bool:
    """A short one can lie between two columns, and then looks like a wall."""
    profile, (x, y, z) = search.field.profile, stop.position
    reach = profile.radius + 2 * profile.spacing

    def look() -> bool:
        ahead = (*to_world(0.0, 1.0, stop.heading), 0.0)
        hit = search.bot.motor.capsule.ray((x, y, z + profile.radius), ahead, reach)
        return bool(hit and profile.nearly_walkable <= hit.normal[2] < profile.walkable)

    if search.field.flags.item(stop.target) & n.STEEP:
        return True
    return _is_over_a_step(search, stop) and search.trials.finds("bank", (x, y, z, stop.heading), reach, look)


def _may_shut_off_an_area(search: Search, stop: Stop) -> bool:
    """A cheap test, since measuring is not. A steep bank may be of any length, so it always may."""
    field, graph, (x, y, z) = search.field, search.graph, stop.position
    if field.flags[stop.target] & n.STEEP:
        return True
    if _is_over_a_step(search, stop):
        return False
    dx, dy = to_world(0.0, _LOOK_AHEAD, stop.heading)
    nodes = field.around(x + dx, y + dy, _LOOK_AHEAD)
    steep = nodes[field.has(nodes, n.STEEP)]
    if len(steep) and np.abs(field.positions(steep) - stop.position).max(axis=1).min() < 2 * CELL:
        return True
    nodes = nodes[field.has(nodes, n.FIRM) & (np.abs(field.feet[nodes] - z) < 2 * search.bot.motor.ground.limit + 0.3)]
    harder = ~graph.reached[nodes] | (graph.kind[nodes] > graph.kind[stop.start])
    return bool(harder.sum() * field.profile.spacing**2 >= _LEAST_AREA)


def walk_into(rollout: Rollout, stop: Stop, heading: float) -> None:
    """From the stop's start, or from the stop itself, until the obstacle halts the player."""
    rollout.walk_to(stop.position[0], stop.position[1], 0.5, stop.crouch)
    if stop.crouch and not rollout.state.crouched:
        rollout.crouch()
    rollout.walk_along(heading, CELL / 2, crouch=stop.crouch)
    if rollout.state.footing and not rollout.last.blocker:  # A stop that was only noted may be two columns short.
        rollout.walk_along(heading, CELL / 2, crouch=stop.crouch)


def near_miss(search: Search, stop: Stop) -> NearMiss | None:
    def look() -> tuple[float, ...]:
        found = measure(search, stop)
        return (found[0], _KINDS.index(found[1].kind), found[1].limit or 0.0, *found[1].point[:2]) if found else ()

    if not stop.is_squeeze and _is_at_a_bank(search, stop):  # Measured only if it is reported.
        return NearMiss(stop, stop.heading, "slope_too_steep", search.bot.settings.max_ground_angle)
    if not _may_shut_off_an_area(search, stop):
        return None
    where = (*stop.position, stop.heading, stop.crouch, stop.is_squeeze)
    found = search.trials.look("near miss", where, _LOOK_AHEAD + search.bot.settings.capsule_radius, look)
    return NearMiss(stop, found[0], _KINDS[int(found[1])], found[2], (found[3], found[4])) if found else None


def measure(search: Search, stop: Stop) -> tuple[float, Blockage] | None:
    """The heading that meets the obstacle, and its figures, if it is a near miss."""
    bot = search.bot
    if not (rollout := search.trials.rollout_at(stop.position, stop.crouch)):
        return None
    walk_into(rollout, stop, stop.heading)
    if (
        rollout.commands
        and rollout.state.footing
        and (found := near_miss_at(bot.motor, rollout.last, rollout.commands[-1]))
    ):
        return stop.heading, found
    if not stop.is_squeeze:
        return None
    needed, (x, y, z) = 2 * bot.settings.capsule_radius, stop.position
    walls = WallSlice(bot.motor.capsule, stop.position, bot.motor.ground.limit, bot.reach.lowest_height)
    for (middle_x, middle_y), (dx, dy), width, side in walls.openings(needed * (1 - NEAR_MISS), {}):
        if width < needed + 0.004 and hypot(middle_x - x, middle_y - y) < needed * 0.75 + CELL / 2:
            sign = 1 if (middle_x - x) * dx + (middle_y - y) * dy > 0 else -1
            reason = f"Gap {width:.2f} m, needs {needed:.2f} m"
            blockage = Blockage("gap_too_narrow", reason, side.body, (middle_x, middle_y, z), width, needed)
            return bearing(sign * dx, sign * dy), blockage
    return None


def near_miss_at(motor: Motor, tick: Tick, command: Command) -> Blockage | None:
    if tick.blocker is None:
        return None
    found = find_blockage(motor, tick, command)
    if found and found.kind == "wall":
        found = _lintel(motor, tick.state, tick.blocker, command)
    # Gaps are measured by `openings`, which sees both sides even when the player touches only one.
    if found is None or found.measured is None or found.limit is None or found.kind == "gap_too_narrow":
        return None
    miss = abs(found.measured - found.limit)
    if miss > NEAR_MISS * found.limit + 1e-4:
        return None
    if found.kind == "slope_too_steep" and miss < 1:  # In whole degrees the two figures would read alike.
        found = found._replace(reason=f"{found.reason.rsplit(' ', 3)[0]} {found.measured:.2f}°, limit {found.limit:g}°")
    return found


def _lintel(motor: Motor, state: PlayerState, hit: Contact, command: Command) -> Blockage | None:
    """A lintel that meets the capsule's straight side looks like a wall, until shorter capsules are tried."""
    capsule, needed = motor.capsule, state.height
    move = (*to_world(0.0, capsule.radius + 0.02, command.heading), 0.0)
    fits, stuck = max(needed * (1 - NEAR_MISS) - 0.005, 2 * capsule.radius), needed
    if capsule.sweep(state.position, fits, move)[2]:
        return None
    while stuck - fits > 0.001:
        height = (fits + stuck) / 2
        fits, stuck = (fits, height) if capsule.sweep(state.position, height, move)[2] else (height, stuck)
    room = stuck + 0.001
    reason = f"Headroom {room:.2f} m, needs {needed:.2f} m"
    return Blockage("ceiling_too_low", reason, hit.triangle.body, hit.point, room, needed) if room < needed else None
