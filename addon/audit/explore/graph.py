"""Which nodes have been reached, how, and which of them lead to each other."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from enum import IntEnum
from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...vectors import Vec3
from ..bulk import are_among, first_of_each, grown
from ..field import nodes as n
from ..field.field import Field
from ..nearness import spread
from .moves import Move

Work = Iterator[None]  # Yields wherever it can be paused.

_BATCH = 3.5  # Columns. Nodes whose costs differ by less are expanded together.
_BEAM = 1.5  # Columns. The same for the distance that is left to a point.
_MOST_STALLS = 60
_RIM_COST = 3.0  # Columns. It keeps routes away from walls and edges.


class MoveKind(IntEnum):
    """The most that the way to a node asks of the player, least first."""

    WALK = 0
    CROUCH = 1
    JUMP = 2

    @classmethod
    def of(cls, move: Move) -> "MoveKind":
        return cls.JUMP if move.jumps else cls.CROUCH if move.crouch else cls.WALK


class Fall(NamedTuple):
    launch: int
    move: Move
    edge: Vec3  # The last ground that the player passes over.
    object: str
    last_stood: Vec3
    stood_on: str
    jumps: int
    cost: float


class Step(NamedTuple):
    """A move between two nodes."""

    start: int
    end: int
    move: Move
    both_ways: bool = False
    seconds: float | None = None  # If it has been played.


class Foothold(NamedTuple):
    """A place between the columns where a played move had footing."""

    position: Vec3
    source: int  # The reached node that the move began or ended at.
    kind: MoveKind = MoveKind.JUMP


class Graph:
    """The reached nodes form a tree from each spawn. Nodes that are known to lead to each other share a region."""

    def __init__(self, field: Field, root: int, position: Vec3) -> None:
        self.field, self.root = field, root
        self.reached: Array = np.zeros(0, bool)
        self.parent: Array = np.zeros(0, np.int32)
        self.region: Array = np.zeros(0, np.int32)
        self.cost: Array = np.zeros(0, np.float32)  # About the length of the route.
        self.kind: Array = np.zeros(0, np.uint8)
        self.jumps: Array = np.zeros(0, np.uint8)
        self._order: Array = np.zeros(0, np.intp)
        self._rim_costs = np.array([0.0, _RIM_COST * field.profile.spacing])
        field.on_growth["graph"] = self._grow
        self._grow(len(field.x))
        self.entries: dict[int, Move] = {}  # For the nodes that are not plainly walked to from their parents.
        self.exact = {root: position}  # Where the player stood, if not in the node's own column.
        self.exits: dict[int, set[int]] = defaultdict(set)  # By region.
        self.ways = 0  # It grows whenever they do.
        self.locked: set[tuple[int, int, frozenset[str]]] = set()  # The same for the ways that need keys.
        self.roots = [root]  # One for each spawn.
        self.steps: list[Step] = []  # All that are known, in the tree or not.
        self.shortcuts: list[tuple[Array, bool]] = []  # The endings of easy flights to known nodes, and if they jump.
        self.deaths: dict[int, Callable[[], tuple[int, Move]]] = {}  # For each fatal region, a start and a move.
        self.fatal: set[int] = set()  # Regions from which a move ends in a respawn.
        self.falls: dict[tuple[int, int, int], Fall] = {}
        self.rims: list[tuple[Vec3, int]] = []  # Edges beside a fall that were not tried, with the jumps to each.
        self.footholds: list[Foothold] = []
        self.closed: set[int] = set()  # Nodes that a route could not follow.
        self.may_crouch = False
        self._measured, self._columns = 0, 0  # How many nodes have been counted toward the area, and their columns.
        self._regions = 1
        self._begun: dict[int, int] = {}  # By region, the place of its first node in the order.
        self._count = 0
        self._taken: dict[str, int] = defaultdict(int)
        self._waiting: Array = np.zeros(0, int)
        self.reached[root], self.parent[root] = True, -1
        self._add_one(root)

    @property
    def area(self) -> float:
        """In square metres."""
        nodes, self._measured = self._order[self._measured : self._count], self._count
        self._columns += len(nodes) + int(np.count_nonzero(self.field.has(nodes, n.OPEN))) * (n.TILE**2 - 1)
        return self._columns * self.field.profile.spacing**2

    def position(self, node: int) -> Vec3:
        return self.exact.get(node) or self.field.position(node)

    def nodes(self) -> Array:
        """In the order in which they were reached."""
        return self._order[: self._count]

    def nodes_of(self, regions: Collection[int]) -> Array:
        nodes = self._order[min((self._begun[each] for each in regions), default=self._count) : self._count]
        return np.asarray(nodes[are_among(self.region[nodes], np.array(list(regions)))])

    def are_outside(self, nodes: Array, regions: Array) -> Array:
        """Whether each has been reached, in another region than these."""
        return np.asarray(self.reached[nodes] & ~are_among(self.region[nodes], regions))

    def first_of_each_region(self, nodes: Array, most: int) -> list[int]:
        """In their order."""
        counts: Counter[int] = Counter()
        kept = []
        for node, region in zip(nodes.tolist(), self.region[nodes].tolist(), strict=True):
            counts[region] += 1
            kept += [node] * (counts[region] <= most)
        return kept

    def take(self, reader: str) -> Array:
        """The nodes that were reached since this reader last asked."""
        start, self._taken[reader] = self._taken[reader], self._count
        return self._order[start : self._count]

    def has_new(self, reader: str) -> bool:
        return self._taken[reader] < self._count

    def allow_crouching(self) -> None:
        self.may_crouch = True
        nodes = self.nodes()
        self._waiting = nodes[~self.field.has(nodes, n.PLAIN)]

    def abandon(self) -> None:
        """Leaves the rest of what has been reached unexplored."""
        self._waiting = self._waiting[:0]
        self._taken = defaultdict(int, dict.fromkeys(self._taken, self._count))

    def add_root(self, node: int, position: Vec3) -> None:
        self.roots.append(node)
        if not self.reached[node]:
            self.reached[node], self.parent[node], self.region[node] = True, -1, self._regions
            self._regions, self.exact[node] = self._regions + 1, position
            self._add_one(node)

    def add_death(self, start: int, move: Callable[[], Move]) -> None:
        self.fatal.add(region := self.region.item(start))
        self.deaths.setdefault(region, lambda: (start, move()))

    def enter(
        self, node: int, start: int, move: Move, position: Vec3 | None = None, both_ways: bool = False,
        seconds: float | None = None,
    ) -> None:  # fmt: skip
        """Records that a move from a reached node leads to another, which may be new."""
        self.steps.append(Step(start, node, move, both_ways, seconds))
        if not self.reached[node]:
            self.reached[node], self.parent[node], self.entries[node] = True, start, move
            self.region[node] = self.region[start] if both_ways else self._regions
            self._regions += 1
            is_low = bool(self.field.flags.item(node) & n.LOW)
            self.kind[node] = int(max(self.kind.item(start), MoveKind.of(move), is_low))
            self.jumps[node] = min(self.jumps.item(start) + move.jumps, 255)
            self.cost[node] = self.cost.item(start) + dist(self.position(start), move.target)
            if position:
                self.exact[node] = position
            self._add_one(node)
        if move.keys:
            self.locked.add((self.region.item(start), self.region.item(node), move.keys))
        else:
            self._join(self.region.item(start), self.region.item(node), both_ways)

    def connect(self, starts: Array, ends: Array, both_ways: bool = False) -> None:
        """Takes regions."""
        if not np.count_nonzero(differ := starts != ends):
            return
        for start, end in set(zip(starts[differ].tolist(), ends[differ].tolist(), strict=True)):
            self._join(start, end, both_ways)

    def _join(self, start: int, end: int, both_ways: bool) -> None:
        if start != end:
            self.ways += end not in self.exits[start] or (both_ways and start not in self.exits[end])
            self.exits[start].add(end)
            if both_ways:
                self.exits[end].add(start)

    def flood(self) -> Work:
        """Spreads over plainly walkable ground, nearest first."""
        while len(self._waiting):
            costs = self.cost.take(self._waiting)
            self._expand(costs <= costs[costs.argmin()] + _BATCH * self.field.profile.spacing * (1 + len(costs) // 200))
            yield

    def head_for(self, x: float, y: float) -> Work:
        """Spreads toward a point only, until it is there or stops getting nearer."""
        nearest, stalled = np.inf, 0
        while len(self._waiting) and stalled < _MOST_STALLS:
            left = np.hypot(*(self.field.positions(self._waiting)[:, :2] - (x, y)).T)
            nearest, stalled = (left.min(), 0) if left.min() < nearest else (nearest, stalled + 1)
            self._expand(left <= left.min() + _BEAM * self.field.profile.spacing)
            yield

    def _expand(self, is_due: Array) -> None:
        field, due, self._waiting = self.field, self._waiting[is_due], self._waiting[~is_due]
        starts, ends = field.walked_to(due)
        known = self.reached[ends]
        if len(self._begun) > 1:
            self.connect(self.region[starts[known]], self.region[ends[known]], both_ways=True)
        if not self.may_crouch:
            known |= field.has(ends, n.LOW)
        if self.closed:
            known |= are_among(ends, np.array(list(self.closed)))
        (new,) = (~known).nonzero()
        if not len(new):
            return
        starts, ends = starts[new], ends[new]
        costs = self.cost[starts] + field.distances(starts, ends) + self._rim_costs.take(field.is_rim(ends))
        ends, best = first_of_each(ends, costs)
        starts = starts[best]
        self.reached[ends], self.parent[ends], self.cost[ends] = True, starts, costs[best]
        self.region[ends], self.jumps[ends] = self.region[starts], self.jumps[starts]
        self.kind[ends] = (
            np.maximum(self.kind[starts], field.has(ends, n.LOW)) if self.may_crouch else self.kind[starts]
        )
        start, self._count = self._count, self._count + len(ends)
        self._order[start : self._count], self._waiting = ends, np.concatenate([self._waiting, ends])

    def leading_to(self, regions: list[int], with_keys: bool = False) -> set[int]:
        entries: dict[int, list[int]] = defaultdict(list)
        for start, end, _ in self.locked if with_keys else ():
            entries[end].append(start)
        for start, ends in self.exits.items():
            for end in ends:
                entries[end].append(start)
        return spread(regions, entries.__getitem__)

    def dead_ends(self) -> list[frozenset[int]]:
        """The groups of regions, other than the spawn's, that lead to each other and to nowhere else without keys."""
        cut_off = self._begun.keys() - self.leading_to([0])
        onward = {region: frozenset(spread([region], self.exits.__getitem__)) for region in cut_off}
        return sorted({group for group in onward.values() if all(onward[each] == group for each in group)}, key=min)

    def _add_one(self, node: int) -> None:
        self._begun.setdefault(self.region.item(node), self._count)
        self._order[self._count], self._count = node, self._count + 1
        if self.field.is_solid(node):
            self._waiting = np.concatenate([self._waiting, (node,)])

    def _grow(self, size: int) -> None:
        self._order = grown(self._order, size)
        self.reached, self.parent, self.region, self.cost, self.kind, self.jumps = (
            grown(each, size) for each in (self.reached, self.parent, self.region, self.cost, self.kind, self.jumps)
        )
