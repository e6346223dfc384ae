"""Tries to get out of every place from which no way back is known."""

from collections.abc import Collection, Iterator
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
from .search import Search, one_in_each_cell

_AIMED_FROM_ONE_WAY = 4  # Leaps. A place that the player can die or win from is no trap, so less is at stake.
_AIMED_FROM_TRAP = 40
_MOST_BLIND_STARTS = 8
_HEADINGS = 6


class Escapes:
    def __init__(self, search: Search, probes: Probes, leaps: Leaps) -> None:
        self._search, self._graph, self._probes, self._leaps = search, search.graph, probes, leaps
        self.exhausted: set[frozenset[int]] = set()  # Dead ends from which everything has been tried.

    def untried(self) -> list[frozenset[int]]:
        return [group for group in self._graph.dead_ends() if group not in self.exhausted]

    def traps(self, safe: Collection[int]) -> list[Array]:
        """The nodes of each. `safe` holds the regions in which a goal is reached."""
        groups = (group for group in self._graph.dead_ends() if group in self.exhausted and self._is_trap(group, safe))
        return [self._nodes_of(group) for group in groups]

    def escape(self, group: frozenset[int], safe: Collection[int]) -> Work:
        graph, nodes = self._graph, self._nodes_of(group)

        def is_shut() -> bool:
            return all(graph.exits[region] <= group for region in group)

        if not self._probes.escape(nodes, group):
            yield from self._leaps.escape(
                nodes, group, _AIMED_FROM_TRAP if self._is_trap(group, safe) else _AIMED_FROM_ONE_WAY
            )
        for start, move in self._blind_moves(nodes):
            if not (is_shut() and self._is_trap(group, safe)):
                break
            self._search.attempt(start, move)
            yield
        if is_shut():
            self.exhausted.add(group)

    def _is_trap(self, group: frozenset[int], safe: Collection[int]) -> bool:
        return group.isdisjoint(safe) and group.isdisjoint(self._graph.fatal)

    def _nodes_of(self, group: frozenset[int]) -> Array:
        nodes = self._graph.nodes()
        return np.asarray(nodes[np.isin(self._graph.region[nodes], list(group))])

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
