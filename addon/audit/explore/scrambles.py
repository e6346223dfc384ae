"""Clutter has footholds that are smaller than the grid. The controller looks for them in the cells that have no place.

They are listed, but the search does not go on from them.
"""

from collections import defaultdict
from collections.abc import Generator
from math import dist

import numpy as np

from ...arrays import Array
from ...vectors import Vec3, bearing, to_world
from ..bulk import are_among, first_of_their_kind
from ..field import nodes as n
from ..field.nodes import DIRECTIONS, step_between
from ..nearness import CELL, cell_of
from .graph import Foothold, MoveKind, Work
from .moves import Move, Style
from .search import Search, one_in_each_cell
from .trials import End

_SAME_HEIGHT = 0.35  # A place this far above or below in the same cell stands for a foothold.
_HEIGHT_STEP = 0.01
_OVERSHOOT = 0.3  # A narrow ledge is caught by a player who presses against the wall behind it.
_BEYOND = 0.12  # Where a ledge is looked for, past a node that is on none.
_SIDESTEP, _PAST = 0.3, 0.05  # The farthest to a cell's border, and how far beyond it to aim.
_FARTHEST = 3 * CELL  # From a reached node, so that the way back is no more than a step down.


class Scrambles:
    def __init__(self, search: Search, listed: Array, kinds: Array) -> None:
        """`listed` holds the positions of the places so far, and `kinds` the easiest `MoveKind` of each node."""
        self._search, self._field, self._graph, self._trials = search, search.field, search.graph, search.trials
        self._listed, self._kinds = np.sort(_height_keys(listed)), kinds
        self._heights: dict[tuple[int, int], list[float]] = defaultdict(list)  # Of those found, by cell.
        self._found: list[Foothold] = []

    def find(self) -> Generator[None, None, list[Foothold]]:
        graph, field = self._graph, self._field
        nodes = graph.nodes()
        nodes = nodes[field.is_rim(nodes) & ~field.has(nodes, n.WET | n.GATE)]
        for start, end in zip(*(each.tolist() for each in self._bumps(nodes)), strict=True):
            if not self._is_found(field.position(end)):
                self._climb(start, end)
                yield
        is_exact = are_among(nodes, np.array(list(graph.exact)))
        # The rim of the plain ground that is walked to is long, and has little beyond it.
        nodes = np.concatenate([nodes[is_exact], nodes[~is_exact & (self._kinds[nodes] == MoveKind.JUMP)]])
        positions, exact = field.positions(nodes), np.count_nonzero(is_exact)
        positions[:exact] = np.reshape([graph.exact[node] for node in nodes[:exact].tolist()], (-1, 3))
        yield from self._sidestep(positions, nodes, self._kinds[nodes])
        done = 0
        while perches := self._found[done:]:
            done = len(self._found)
            yield from self._sidestep(*map(np.array, zip(*perches, strict=True)))
        return self._found

    def _bumps(self, rim: Array) -> tuple[Array, Array]:
        """Pairs of a reached node and a node two columns away, or else one, that has no place. One for each cell."""
        field = self._field
        nodes = rim[field.body[rim] >= 0]
        starts, middles, is_bump = self._within_a_jump(nodes, nodes)
        first = first_of_their_kind(middles)
        far_starts, ends, is_far_bump = self._within_a_jump(starts[first], middles[first])
        starts = np.concatenate([far_starts[is_far_bump], starts[is_bump]])
        ends = np.concatenate([ends[is_far_bump], middles[is_bump]])
        (kept,) = (~self._are_listed(field.positions(ends))).nonzero()
        kept = kept[one_in_each_cell(field.positions(ends[kept]))]
        return starts[kept], ends[kept]

    def _within_a_jump(self, starts: Array, nodes: Array) -> tuple[Array, Array, Array]:
        """The unreached neighbours of each node, each after that node's start, and whether it may be stood on."""
        field, order = self._field, nodes.argsort()
        own, ends, ways = field.neighbours(nodes)
        is_ground = field.flags[ends] & (n.FITS | n.VOID | n.FATAL | n.WET) == n.FITS
        (kept,) = (is_ground & ~self._graph.reached[ends]).nonzero()
        own, ends, ways = own[kept], ends[kept], ways[kept]
        starts = starts[order[nodes[order].searchsorted(own)]]
        feet, rise = field.feet[starts], field.feet[ends] - field.feet[starts]
        is_near = (rise > -_SAME_HEIGHT) & (rise < self._search.bot.reach.height + 0.1)
        (kept,) = (is_near & (field.top[ends] > feet) & (field.feet[ends] < field.top[starts])).nonzero()
        own, ends, offsets = own[kept], ends[kept], DIRECTIONS.take(ways[kept], axis=0) * field.profile.spacing
        # An even bank has nothing on it.
        is_uneven = np.abs(step_between(field.floors(own), field.floors(ends), offsets)) > field.profile.roll
        return starts[kept], ends, is_uneven | field.has(ends, n.STANDABLE)

    def _climb(self, start: int, end: int) -> None:
        field, origin = self._field, self._graph.position(start)
        (x, y, z), crouch = field.position(end), bool(field.has(end, n.LOW)) and self._graph.may_crouch
        if z - origin[2] < _SAME_HEIGHT:
            if (slide := self._trials.slide(origin, None, (x, y, z), crouch)).is_grounded:
                self._add(Foothold(slide.end, start, MoveKind(crouch)))
            return
        dx, dy = to_world(0.0, 1.0, bearing(x - origin[0], y - origin[1]))
        beyond = (x + dx * _BEYOND, y + dy * _BEYOND, z)
        if self._search.bot.can_jump and (field.has(end, n.STANDABLE) or self._trials.can_land_near(beyond)):
            move = Move(Style.JUMP, (x + dx * _OVERSHOOT, y + dy * _OVERSHOOT, z), None, crouch)
            outcome = self._trials.play(origin, move, origin[2] - 2 * _SAME_HEIGHT)
            for position in outcome.landings if outcome.end == End.STOOD and not outcome.was_carried else ():
                self._add(Foothold(position, start))

    def _sidestep(self, positions: Array, sources: Array, kinds: Array) -> Work:
        """From each position into the cells beside it that are near, and have no place."""
        starts, ways = positions.repeat(len(DIRECTIONS), axis=0), np.tile(DIRECTIONS, (len(positions), 1))
        targets, borders = starts.copy(), (np.floor(starts[:, :2] / CELL) + (ways > 0)) * CELL
        np.copyto(targets[:, :2], borders + _PAST * ways, where=ways != 0)
        (near,) = (np.linalg.norm(targets - starts, axis=1) < _SIDESTEP + _PAST).nonzero()
        near = near[~self._are_listed(targets[near])]
        owners = near // len(DIRECTIONS)
        rows = (each.tolist() for each in (sources[owners], kinds[owners], starts[near], targets[near]))
        for source, kind, start, target in zip(*rows, strict=True):
            if not self._is_found(target):
                crouch = kind > MoveKind.WALK and self._graph.may_crouch
                if (slide := self._trials.slide(tuple(start), None, tuple(target), crouch)).is_grounded:
                    self._add(Foothold(slide.end, source, MoveKind(kind)))
                yield

    def _add(self, found: Foothold) -> None:
        at, origin = found.position, self._graph.position(found.source)
        is_near = dist(at[:2], origin[:2]) < _FARTHEST and at[2] > origin[2] - 2 * _SAME_HEIGHT
        if is_near and not self._is_found(at) and not self._are_listed(np.array([at]))[0]:
            self._heights[cell_of(at)].append(at[2])
            self._found.append(found)

    def _is_found(self, point: Vec3) -> bool:
        return any(abs(z - point[2]) <= _SAME_HEIGHT for z in self._heights.get(cell_of(point), ()))

    def _are_listed(self, points: Array) -> Array:
        keys, slack = _height_keys(points), round(_SAME_HEIGHT / _HEIGHT_STEP)
        return np.asarray(self._listed.searchsorted(keys - slack) < self._listed.searchsorted(keys + slack, "right"))


def _height_keys(positions: Array) -> Array:
    """Numbers that sort by cell, and then by height."""
    x, y, z = np.floor(positions / (CELL, CELL, _HEIGHT_STEP)).astype(np.int64).T
    return np.asarray((x * 2**19 + y) * 2**24 + z)
