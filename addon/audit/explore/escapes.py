"""Tries to get out of every place from which no way back is known."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from ...arrays import Array
from ...vectors import to_world
from ..field import nodes as n
from ..nearness import CELL
from .graph import Work
from .leaps import Leaps
from .moves import Move, Style
from .probes import Probes
from .rides import Rides
from .search import Search, one_in_each_cell
from .stakes import Stakes

_AIMED_FROM_ONE_WAY = 4  # Leaps. A place that the player can die or win from is no trap, so less is at stake.
_AIMED_FROM_TRAP = 40
_MOST_BLIND_STARTS = 8
_HEADINGS = 6


class Escapes:
    def __init__(self, search: Search, probes: Probes, leaps: Leaps, rides: Rides, stakes: Stakes) -> None:
        self._rides, self._stakes = rides, stakes
        self._search, self._graph, self._probes, self._leaps = search, search.graph, probes, leaps
        self.exhausted: dict[frozenset[int], bool] = {}  # Dead ends that were tried, and whether with everything.

    def untried(self) -> list[frozenset[int]]:
        tried, ends = self.exhausted, self._graph.dead_ends()
        return [group for group in ends if group not in tried or (not tried[group] and self._stakes.are_high(group))]

    def shut(self) -> list[frozenset[int]]:
        """The dead ends from which everything has been tried."""
        return [group for group in self._graph.dead_ends() if self.exhausted.get(group)]

    def escape(self, group: frozenset[int]) -> Work:
        graph, nodes, is_thorough = self._graph, self._graph.nodes_of(group), self._stakes.are_high(group)

        def is_shut() -> bool:
            return all(graph.exits[region] <= group for region in group)

        if not self._probes.escape(nodes, group):
            yield from self._leaps.escape(nodes, group, _AIMED_FROM_TRAP if is_thorough else _AIMED_FROM_ONE_WAY)
        yield from self._rides.escape(group)
        for start, move in self._blind_moves(nodes) if is_thorough else ():
            if not (is_shut() and self._stakes.are_high(group)):
                break
            self._search.attempt(start, move)
            yield
        if is_shut():
            self.exhausted[group] = is_thorough

    def _blind_moves(self, nodes: Array) -> Iterator[tuple[int, Move]]:
        """Every kind of move in every direction, from the highest places and from others spread over the rest."""
        bot, field = self._search.bot, self._search.field
        nodes = nodes[one_in_each_cell(field.positions(nodes))]
        rim = nodes[field.is_rim(nodes)] if not field.has(nodes, n.PLAIN).all() else nodes
        highest = nodes[np.argsort(-field.feet[nodes], kind="stable")[: _MOST_BLIND_STARTS // 4]].tolist()
        spread = rim[:: max(1, ceil(len(rim) / (_MOST_BLIND_STARTS - len(highest))))].tolist()
        for number, start in enumerate(dict.fromkeys(highest + spread)):
            x, y, z = self._graph.position(start)
            for turn in range(_HEADINGS):
                dx, dy = to_world(0.0, 2 * CELL, (turn + number * 0.382) * 360 / _HEADINGS)
                target, is_odd = (x + dx, y + dy, z), (turn + number) % 2
                yield start, Move(Style.WANDER, target, crouch=bot.can_duck and bool(is_odd))
                for leap in range(len(bot.moveset.leaps)):
                    yield start, Move(Style.BLIND_JUMP, target, None, bot.can_duck and turn % 3 == 2, leap, is_odd)
