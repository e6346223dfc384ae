"""Finds the narrow ways between walls from the triangles themselves, so that the grid's angle does not matter."""

from collections.abc import Iterator
from itertools import combinations
from math import atan2, dist, hypot, pi
from typing import NamedTuple

from ...collision import Capsule, Triangle
from ...vectors import Vec3, add_scaled, bearing, dot, subtract, to_world
from .bot import Bot

Point = tuple[float, float]

_WIDEST_SPARE = 0.5  # With more room than this beside the capsule, the grid finds the way by itself.
_SEARCH = 0.75
_UNDER_THE_SILL = 0.04
_SECTORS = 16
_MOST_TRIANGLES = 30


class Opening(NamedTuple):
    middle: Point
    through: Point  # A unit vector.
    width: float
    side: Triangle


Settled = dict[tuple[int, int, int], Opening | None]  # What was found near each spot, for later slices to reuse.


class _Side(NamedTuple):
    distance: float
    point: Point
    triangle: Triangle


class WallSlice:
    """The walls around a player, between the top of a step and their head."""

    def __init__(self, capsule: Capsule, position: Vec3, step: float, height: float) -> None:
        x, y, z = position
        self._from, self._radius = (x, y), capsule.radius
        self._low = z + min(step + 0.02, height / 2)
        self._high = max(self._low + 0.01, z + height - capsule.radius)
        reach = 2 * capsule.radius + _SEARCH
        walls = [
            each for each in capsule.world.near(x, y, self._low, self._high, reach)
            if each.z_max > self._low and each.z_min < self._high and abs(each.normal[2]) < 0.5
            and each.body.is_on(capsule.mask, capsule.excluded)
        ]  # fmt: skip
        # The broad phase may return more than it was asked for, and the result must not depend on that.
        within = (each for each in walls if each.separation(x, y, self._low, self._high)[0] <= reach)
        sides = sorted((self._nearest(each, self._from) for each in within), key=lambda side: side.distance)
        by_sector: dict[int, _Side] = {}
        for side in sides:
            by_sector.setdefault(round(atan2(side.point[1] - y, side.point[0] - x) / (2 * pi) * _SECTORS), side)
        self._seen = list(by_sector.values())
        self._walls = list(dict.fromkeys(side.triangle for side in self._seen + sides[:_MOST_TRIANGLES]))

    def openings(self, narrowest: float, settled: Settled) -> Iterator[Opening]:
        widest, tried = 2 * self._radius + _WIDEST_SPARE, set()
        for one, other in combinations(self._seen, 2):
            if not narrowest <= dist(one.point, other.point) <= widest + _SEARCH:
                continue
            one, other = self._closest_pair(one, other)
            middle = _between(one.point, other.point)
            key = round(middle[0] * 5), round(middle[1] * 5), round(self._low * 5)
            if narrowest <= other.distance <= widest and key not in tried:
                tried.add(key)
                if key not in settled:
                    settled[key] = self._settle(middle)
                if (opening := settled[key]) and narrowest <= opening.width <= widest:
                    yield opening

    def _settle(self, middle: Point) -> Opening | None:
        """Moves to where the two nearest walls face each other, if they do."""
        for _ in range(4):
            sides = sorted((self._nearest(each, middle) for each in self._walls), key=lambda side: side.distance)
            one = sides[0]
            if one.distance < self._radius / 4:
                return None
            other = next((side for side in sides if _cosine(middle, one.point, side.point) < -0.5), None)
            if other is None:
                return None
            one, other = self._closest_pair(one, other)
            before, middle, width = middle, _between(one.point, other.point), other.distance
            if width < self._radius:
                return None
            if dist(before, middle) < 0.005:
                through = (one.point[1] - other.point[1]) / width, (other.point[0] - one.point[0]) / width
                return Opening(middle, through, width, one.triangle)
        return None

    def _closest_pair(self, one: _Side, other: _Side) -> tuple[_Side, _Side]:
        for _ in range(2):
            one = self._nearest(one.triangle, other.point)
            other = self._nearest(other.triangle, one.point)
        return one, other

    def _nearest(self, triangle: Triangle, point: Point) -> _Side:
        distance, nx, ny, _, _ = triangle.separation(*point, self._low, self._high)
        return _Side(abs(distance) * hypot(nx, ny), (point[0] - nx * distance, point[1] - ny * distance), triangle)


def _between(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _cosine(corner: Point, one: Point, other: Point) -> float:
    ax, ay, bx, by = one[0] - corner[0], one[1] - corner[1], other[0] - corner[0], other[1] - corner[1]
    return (ax * bx + ay * by) / max(hypot(ax, ay) * hypot(bx, by), 1e-12)


def opening_near(bot: Bot, inside: Vec3) -> Opening | None:
    """The nearest that the capsule fits through, at the height of a player who is there."""
    capsule = bot.motor.capsule
    found = WallSlice(capsule, inside, capsule.radius, bot.reach.lowest_height).openings(2 * capsule.radius, {})
    return min(found, key=lambda each: dist(each.middle, inside[:2]), default=None)


def window_at(bot: Bot, inside: Vec3, start: Vec3) -> tuple[Vec3, float] | None:
    """For a capsule that fits in an opening: the middle of its sill in the wall's face, and the heading through it."""
    capsule, (x, y, z) = bot.motor.capsule, inside
    heading = bearing(x - start[0], y - start[1])
    if opening := opening_near(bot, inside):
        (x, y), (dx, dy) = opening.middle, opening.through
        heading = bearing(dx, dy) + 180 * ((x - start[0]) * dx + (y - start[1]) * dy < 0)
    back, ahead = max(dist((x, y), start[:2]), 2 * capsule.radius), (*to_world(0.0, 1.0, heading), 0.0)
    wall = capsule.ray(add_scaled((x, y, z - _UNDER_THE_SILL), ahead, -back), ahead, back + capsule.radius)
    if wall is None or abs(wall.normal[2]) > 0.5:
        return ((x, y, z), heading) if opening else None
    ahead = (*to_world(0.0, 1.0, heading := bearing(-wall.normal[0], -wall.normal[1])), 0.0)
    return add_scaled((x, y, z), ahead, dot(subtract(wall.point, (x, y, z)), ahead)), heading
