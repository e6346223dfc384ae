"""Plays a plan from a spawn: the quickest way to each key in turn, and on to where it ends."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import dist

import numpy as np

from ...arrays import Array
from ...motion.events import Tick
from ...motion.state import Command
from ...motion.volumes.keys import KEYS
from .goals import GoalSeeker
from .paths import Moves, Paths
from .progression import Errand, Plan, Progression
from .rollout import Rollout, played_out
from .routes import Routes
from .search import Doubts, Search
from .search_node import SearchNode
from .targets import Target

_MOST_DETOURS = 4  # Round moves that a route could not follow.
_BERTH = 0.3  # Kept from a key that is not to be picked up.


class Leg:
    """All the routes from one exact state."""

    def __init__(self, search: Search, moves: Moves, root: int, at: SearchNode, shunned: Collection[int]) -> None:
        self._search, self._moves, self._root, self.at, self._shunned = search, moves, root, at, shunned
        self._plan()

    def to(self, nodes: Collection[int]) -> tuple[int, SearchNode] | None:
        """The nearest of some nodes."""
        for _ in range(_MOST_DETOURS):
            if (node := self.paths.nearest(nodes)) is None:
                break
            if arrival := self._brisk.to(node) or self.routes.to(node):
                return node, arrival
            self._moves.banned.update(self.routes.failed)
            self._plan()
        return None

    def _plan(self) -> None:
        search, starts = self._search, {self._root: self.at}
        self.paths = Paths(search, self._moves, self._root, KEYS.get(self.at.state), self._shunned)
        self._brisk, self.routes = (Routes(search, starts, Doubts(), self.paths, each) for each in (True, False))


class Journeys:
    def __init__(
        self, search: Search, starts: Sequence[SearchNode], goals: GoalSeeker, progression: Progression
    ) -> None:
        self._search, self._graph, self._starts = search, search.graph, starts
        self._goals, self._progression = goals, progression
        self._legs: dict[tuple[int, Plan, frozenset[Target]], Leg | None] = {}

    def with_keys(self, node: int, keys: frozenset[str] = frozenset(), spawn: int | None = None) -> SearchNode | None:
        """From one spawn, or from the first that can."""
        for each in range(len(self._starts)) if spawn is None else [spawn]:
            plan = self._progression.plan(each, [self._graph.region.item(node)], keys)
            if plan is not None and (arrival := self.to(each, plan, node)):
                return arrival
        return None

    def to(self, spawn: int, plan: Plan, node: int, avoids: bool = False) -> SearchNode | None:
        """One that `avoids` keeps clear of the keys and checkpoints that are not in the plan, where there is room."""
        leg = self._leg(spawn, plan, self._others(plan) if avoids else frozenset())
        found = leg and leg.to([node])
        return found[1] if found else None

    def plans_to(
        self, spawn: int, target: Target, needs: frozenset[str] = frozenset(), without: str = ""
    ) -> list[Plan]:
        plans = []
        for keys in dict.fromkeys(touch.keys for touch in self._goals.touches[target]):
            starts = [touch.start for touch in self._goals.touches[target] if touch.keys == keys]
            plans.append(self._progression.plan(spawn, self._graph.region[starts].tolist(), needs | keys, without))
        return [plan for plan in plans if plan is not None]

    def touch(self, spawn: int, plan: Plan, target: Target, avoids: bool = False) -> SearchNode | None:
        leg = self._leg(spawn, plan, self._others(plan) if avoids else frozenset())
        held = KEYS.get(leg.at.state) if leg else frozenset()
        touches = {each.start: each for each in reversed(self._goals.touches[target]) if each.keys <= held}
        while leg and touches and (found := leg.to(touches)):
            start, at = found
            move = touches.pop(start).move
            corner = at.parent if at is not leg.at else at
            if not (move or avoids) and corner and (end := self._goals.run_to(corner, target)):
                return end
            if end := self._goals.go_to(self._lined_up(at, start, move is not None), target, move):
                return end
        return None

    def seconds(self, nodes: Array) -> Array:
        """An estimate from the first spawn, for a player who fetches the keys in one order. NaN where none leads."""
        progression, found = self._progression, np.full(len(nodes), np.inf)
        plans = progression.situations(progression.start(0), progression.keys, respawns=False).values()
        for plan in dict.fromkeys(plans):
            if leg := self._leg(0, plan, frozenset()):
                leg.paths.nearest()
                known = leg.paths.seconds[nodes.clip(max=len(leg.paths.seconds) - 1)]
                found = np.minimum(found, known + leg.at.ticks * self._search.bot.motor.dt)
        return np.where(found < np.inf, found, np.nan).astype(np.float32)

    @cached_property
    def _moves(self) -> Moves:
        return Moves(self._search)

    def _others(self, plan: Plan) -> frozenset[Target]:
        return frozenset(each for each in self._goals.touches if not each.goal) - {each.target for each in plan}

    def _leg(self, spawn: int, plan: Plan, shunned: frozenset[Target]) -> Leg | None:
        """From the end of a plan."""
        if (spawn, plan, shunned) not in self._legs:
            start: tuple[int, SearchNode] | None = self._graph.roots[spawn], self._starts[spawn]
            if plan:
                before = self._leg(spawn, plan[:-1], shunned)
                do = self._fetch if plan[-1].target else partial(self._die, spawn)
                start = do(before, plan[-1]) if before else None
            nodes = [node for target in shunned for node in self._around(target)]
            self._legs[spawn, plan, shunned] = start and Leg(self._search, self._moves, *start, nodes)
        return self._legs[spawn, plan, shunned]

    def _fetch(self, leg: Leg, errand: Errand) -> tuple[int, SearchNode] | None:
        _, target, touch = errand
        assert target and touch
        if not (found := leg.to([touch.start])):
            return None
        rollout = self._lined_up(found[1], touch.start, touch.move is not None)
        if not self._goals.go_to(rollout, target, touch.move):
            return None
        rollout.land(Command(rollout.heading))
        is_back = leg.routes.step_to(rollout, self._graph.position(touch.end), 0.5, rollout.state.crouched)
        return (touch.end, rollout.node()) if is_back else None

    def _die(self, spawn: int, leg: Leg, errand: Errand) -> tuple[int, SearchNode] | None:
        start, move = self._graph.deaths[errand.region]()
        found = leg.to([start])
        if not (found and (end := leg.routes.leap(found[1], start, move, lambda each: bool(each.last.respawn)))):
            return None
        end = played_out(self._search.bot, end)
        rollout = Rollout(self._search.bot, replace(end, last=Tick(end.state)))
        rollout.play(Command())
        rollout.land(Command())
        homes = [
            self._graph.roots[spawn],
            *(each[0].start for target, each in self._goals.touches.items() if target.home and each),
        ]
        home = min(homes, key=lambda each: dist(self._graph.position(each), rollout.state.position))
        return (home, rollout.node()) if leg.routes.step_to(rollout, self._graph.position(home), 0.5, False) else None

    def _lined_up(self, at: SearchNode, node: int, exactly: bool) -> Rollout:
        rollout = Rollout(self._search.bot, at)
        if exactly:
            rollout.stand_at(*self._graph.position(node)[:2])
        return Rollout(self._search.bot, at if rollout.left_the_ground else rollout.node())

    def _around(self, target: Target) -> list[int]:
        field, pickup = self._search.field, target.pickup
        reach, found = field.profile.radius + pickup.reach + _BERTH, []
        for low, high in [(np.array(pickup.position),) * 2, *(body.bounds for body in pickup.bodies)]:
            nodes = field.around((low + high)[0] / 2, (low + high)[1] / 2, (high - low)[:2].max() / 2 + reach)
            feet = field.positions(nodes)
            offsets = np.clip(feet, low - (0, 0, field.profile.standing), high) - feet
            found += nodes[(np.hypot(*offsets.T[:2]) < reach) & (np.abs(offsets[:, 2]) < reach)].tolist()
        return found
