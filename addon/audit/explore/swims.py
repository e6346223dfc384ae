"""Into the water, under it and out of it. Along its surface the flood spreads as it does over ground."""

from collections import Counter

import numpy as np

from ...arrays import Array
from ...vectors import bearing, to_world
from ..field import nodes as n
from ..nearness import CELL
from .graph import Work
from .moves import Move, Style
from .search import Search, key_of, one_in_each_cell

_AXES = np.arange(0, 8, 2)
_ROOM = 0.1  # Heights that two columns must share for a swim between them to be taken on trust.
_ONTO = 0.7  # How far past a bank's edge a swimmer aims.
_MOST_TRIES = 6  # From one region to another that is already reached.
_DIVE_SPACING = 2.0


class Swims:
    def __init__(self, search: Search) -> None:
        self._search, self._field, self._graph = search, search.field, search.graph
        self._tries: Counter[object] = Counter()

    def explore(self, nodes: Array) -> Work:
        field, graph = self._field, self._graph
        if not field.geometry.volumes.waters:
            return
        starts, ends = self._pairs(nodes[field.has(nodes, n.WET) | field.is_rim(nodes)])
        low = np.maximum(field.bed[starts], field.bed[ends])
        high = np.minimum(field.feet[starts], field.feet[ends])
        is_clear = field.has(starts, n.WET) & field.has(ends, n.WET) & (high - low >= _ROOM)
        is_clear &= ~field.has(starts, n.SLIM) & ~field.has(ends, n.SLIM)
        depths = high - np.minimum((high - low) / 2, 0.3)
        for start, end, z, clear in zip(*(each.tolist() for each in (starts, ends, depths, is_clear)), strict=True):
            if graph.reached[end] and self._is_known(start, end):
                continue
            origin, target = graph.position(start), field.position(end)
            move = Move(Style.SWIM, (*target[:2], z), (*origin[:2], z))
            if abs(origin[2] - target[2]) < field.profile.spacing:  # The swimmer slides along the ceiling.
                move = Move(Style.WALK, target)
            if clear and move.target not in self._search.doubted:
                self._search.unplayed.add(move)
                graph.enter(end, start, move, both_ways=True)
            elif self._may_try(start, end):
                self._search.attempt(start, self._played(start, end, move))
            else:
                continue
            yield from graph.flood()
        sinks = nodes[field.has(nodes, n.SINK)]
        for node in sinks[one_in_each_cell(field.positions(sinks), _DIVE_SPACING)].tolist():
            x, y, _ = graph.position(node)
            if self._first_try("dive", key_of((x, y, 0), _DIVE_SPACING)):
                self._search.attempt(node, Move(Style.SWIM, (x, y, field.bed.item(node) - 1)))
                yield

    def _pairs(self, nodes: Array) -> tuple[Array, Array]:
        """Neighbours of which one or both are wet, and which a swimmer might get between."""
        field, graph = self._field, self._graph
        starts, ends, _ = field.neighbours(nodes[~field.has(nodes, n.OPEN)], _AXES)
        kept = (field.has(starts, n.WET) | field.has(ends, n.WET)) & field.has(ends, n.STANDABLE)
        kept &= field.has(ends, n.FITS) & (field.flags[ends] & (n.SLIM | n.TIGHT) != n.SLIM)
        kept &= ~graph.reached[ends] | (graph.region[ends] != graph.region[starts])
        starts, ends = starts[kept], ends[kept]
        bank = field.profile.floating + self._search.bot.settings.water_exit_height
        beds = field.bed
        kept = (field.top[ends] > beds[starts]) & (field.top[starts] > beds[ends])
        kept &= np.where(field.has(ends, n.WET), beds[ends], field.level[ends]) <= field.feet[starts] + bank + 0.01
        kept &= field.has(starts, n.WET) | (field.feet[ends] > field.feet[starts] - 1)  # The rest are drops.
        return starts[kept], ends[kept]

    def _is_known(self, start: int, end: int) -> bool:
        own, other = self._graph.region[[start, end]].tolist()
        return bool(own == other or other in self._graph.exits[own])

    def _may_try(self, start: int, end: int) -> bool:
        graph = self._graph
        is_new, regions = not graph.reached[end], tuple(graph.region[[start, end]].tolist())
        if (
            is_new
            and not (self._field.is_solid(end) or self._field.has(end, n.WET))
            and self._search.is_beside_reached(end)
        ):
            # A bank's lip. What counts is whether the way out onto the ground behind it is known.
            others = self._field.around(*self._field.position(end)[:2], self._field.profile.spacing)
            others = others[graph.reached[others]]
            behind = others.item(np.abs(self._field.level[others] - self._field.level[end]).argmin())
            return not self._is_known(start, behind) and self._may_try(start, behind)
        if not self._first_try(regions[0], key_of(self._field.position(end), 2 * CELL)):
            return False
        self._tries[regions] += not is_new
        return is_new or self._tries[regions] <= _MOST_TRIES

    def _first_try(self, *key: object) -> bool:
        self._tries[key] += 1
        return self._tries[key] == 1

    def _played(self, start: int, end: int, swim: Move) -> Move:
        field, (x, y, z), (to_x, to_y, to_z) = self._field, self._graph.position(start), self._field.position(end)
        dx, dy = to_world(0.0, _ONTO, bearing(to_x - x, to_y - y))
        if field.has(start, n.WET) and to_z < z - field.profile.spacing and not field.has(end, n.LOW):
            depth = swim.target[2] if field.has(end, n.WET) else to_z + _ROOM
            return Move(Style.SWIM, (to_x + dx, to_y + dy, depth), (x, y, depth))
        return Move(Style.WANDER, (to_x + dx, to_y + dy, to_z), crouch=bool(field.has(end, n.LOW)))
