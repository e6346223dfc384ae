"""Goes through each lock whose keys can be brought to it. The field has every lock shut, so each is crossed once."""

from collections import Counter
from collections.abc import Generator, Iterator
from math import hypot

import numpy as np

from ...arrays import Array
from ...motion.volumes.keys import Lock
from ...motion.volumes.pickups import Pickup
from ...vectors import Vec3, bearing, to_world
from ..field import nodes as n
from ..nearness import CELL
from .moves import Move, Style
from .progression import Progression
from .rides import Ride, Rides
from .search import Search, one_in_each_cell
from .trials import End

_NEAR = 1.0  # How far from the capsule a lock may be.
_MOST_STARTS = 4  # In one region, on one side.
_THICKEST = 8.0
_STRIDE = 0.2


class Doors:
    def __init__(self, search: Search, rides: Rides, progression: Progression) -> None:
        self._search, self._field, self._graph = search, search.field, search.graph
        self._rides, self._progression = rides, progression
        self._locks = {each: Pickup((0.0, 0.0, 0.0), 0.0, each.bodies) for each in search.field.geometry.volumes.locks}
        self._tries: Counter[object] = Counter()  # By lock, keys, region and side.
        self._tried: set[tuple[Lock, object, frozenset[str]]] = set()

    def open_one(self) -> Generator[None, None, bool]:
        """Until a lock leads somewhere new. What lies behind the next one may yet be reached without its key."""
        for lock in self._locks:
            count = len(self._graph.entries)
            for keys in self._key_sets(lock):
                yield from self._cross(lock, keys)
                for ride in [each for each in self._rides.rides if _passes(each, lock)]:
                    if self._is_new(lock, ride[:2], keys, ride.start):
                        self._search.attempt(ride.start, ride.move._replace(keys=keys))
                        yield
            if len(self._graph.entries) > count:
                return True
        return False

    def keys_near(self, point: Vec3, reach: float) -> Iterator[frozenset[str]]:
        """Those of each lock that is near a point."""
        return (lock.keys for lock in self._locks if _gap(_box(lock), np.array([point, point])) <= reach)

    def _key_sets(self, lock: Lock) -> list[frozenset[str]]:
        """Two locks may stand too close for any ground between them."""
        beside = (each.keys for each in self._locks if _gap(_box(each), _box(lock)) < 4 * self._field.profile.radius)
        return list(dict.fromkeys([lock.keys, *(lock.keys | keys for keys in beside)]))

    def _is_new(self, lock: Lock, way: object, keys: frozenset[str], start: int) -> bool:
        if (lock, way, keys) in self._tried or not self._progression.can_bring(keys, self._graph.region.item(start)):
            return False
        self._tried.add((lock, way, keys))
        return True

    def _cross(self, lock: Lock, keys: frozenset[str]) -> Iterator[None]:
        field, graph, (low, high) = self._field, self._graph, _box(lock)
        middle, highest = (low + high) / 2, field.profile.standing + self._search.bot.reach.height
        nodes = field.around(middle[0], middle[1], (high - low)[:2].max() / 2 + field.profile.radius + _NEAR)
        nodes = nodes[graph.reached[nodes] & (field.bed[nodes] < high[2] + _NEAR)]
        nodes = nodes[(field.feet[nodes] + highest > low[2]) & ~field.is_on_a_lock(nodes, keys)]
        nodes = nodes[np.argsort(np.linalg.norm(field.positions(nodes)[:, :2] - middle[:2], axis=1), kind="stable")]
        for start in nodes[one_in_each_cell(field.positions(nodes))].tolist():
            if not self._is_new(lock, start, keys, start):
                continue
            for point, heading in self._sides(lock, start):
                side = lock, keys, graph.region.item(start), None if heading is None else round(heading / 90) % 4
                self._tries[side] += 1
                for move in self._moves(lock, start, point, heading) if self._tries[side] <= _MOST_STARTS else ():
                    found = self._search.attempt(start, move._replace(keys=keys))
                    yield
                    if not isinstance(found, End) and graph.region[found] != graph.region[start]:
                        self._tries[side] = _MOST_STARTS
                        yield from graph.flood()
                        break

    def _sides(self, lock: Lock, start: int) -> list[tuple[Vec3, float | None]]:
        """The lock's faces that a node is squarely before, under or on: a point of each, and the heading to it."""
        profile, (x, y, z) = self._field.profile, self._graph.position(start)
        bed = min(self._field.bed.item(start), z)
        height = z - bed + profile.standing + self._search.bot.reach.height
        found: dict[int | None, tuple[Vec3, float | None]] = {}
        for point in self._locks[lock].points_near((x, y, bed), profile.radius, height, _NEAR):
            heading = bearing(point[0] - x, point[1] - y) if hypot(point[0] - x, point[1] - y) > 0.05 else None
            if heading is None and abs(point[2] - z) < _STRIDE:  # The underside of a thick lock, from within it.
                continue
            if heading is None or all(
                other is None or abs((heading - other + 180) % 360 - 180) > 80 for _, other in found.values()
            ):
                found.setdefault(None if heading is None else len(found), (point, heading))
        return [found[None]] if None in found else list(found.values())

    def _moves(self, lock: Lock, start: int, point: Vec3, heading: float | None) -> Iterator[Move]:
        bot, (x, y, z), is_wet = self._search.bot, self._graph.position(start), self._field.has(start, n.WET)
        if heading is None:  # A hatch overhead, or a grate under a swimmer.
            if is_wet:
                yield Move(Style.SWIM, (x, y, point[2] - 3))
            for turn in range(0, 360, 90) if point[2] > z + 1 else ():
                dx, dy = to_world(0.0, 1.0, turn)
                yield Move(Style.JUMP_STRAIGHT_UP, (x + dx, y + dy, point[2]))
            return
        feet = min(max(z, point[2] - self._field.profile.standing / 2), point[2])
        target = self._beyond(lock, (x, y, feet), heading)
        yield Move(Style.WANDER, target)
        if is_wet:
            depth = max(_box(lock)[0][2].item() + 0.1, self._field.bed.item(start))
            yield Move(Style.SWIM, (*target[:2], depth), (x, y, depth))
        yield Move(Style.BLIND_JUMP, target)
        if bot.can_duck:
            yield Move(Style.WANDER, target, crouch=True)
            yield Move(Style.BLIND_JUMP, target, crouch=True)
        yield Move(Style.BLIND_JUMP, target, leap=len(bot.moveset.leaps) - 1, number=1)

    def _beyond(self, lock: Lock, start: Vec3, heading: float) -> Vec3:
        """The first place on a line that is clear of the locks again."""
        profile, (dx, dy), has_met = self._field.profile, to_world(0.0, _STRIDE, heading), False
        for count in range(1, int(_THICKEST / _STRIDE)):
            place = (round(start[0] + dx * count, 3), round(start[1] + dy * count, 3), start[2])
            raised = (*place[:2], place[2] + CELL / 2)
            touches = any(
                each.mesh_near(raised, profile.radius, profile.lowest, _STRIDE) for each in self._locks.values()
            )
            if has_met and not touches:
                break
            has_met = has_met or touches
        return place


def _box(lock: Lock) -> Array:
    corners = np.concatenate([body.bounds for body in lock.bodies])
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _gap(box: Array, other: Array) -> float:
    return float(np.maximum(box[0] - other[1], other[0] - box[1]).max())


def _passes(ride: Ride, lock: Lock) -> bool:
    """Whether the lock may be in a ride's way."""
    points = [ride.move.target, ride.outcome.position]
    points += [(*ride.ladder.foot[:2], ride.ladder.sides[0].top)] if ride.ladder else []
    for position, velocity in ride.outcome.launches:
        points += [
            position,
            (position[0] + 2 * velocity[0], position[1] + 2 * velocity[1], position[2] + 2 * velocity[2]),
        ]
    return _gap(_box(lock), np.array([np.min(points, axis=0), np.max(points, axis=0)])) < 2 * _NEAR
