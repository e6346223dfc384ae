"""What the player can get to with which keys, worked out on the graph's regions and not in the level.

More keys never shut a way, so a situation is passed over once another leads to it with at least its keys. Ten keys that
can be fetched in any order then cost ten situations and not a thousand.
"""

import heapq
from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from ..nearness import spread
from .graph import Graph
from .targets import Target, Touch

Keys = frozenset[str]


class Situation(NamedTuple):
    region: int
    keys: Keys
    home: int  # The region in which the player respawns.


class Errand(NamedTuple):
    """Something to do on the way: a key or a checkpoint to touch, or else a respawn from `region`."""

    region: int
    target: Target | None = None
    touch: Touch | None = None


Plan = tuple[Errand, ...]


class Progression:
    def __init__(self, graph: Graph, touches: dict[Target, list[Touch]]) -> None:
        self._graph, self._touches = graph, touches
        self.keys: Keys = frozenset(each.key for each in touches if each.key)
        self.homes: dict[Target, int] = {}  # For the checkpoints whose own place has been reached.
        self._version: object = None
        self._onward: dict[int, set[int]] = {}
        self._searches: dict[tuple[Situation, Keys, bool, bool], dict[Situation, Plan]] = {}

    def start(self, spawn: int) -> Situation:
        region = self._graph.region.item(self._graph.roots[spawn])
        return Situation(region, frozenset(), region)

    def can_bring(self, keys: Keys, region: int) -> bool:
        spawns = range(len(self._graph.roots))
        return any(self._arrival(self.start(spawn), {region}, self.keys, keys, True) for spawn in spawns)

    def regions_from(self, start: Situation) -> set[int]:
        return set().union(*(self.onward(each.region) for each in self.situations(start, self.keys, with_homes=True)))

    def plan(self, spawn: int, regions: Collection[int], needs: Keys = frozenset(), without: str = "") -> Plan | None:
        """To any of some regions with some keys in hand, by way of no more keys than it takes."""
        start, allowed = self.start(spawn), self.keys - {without}
        for respawns in (False, True):
            if self._arrival(start, regions, allowed, needs, respawns):
                found = self._arrival(
                    start, regions, self._fewest(start, regions, allowed, needs, respawns), needs, respawns
                )
                return found and found[1]
        return None

    def worst_arrivals(self, spawn: int, regions: Collection[int]) -> Iterator[tuple[Situation, Plan]]:
        """In some regions, with as few keys as can be, and with each checkpoint that can be the last."""
        start, none, seen = self.start(spawn), frozenset[str](), set()
        for first in ("", *sorted(self.keys)):
            if not self._arrival(start, regions, self.keys - {first}, none, True):
                continue
            allowed = self._fewest(start, regions, self.keys - {first}, none, True)
            if allowed not in seen:
                seen.add(allowed)
                for situation, plan in self.situations(start, allowed, with_homes=True).items():
                    if not self.onward(situation.region).isdisjoint(regions):
                        yield situation._replace(region=min(regions)), plan

    def onward(self, region: int) -> set[int]:
        """All that it leads to with no key, and itself."""
        self._forget_if_stale()
        if region not in self._onward:
            self._onward[region] = spread([region], lambda each: self._graph.exits.get(each, ()))
        return self._onward[region]

    def situations(
        self, start: Situation, allowed: Keys, respawns: bool = True, with_homes: bool = False
    ) -> dict[Situation, Plan]:
        """Those that follow from one, if only the allowed keys are picked up."""
        self._forget_if_stale()
        question = start, allowed, respawns, with_homes
        if question not in self._searches:
            found: dict[Situation, Plan] = {}
            numbers = count()
            waiting: list[tuple[int, int, int, Situation, Plan]] = [(0, 0, 0, start, ())]
            while waiting:
                *_, at, plan = heapq.heappop(waiting)
                if any(
                    each.home == at.home and each.keys >= at.keys and at.region in self.onward(each.region)
                    for each in found
                ):
                    continue
                found[at] = plan
                for after, errand in self._next(at, allowed, respawns, with_homes):
                    longer = (*plan, errand) if errand else plan
                    heapq.heappush(waiting, (-len(after.keys), len(longer), next(numbers), after, longer))
            self._searches[question] = found
        return self._searches[question]

    def _next(
        self, at: Situation, allowed: Keys, respawns: bool, with_homes: bool
    ) -> Iterator[tuple[Situation, Errand | None]]:
        graph, onward = self._graph, self.onward(at.region)
        for start, end, keys in sorted(graph.locked, key=lambda each: each[:2]):
            if start in onward and keys <= at.keys:
                yield at._replace(region=end), None
        for target, touches in self._touches.items():
            if target.key in allowed - at.keys or (with_homes and target.home):
                for touch in touches:
                    start, end = graph.region.item(touch.start), graph.region.item(touch.end)
                    if start in onward and touch.keys <= at.keys:
                        home = at.home if target.key else self.homes.get(target, end)
                        yield Situation(end, at.keys | ({target.key} - {""}), home), Errand(start, target, touch)
        if respawns and (fatal := onward & graph.fatal):
            yield at._replace(region=at.home), Errand(at.region if at.region in fatal else min(fatal))

    def _arrival(
        self, start: Situation, regions: Collection[int], allowed: Keys, needs: Keys, respawns: bool
    ) -> tuple[Situation, Plan] | None:
        for each, plan in self.situations(start, allowed, respawns).items():
            if needs <= each.keys and not self.onward(each.region).isdisjoint(regions):
                return each, plan
        return None

    def _fewest(self, start: Situation, regions: Collection[int], allowed: Keys, needs: Keys, respawns: bool) -> Keys:
        if self._arrival(start, regions, needs, needs, respawns):
            return needs
        for key in sorted(allowed - needs):
            if self._arrival(start, regions, allowed - {key}, needs, respawns):
                allowed -= {key}
        return allowed

    def _forget_if_stale(self) -> None:
        graph = self._graph
        version = (
            graph.ways,
            len(graph.locked),
            len(graph.fatal),
            sum(map(len, self._touches.values())),
            len(self.homes),
        )
        if version != self._version:
            self._version, self._onward, self._searches = version, {}, {}
