"""Walks past the rim of the plain ground: up and down steps, through narrow gaps, and along ledges."""

from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...vectors import Vec3, bearing
from ..bulk import are_among, distinct, first_of_their_kind
from ..field import nodes as n
from ..field.nodes import DIRECTIONS, step_between
from ..nearness import CELL
from .graph import Work
from .moves import Move, Style
from .search import Search, key_of, one_in_each_cell

_TRIES = 3  # In each cell.
_UNLIKELY = 10.0
_LEAST_TRIED = 0.45  # Higher steps than the player's own are tried too, to find the stairs that they cannot climb.


class Stop(NamedTuple):
    """Where a walk was stopped."""

    start: int
    target: int
    position: Vec3
    heading: float  # Facing the obstacle.
    crouch: bool
    is_squeeze: bool  # The way looked narrow.


class Probes:
    """A node that is no part of any plain ground is passed over: only the one beyond it is tried."""

    def __init__(self, search: Search) -> None:
        self._search, self._field, self._graph = search, search.field, search.graph
        self._limit = search.bot.motor.ground.limit
        self._tried: set[tuple[int, int, bool]] = set()
        self.stops: list[Stop] = []
        self._by_low: list[Array] = []  # The nodes from which a walk leads under a low ceiling.

    def explore_crouched(self) -> Work:
        """Goes back to where a standing player could not go on."""
        yield from self.explore(distinct(np.concatenate([np.zeros(0, int), *self._by_low])))

    def explore(self, nodes: Array) -> Work:
        field, graph = self._field, self._graph
        if not len(nodes := nodes[field.is_rim(nodes) & ~field.has(nodes, n.WET)]):
            return
        paths = self._paths(nodes)
        (new,) = (~graph.reached[paths[2]]).nonzero()
        starts, vias, ends, is_likely = (each[new] for each in paths)
        if not len(ends):
            return
        if not graph.may_crouch:
            self._by_low.append(starts[field.has(ends, n.LOW) | field.has(np.where(vias < 0, starts, vias), n.LOW)])
        is_solid = field.is_solid(ends)
        wanted = is_solid | ((vias >= 0) & ~are_among(ends, ends[vias < 0]))
        marginal = np.flatnonzero(wanted & ~is_solid)
        wanted[marginal] = ~self._search.beside_reached(ends[marginal])
        (kept,) = wanted.nonzero()
        if len(kept):
            yield from self._try(*(each[kept] for each in (starts, vias, ends, is_likely, is_solid)))

    def _try(self, starts: Array, vias: Array, ends: Array, is_likely: Array, is_solid: Array) -> Work:
        field, graph, wanted = self._field, self._graph, np.ones(len(ends), bool)
        marginal = np.flatnonzero(field.has(ends, n.SLIM | n.STEEP) & ~field.has(ends, n.TIGHT))
        dead_ends = marginal[~self._lead_on(ends[marginal])]
        # These would fail, or gain nothing. They are only noted, in case they shut off an area.
        is_likely &= is_solid | (
            field.level[ends] - field.level[starts] < np.where(vias < 0, 1.5, 3) * self._limit + field.profile.roll
        )
        is_noted = (~is_likely & ~is_solid) | (field.has(ends, n.LOW) & (not graph.may_crouch))
        is_noted[dead_ends] = True
        wanted[dead_ends] &= field.has(ends[dead_ends], n.STEEP)
        if len(unlikely := (wanted & ~is_likely & ~is_noted).nonzero()[0]):
            is_noted[np.delete(unlikely, one_in_each_cell(field.positions(ends[unlikely]), 2 * CELL))] = True
        for _ in range(_TRIES):
            chosen = np.flatnonzero(wanted)[one_in_each_cell(field.positions(ends[wanted]))]
            chosen = chosen[(~is_solid[chosen]).argsort(kind="stable")]
            rows = (each[chosen].tolist() for each in (starts, vias, ends, is_noted, is_solid))
            for start, via, end, is_only_noted, leads_on in zip(*rows, strict=True):
                if graph.reached.item(end):
                    continue
                if is_only_noted or (via < 0 and self._is_too_high(start, end)):
                    self._stop(start, via, end, graph.position(start), None)
                    continue
                if self._walk(start, via, end) and leads_on:
                    yield from graph.flood()
                yield
            # A step may be refused from one side and not from another.
            wanted[chosen] = False
            wanted &= is_likely & ~is_noted & ~graph.reached[ends]
            if not wanted.any():
                return
            wanted[wanted] = ~self._search.beside_reached(ends[wanted]) | is_solid[wanted]

    def escape(self, nodes: Array, regions: frozenset[int]) -> bool:
        """Tries to walk from some regions to any other that has been reached."""
        graph = self._graph
        starts, vias, ends, is_likely = self._paths(nodes, through_reached=True)
        chosen = np.flatnonzero(
            is_likely & graph.reached[ends] & ~are_among(graph.region[ends], np.array(list(regions)))
        )
        chosen = chosen[one_in_each_cell(self._field.positions(ends[chosen]))][:_TRIES]
        return any(self._walk(starts.item(index), vias.item(index), ends.item(index)) for index in chosen.tolist())

    def _lead_on(self, nodes: Array, hops: int = 2) -> Array:
        """Whether each leads to a place that is not next to any reached node, nor only the foot of a wall."""
        if not len(nodes):
            return np.zeros(0, bool)
        field = self._field
        starts, ends, costs = self._steps(distinct(nodes))
        kept = (costs < _UNLIKELY) & ~self._graph.reached[ends] & field.has(ends, n.STANDABLE)
        kept[kept] = ~self._search.beside_reached(ends[kept])
        by_a_wall = kept & (field.flags[ends] & (n.SLIM | n.TIGHT) == n.SLIM)
        kept[by_a_wall] = hops > 1 and self._lead_on(ends[by_a_wall], hops - 1)
        return are_among(nodes, starts[kept])

    def _paths(self, nodes: Array, through_reached: bool = False) -> tuple[Array, ...]:
        """Walks of one or two columns, likeliest first: the start, the middle or -1, the end, and whether likely."""
        field, graph = self._field, self._graph
        starts, firsts, first_cost = self._steps(nodes[field.is_rim(nodes)])
        passed = np.flatnonzero((~field.is_solid(firsts)) & (through_reached | ~graph.reached[firsts]))
        passed = passed[np.argsort(first_cost[passed], kind="stable")]
        middles = firsts[passed[best := first_of_their_kind(firsts[passed])]]
        vias, seconds, second_cost = self._steps(middles)
        before = passed[best[np.searchsorted(middles, vias)]]
        ends, costs = np.concatenate([firsts, seconds]), np.concatenate([first_cost, first_cost[before] + second_cost])
        starts, vias = np.concatenate([starts, starts[before]]), np.concatenate([np.full(len(firsts), -1), vias])
        order = np.argsort(costs, kind="stable")
        return starts[order], vias[order], ends[order], costs[order] < _UNLIKELY

    def _steps(self, nodes: Array) -> tuple[Array, Array, Array]:
        """Pairs of neighbours that might be walked between, and how unlikely that looks."""
        field = self._field
        starts, ends, ways = field.unwalked(nodes)
        flags = field.flags[ends]
        is_ground = (flags & (n.STANDABLE | n.STEEP) > 0) & (flags & (n.WET | ~field.flags[starts] & n.GATE) == 0)
        is_near = np.abs(field.level[ends] - field.level[starts]) < _LEAST_TRIED + 2 * self._limit + 4 * CELL
        kept = np.flatnonzero(is_ground & is_near & (field.top[starts] + 0.5 > field.feet[ends]))
        starts, ends, ways = starts[kept], ends[kept], ways[kept]
        rise = step_between(
            field.floors(starts), field.floors(ends), DIRECTIONS.take(ways, axis=0) * field.profile.spacing
        )
        # The round foot meets a bank well before its own column does, so the top of one seems a high step.
        is_top = field.has(starts, n.STEEP) & field.has(ends, n.STANDABLE) & (rise > 0)
        kept = np.flatnonzero(is_top | ((rise >= -2 * self._limit) & (rise <= max(2 * self._limit, _LEAST_TRIED))))
        starts, ends, ways, rise = starts[kept], ends[kept], ways[kept], rise[kept]
        lean = np.maximum(field.level[ends] - field.feet[ends], 0) / field.profile.radius
        is_high = np.abs(rise) > self._limit + 0.03
        if len(high := is_high.nonzero()[0]):
            is_high[high] = ~self._is_steep_stair(ends[high], ways[high], rise[high])
        is_unlikely = is_high | ~field.has(ends, n.FITS)
        costs = 1 + 0.4 * (ways & 1) + _UNLIKELY * is_unlikely + field.has(ends, n.SLIM) + lean
        return starts, ends, costs

    def _is_steep_stair(self, ends: Array, ways: Array, rise: Array) -> Array:
        """On short treads two columns can lie two steps apart. The next column is then higher again."""
        field, found = self._field, np.zeros(len(ends), bool)
        own, beyond = field.beside(ends, ways)
        onward = field.level[beyond] - field.level[ends[own]]
        found[own[field.has(beyond, n.STANDABLE) & (onward > rise[own] / 3) & (onward < 1.1 * rise[own])]] = True
        return found

    def _is_too_high(self, start: int, end: int) -> bool:
        """For one step between two level floors."""
        field = self._field
        is_too_high = field.level.item(end) - field.level.item(start) > 2 * self._limit + 0.02
        return bool(is_too_high and field.steepness(np.array([start, end])).max() <= 0.05)

    def _stop(self, start: int, via: int, end: int, position: Vec3, heading: float | None) -> None:
        field, (x, y, _) = self._field, self._field.position(end)
        flags = field.flags.item(start) | field.flags.item(end) | field.flags.item(end if via < 0 else via)
        heading = bearing(x - position[0], y - position[1]) if heading is None else heading
        self.stops.append(
            Stop(
                start,
                end,
                position,
                heading,
                self._graph.may_crouch and bool(flags & n.LOW),
                bool(flags & (n.SLIM | n.CRAMPED)),
            )
        )

    def _walk(self, start: int, via: int, end: int) -> bool:
        search, field, graph = self._search, self._field, self._graph
        crouch = graph.may_crouch and any(field.flags.item(each) & n.LOW for each in (start, via, end) if each >= 0)
        if (start, end, crouch) in self._tried or end in graph.closed:
            return False
        self._tried.add((start, end, crouch))
        origin, target = graph.position(start), field.position(end)
        slide = search.trials.slide(origin, field.position(via) if via >= 0 else None, target, crouch)
        slack = field.profile.radius - field.profile.slim_radius + 0.02 if field.flags.item(end) & n.SLIM else 0.04
        if (
            not slide.is_grounded
            or dist(slide.end[:2], target[:2]) > slack
            or abs(slide.end[2] - target[2]) > slack + 0.1
        ):
            if slide.is_grounded and slide.wall is not None:
                self._stop(start, via, end, slide.end, slide.wall)
            return False
        move = Move(Style.WALK, slide.end, slide.via if via >= 0 else None, crouch)
        if (key_of(origin), key_of(slide.end)) in search.doubts.moves:
            return False
        if slide.end not in search.doubted:
            search.unplayed.add(move)
        elif dist(search.trials.play(origin, move).position, slide.end) > 0.15:
            return False
        both_ways = not field.flags[start] & n.GATE
        easy = max(field.profile.roll, self._limit / 2 if field.flags[start] & n.TREAD else 0.0)
        if both_ways and abs(field.level[start] - field.level[end]) > easy and origin[2] > slide.end[2]:
            back = search.trials.slide(slide.end, slide.via, origin, crouch)
            both_ways = back.is_grounded and dist(back.end, origin) < 0.05
        graph.enter(end, start, move, slide.end, both_ways)
        return True
