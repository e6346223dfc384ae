"""Finds openings in a wall above the floor, lines the player up with each, and tries to get through."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import dist
from typing import NamedTuple

from ...vectors import UP, Vec3, add_scaled, dot, subtract, to_world
from .bot import Rollout
from .graph import CELL, SearchNode
from .search import Search, Work

_SIDEWAYS = (0.0, -0.7, 0.7)  # Radii. A wall is met about once in a cell.
_PAST = 0.1  # A ray that gets this far past the wall's face has found an opening.
_ROOMY = 0.5  # With this much room beside and over a standing player, any jump at the wall gets through.
_STANDING_STARTS = (0.0, 0.15, 0.3)  # Metres from the wall.
_MOVING_STARTS = (0.05, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5, 1.8)
_DIVING_STARTS = (0.6, 0.7, 0.8, 0.9, 1.0, 1.2)
_PRECISION = 0.005


class Window(NamedTuple):
    sill: Vec3  # Its middle, in the wall's face.
    heading: float

    @property
    def ahead(self) -> Vec3:
        return (*to_world(0.0, 1.0, self.heading), 0.0)


class Windows:
    def __init__(self, search: Search) -> None:
        self._search, self._bot, self._capsule = search, search.bot, search.bot.motor.capsule
        self._tried: set[tuple[int, ...]] = set()

    def look(self, at: SearchNode, wall: Vec3, heading: float) -> None:
        """`at` stands against the wall, and faces it."""
        for window in self._windows(at.state.position, wall, heading):
            x, y, z = window.sill
            key = (
                round(x / CELL),
                round(y / CELL),
                round(z / CELL),
                round(heading / 90) % 4,
                round(at.state.position[2] / CELL),
            )
            if key not in self._tried:
                self._tried.add(key)
                self._search.schedule(at, self._go_through(at, window), jumps=True)

    def _windows(self, feet: Vec3, wall: Vec3, heading: float) -> Iterator[Window]:
        capsule, reach = self._capsule, self._bot.reach
        ahead, right = (*to_world(0.0, 1.0, heading), 0.0), (*to_world(1.0, 0.0, heading), 0.0)
        radius, height, face = capsule.radius, reach.lowest_height, dot(subtract(wall, feet), ahead)

        def is_open(across: float, up: float) -> bool:
            origin = add_scaled(add_scaled(feet, right, across), UP, up)
            return up > 0 and not capsule.ray(origin, ahead, face + _PAST)

        highest = capsule.sweep(feet, height, (0.0, 0.0, reach.height))[0][2] - feet[2] + reach.ledge_catch
        up, most = 0.0, self._bot.settings.standing_height + _ROOMY
        while (up := up + height / 2) < highest + height:
            across = next((each * radius for each in _SIDEWAYS if is_open(each * radius, up)), None)
            if across is None:
                continue
            left, far = _open_range(partial(is_open, up=up), across, 2 * radius + _ROOMY)
            if far - left < 2 * radius:
                continue
            # Of a wide window, the part that is nearest.
            spare = min((far - left) / 2, radius + _ROOMY / 2)
            across = min(max(0.0, left + spare), far - spare)
            low, high = _open_range(partial(is_open, across), up, most)
            up = max(up, high)
            is_tight = far - left < 2 * radius + _ROOMY or high - low < most
            if is_tight and high - low >= height and 0.02 < low <= highest:
                start = add_scaled(add_scaled(feet, right, across), UP, low + min(_ROOMY, high - low - height) / 2)
                if not capsule.sweep(start, height, (ahead[0] * face, ahead[1] * face, 0.0))[2]:
                    yield Window(add_scaled((start[0], start[1], feet[2] + low), ahead, face), heading)

    def _go_through(self, at: SearchNode, window: Window) -> Work:
        for rollout in self._attempts(at, window):
            if any(self._is_through(position, window) for position in (each.position for each in rollout.states)):
                self._search.record(rollout)
                return
            yield

    def _is_through(self, position: Vec3, window: Window) -> bool:
        is_past = dot(subtract(position, window.sill), window.ahead) > 0
        return is_past and dist(position, window.sill) < self._bot.settings.standing_height

    def _attempts(self, at: SearchNode, window: Window) -> Iterator[Rollout]:
        """The distance from which a jump starts decides how high the player is on coming to the wall."""
        bot, ahead = self._bot, window.ahead
        beside = add_scaled(window.sill, ahead, -dot(subtract(window.sill, at.state.position), ahead) - 0.01)
        if window.sill[2] - at.state.position[2] <= bot.motor.ground.limit:
            rollout = self._search.rollout(at)
            rollout.stand_at(beside[0], beside[1])
            rollout.walk_along(window.heading, 2 * self._capsule.radius + CELL, crouch=bot.can_duck)
            yield rollout
        starts: list[tuple[float, float | None]] = [(each, bot.speed(False)) for each in _MOVING_STARTS]
        starts += [(each, speed) for each in _STANDING_STARTS for speed in (0.0, None)[: 1 + bot.can_duck]]
        for (distance, speed), leap in product(starts * bot.can_jump, bot.moveset.leaps):
            rollout = self._search.rollout(at)
            if rollout.stand_at(*add_scaled(beside, ahead, -distance)[:2]):
                if speed is None:
                    rollout.crouch()
                elif speed:
                    rollout.run_up(window.heading, speed)
                begun = len(rollout.ticks)
                rollout.jump(window.heading, leap, tuck=bot.can_duck)
                landed = next((count for count, state in enumerate(rollout.states[begun:], 1) if state.footing), None)
                if landed:  # A player who stops on a thin sill slips back off it.
                    rollout.rewind(begun + landed)
                    rollout.walk_along(window.heading, 2 * self._capsule.radius + CELL, crouch=bot.can_duck)
                yield rollout
        # A low window is passed on the way up, so the player must be down before the jump and still fast.
        for distance, leap in product(_DIVING_STARTS * (bot.can_jump and bot.can_duck), bot.moveset.leaps):
            rollout = self._search.rollout(at)
            if rollout.stand_at(*add_scaled(beside, ahead, -distance)[:2]):
                rollout.run_up(window.heading, bot.speed(False, fast=True))
                rollout.duck_on_the_move(window.heading)
                rollout.jump(window.heading, leap, tuck=True)
                yield rollout


def _open_range(is_open: Callable[[float], bool], inside: float, most: float) -> tuple[float, float]:
    """How far an opening goes each way from a point in it, up to `most`."""
    ends = []
    for sign in (-1, 1):
        known, step = 0.0, most / 8
        while known < most and is_open(inside + sign * (known + step)):
            known += step
        while known < most and (step := step / 2) > _PRECISION / 2:
            known += step * is_open(inside + sign * (known + step))
        ends.append(inside + sign * known)
    return ends[0], ends[1]
