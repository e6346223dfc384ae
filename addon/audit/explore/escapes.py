"""Tries to get out of every place from which no way back is known."""

from collections.abc import Collection, Generator, Iterator
from itertools import chain, islice
from math import ceil, floor, inf

import numpy as np

from .bot import Rollout
from .graph import CELL
from .jumper import Jumper, Target
from .search import Search, Work

_AIMED_FROM_ONE_WAY = 12  # Jumps. A place that the player can die or win from is no trap, so less is at stake.
_AIMED_FROM_TRAP = 150
_MOST_BLIND_STARTS = 16
_HEADINGS = 12


class Escapes:
    def __init__(self, search: Search, jumper: Jumper) -> None:
        self._search, self._graph, self._jumper = search, search.graph, jumper
        self._aimed: set[int] = set()
        self._exhausted: set[int] = set()  # Places from which everything has been tried.

    def work(self, safe: Collection[int]) -> Work:
        """`safe` holds the places in which a goal is reached, and may grow meanwhile."""
        busy = True
        while busy:
            busy = False
            for group in self._graph.dead_ends():
                if any(self._search.unfinished[place] for place in group):
                    continue
                is_trap = not any(place in safe or place in self._graph.fatal for place in group)
                tried = self._exhausted if is_trap else self._aimed
                if fresh := [place for place in group if place not in tried]:
                    busy = True
                    if not (yield from self._escape(set(group), fresh, is_trap)):
                        tried.update(fresh)
                    yield from self._search.work()

    def traps(self, safe: Collection[int]) -> list[list[int]]:
        """The dead ends that were checked to the last."""
        search = self._search
        return [
            group for group in self._graph.dead_ends()
            if self._exhausted.issuperset(group)
            and not any(place in safe or place in self._graph.fatal or search.unfinished[place] for place in group)
        ]  # fmt: skip

    def _escape(self, group: set[int], starts: list[int], is_trap: bool) -> Generator[None, None, bool]:
        known = len(self._graph.places)
        aimed = self._aimed_jumps(group, starts, _AIMED_FROM_TRAP if is_trap else _AIMED_FROM_ONE_WAY)
        for rollout in chain(aimed, self._blind_moves(starts) if is_trap else ()):
            end = self._search.record(rollout) if rollout else None
            yield
            if end and (is_trap if end.last.respawn else end.place < known and end.place not in group):
                return True
        return False

    def _aimed_jumps(self, group: set[int], starts: list[int], most: int) -> Iterator[Rollout | None]:
        """At the nearest known places outside. None is a pause."""
        graph, jumper = self._graph, self._jumper
        rows = jumper.rows(starts)
        low, high = rows[:, :3].min(axis=0), rows[:, :3].max(axis=0)
        outside = jumper.rows([place for place in jumper.places_near(low, high) if place not in group])
        ranked = {}
        for x, y, z, place in outside.tolist():
            key = floor(x / (2 * CELL)), floor(y / (2 * CELL)), round(z / CELL)
            if key not in ranked:
                possible = jumper.in_range(rows, (x, y, z))
                ranked[key] = (float(np.linalg.norm(possible[0, :3] - (x, y, z))) if len(possible) else inf, int(place))
                yield None
        for distance, place in sorted(ranked.values())[: 10 * most]:
            if distance == inf or most <= 0:
                return
            state = graph.places[place].state
            target = Target(state.position, tuck=state.crouched)
            for origin in islice(jumper.launches(jumper.in_range(rows, target.point), target), 2):
                most -= 1
                yield from jumper.attempts(origin, target)
            yield None

    def _blind_moves(self, starts: list[int]) -> Iterator[Rollout]:
        """Every kind of move in every direction, from the highest places and from others spread over the rest."""
        search, bot = self._search, self._search.bot
        highest = sorted(starts, key=lambda place: -self._graph.position(place)[2])[: _MOST_BLIND_STARTS // 4]
        spread = starts[:: ceil(len(starts) / (_MOST_BLIND_STARTS - len(highest)))]
        for number, place in enumerate(dict.fromkeys(highest + spread)):
            origin = self._graph.places[place]
            for turn in range(_HEADINGS):
                heading = round((turn + number * 0.382) * 360 / _HEADINGS % 360, 1)
                rollout = search.rollout(origin)
                rollout.walk_along(heading, 2 * CELL, crouch=bot.can_duck and (turn + number) % 2 == 1)
                yield rollout
                for leap in bot.moveset.leaps:
                    rollout = search.rollout(origin)
                    if (turn + number) % 2:
                        rollout.run_up(heading, bot.speed(False, fast=True))
                    rollout.jump(heading, leap, fast=True, tuck=bot.can_duck and turn % 3 == 2)
                    yield rollout
