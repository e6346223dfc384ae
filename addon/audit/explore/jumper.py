"""Aims jumps at the ground that walking has not reached."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from math import dist, floor, hypot, inf, pi
from typing import Any

import numpy as np

from ...arrays import Array
from ...motion.abilities.ability import Reach
from ...motion.abilities.moveset import Leap
from ...motion.events import HitCeiling
from ...motion.motor.placing import push_out
from ...vectors import UP, Vec3, add_scaled, bearing, scaled, subtract
from .bot import CAREFUL, Rollout
from .graph import CELL, SearchNode, cell_of
from .search import Search, Work
from .targets import BLOCK, Block, TargetSampler

_LONGEST_JUMP = 24.0
_LAUNCHES_AT_A_TIME = 2
_MOST_LAUNCHES = 6  # For one target.
_MOST_SIGHT_LINES = 10
_MOST_CANDIDATES = 500


@dataclass(slots=True)
class Target:
    point: Vec3
    is_crest: bool = False  # The top of a wall, which may be too thin to stand on but can be cleared.
    tuck: bool = False  # Only a crouched player fits.
    is_placed: bool = False  # Whether `point` has been moved to where the capsule fits.
    launches: int = 0
    hidden_from: dict[int, float] = field(default_factory=dict)  # By side, the nearest launch with no clear line.


class Jumper:
    def __init__(self, search: Search) -> None:
        self._search, self._bot, self._graph = search, search.bot, search.graph
        self._motor = search.bot.motor
        self._sampler = TargetSampler(self._motor)
        self.range = min(_LONGEST_JUMP, self._bot.reach.distance(-4.0))
        self._places: dict[Block, list[int]] = {}
        self._targets: dict[Block, list[Target]] = {}
        self._considered: dict[Block, int] = {}  # Places before this one have had their turn at the block.
        self._waiting: set[Block] = set()
        search.on_new_place.append(self._note)

    def forget_waiting(self) -> None:
        self._waiting.clear()

    def places_near(self, low: Any, high: Any) -> Iterator[int]:
        """At least those within a jump of a rectangle."""
        return (place for block in self._blocks_near(low, high) for place in self._places.get(block, ()))

    def rows(self, places: list[int]) -> Array:
        """X, Y, Z and the place's number."""
        return np.array([(*self._graph.position(place), place) for place in places]).reshape(-1, 4)

    def in_range(self, rows: Array, point: Vec3, reach: Reach | None = None) -> Array:
        """The rows from which a jump might carry to a point, nearest first."""
        reach = reach or self._bot.reach
        rise = point[2] - rows[:, 2] - reach.ledge_catch - 0.02
        across = np.hypot(rows[:, 0] - point[0], rows[:, 1] - point[1])
        chosen = np.flatnonzero(across <= reach.distances(rise) + 2 * self._bot.settings.capsule_radius + CELL / 2)
        # Height counts against a launch, since the long way down is seldom clear.
        return np.asarray(rows[chosen[np.argsort((across + 0.5 * np.abs(rise))[chosen], kind="stable")]])

    def launches(self, rows: Array, target: Target) -> Iterator[SearchNode]:
        """Of rows that are in range, the first from each side and distance that has a clear line to the target."""
        if not len(rows):
            return
        x, y, z = target.point
        dx, dy = rows[:, 0] - x, rows[:, 1] - y
        sector = np.round(np.arctan2(dy, dx) / (pi / 3)) % 6
        groups = sector + 6 * (np.hypot(dx, dy) > 1.5) + 12 * (rows[:, 2] > z + self._bot.reach.lowest_height)
        for index in np.sort(np.unique(groups, return_index=True)[1])[:_MOST_SIGHT_LINES].tolist():
            group, distance = int(groups[index]), dist(rows[index, :3].tolist(), target.point)
            if distance > target.hidden_from.get(group, inf) - CELL / 2:
                continue
            origin = self._graph.places[int(rows[index, 3])]
            if origin.state.footing and self._in_sight(origin, target):
                yield origin
            else:
                target.hidden_from[group] = distance

    def attempts(self, origin: SearchNode, target: Target) -> Iterator[Rollout]:
        """The ways of jumping that suit the distance, one after another, with each leap that could carry so far."""
        leaps = self._bot.moveset.leaps
        for leap in leaps:
            if len(leaps) == 1 or len(self.in_range(self.rows([origin.place]), target.point, leap.reach)):
                yield from self._attempts_with(leap, origin, target)

    def _attempts_with(self, leap: Leap, origin: SearchNode, target: Target) -> Iterator[Rollout]:
        bot, (x, y, z), start = self._bot, target.point, origin.state.position
        across, rise, heading = hypot(x - start[0], y - start[1]), z - start[2], bearing(x - start[0], y - start[1])
        if target.is_crest and across > 0.01:
            x, y = x + (x - start[0]) * 2 * CELL / across, y + (y - start[1]) * 2 * CELL / across
        if across < 2 * CELL and abs(rise) <= self._motor.ground.limit:
            rollout = self._search.rollout(origin)
            rollout.walk_to(x, y, CAREFUL, target.tuck)
            yield rollout
            return
        seconds, top = leap.reach.air_time(rise), bot.speed(target.tuck, fast=True)
        from_rest = min(bot.settings.air_acceleration * seconds**2 / 2, top * seconds * 0.7)
        rollout = self._search.rollout(origin)
        if across < 0.8 * from_rest:
            rollout.stop()
            rollout.jump_to((x, y, z), leap, target.tuck)
            yield rollout
            if rise > 0 and any(tick.find(HitCeiling) for tick in rollout.ticks):
                rollout = self._search.rollout(origin)
                rollout.stop()
                rollout.jump_to((x, y, z), leap, target.tuck, wait=True)
                yield rollout
                if target.tuck and rise <= leap.reach.crouched_height + leap.reach.ledge_catch:
                    # There is no time to crouch in the air.
                    rollout = self._search.rollout(origin)
                    rollout.crouch()
                    rollout.jump_to((x, y, z), leap, tuck=True)
                    yield rollout
        else:
            speed = min(bot.speed(False, fast=True), max(0.5, 1.1 * across / max(seconds, 0.1)))
            rollout.run_up(heading, speed, overrun=2 * CELL if speed == bot.speed(False, fast=True) else 0.0)
            rollout.jump_to((x, y, z), leap, target.tuck)
            yield rollout

    def _note(self, node: SearchNode) -> None:
        x, y, _ = node.state.position
        self._places.setdefault((floor(x / BLOCK), floor(y / BLOCK)), []).append(node.place)
        for block in self._blocks_near((x, y), (x, y)):
            if block not in self._waiting:
                self._waiting.add(block)
                self._search.schedule(node, self._jump_into(block), jumps=True)

    def _blocks_near(self, low: Any, high: Any) -> Iterator[Block]:
        columns, rows = (
            range(floor((low[axis] - self.range) / BLOCK), floor((high[axis] + self.range) / BLOCK) + 1)
            for axis in (0, 1)
        )
        return product(columns, rows)

    def _jump_into(self, block: Block) -> Work:
        self._waiting.discard(block)
        first, self._considered[block] = self._considered.get(block, 0), len(self._graph.places)
        if block not in self._targets:
            samples = self._sampler.samples(block).tolist()
            self._targets[block] = [Target((x, y, z), bool(crest)) for x, y, z, crest in samples]
        targets = self._targets[block] = [each for each in self._targets[block] if self._is_wanted(each)]
        if not targets:
            return
        low = np.array(block) * BLOCK
        rows = self.rows([place for place in self.places_near(low, low + BLOCK) if place >= first])
        highest = rows[:, 2].max(initial=-inf) + self._bot.reach.height + self._bot.reach.ledge_catch + CELL
        for target in targets:
            if target.point[2] <= highest and self._is_wanted(target) and self._place(target):
                yield from self._jump_at(target, self.in_range(rows, target.point)[:_MOST_CANDIDATES])
            yield

    def _jump_at(self, target: Target, rows: Array) -> Work:
        for origin in islice(self.launches(rows, target), _LAUNCHES_AT_A_TIME):
            target.launches += 1
            for rollout in self.attempts(origin, target):
                self._search.record(rollout)
                if target.is_crest and _cleared(rollout, target.point):
                    target.launches = _MOST_LAUNCHES
                yield
                if not self._is_wanted(target):
                    return

    def _is_wanted(self, target: Target) -> bool:
        if target.launches >= _MOST_LAUNCHES:
            return False
        graph, z = self._graph, target.point[2]
        within = max(self._motor.ground.limit, 0.3)
        return not any(abs(graph.position(place)[2] - z) <= within for place in graph.in_cell(cell_of(target.point)))

    def _place(self, target: Target) -> bool:
        """Moves a target to where the capsule would rest on it. False if there is no such room, or it is known."""
        if not target.is_placed:
            target.is_placed, target.launches = True, _MOST_LAUNCHES
            capsule, settings, height = self._motor.capsule, self._bot.settings, self._bot.reach.lowest_height
            free = push_out(capsule, settings, add_scaled(target.point, UP, capsule.radius / 2), height)
            if free is None or hypot(free[0] - target.point[0], free[1] - target.point[1]) > capsule.radius:
                return False
            rest, _, hit = capsule.sweep(free, height, (0.0, 0.0, -1.5 * capsule.radius))
            if hit is None or abs(rest[2] - target.point[2]) > 1.5 * capsule.radius:
                return False
            on_back_face = hit.on_face and hit.triangle.normal[2] < -0.1  # A lip is open to the outside.
            if on_back_face and (lid := capsule.ray(free, UP, _LONGEST_JUMP)) and lid.triangle.normal[2] > 0:
                return False  # The inside of a solid's underside.
            if self._motor.ground.find(rest, height, hit, rest[2], standing=False):
                target.is_crest = False
            elif not target.is_crest or hit.normal[2] < 0.9:
                return False
            target.point, target.launches = rest, 0
            target.tuck = capsule.sweep(rest, height, (0.0, 0.0, settings.standing_height - height))[1] < 1
        return self._is_wanted(target)

    def _in_sight(self, origin: SearchNode, target: Target) -> bool:
        """Whether a line from somewhere in a jump's rise reaches the player's middle at the target."""
        capsule, bot, start = self._motor.capsule, self._bot, origin.state.position
        half = bot.reach.lowest_height / 2
        feet, end = add_scaled(start, UP, half), add_scaled(target.point, UP, half)
        ceiling = capsule.ray(feet, UP, bot.reach.height + half)
        highest = ceiling.distance - half if ceiling else bot.reach.height
        needed = end[2] - feet[2] - bot.reach.ledge_catch
        if needed > highest + 0.05:
            return False
        for lift in dict.fromkeys((highest, min(highest, max(0.0, needed + bot.reach.ledge_catch)))):
            eye = add_scaled(feet, UP, lift)
            line = subtract(end, eye)
            length = hypot(*line)
            # From the target's end, where most lines are soon stopped.
            if length < 1e-6 or not capsule.ray(end, scaled(line, -1 / length), length):
                return True
        return False


def _cleared(rollout: Rollout, point: Vec3) -> bool:
    x, y, z = point
    return any(
        state.position[2] > z - 0.1 and hypot(state.position[0] - x, state.position[1] - y) < CELL / 2
        for state in rollout.states
    )
