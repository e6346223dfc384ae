"""What the parts of one search share, and how the outcome of a move becomes part of the graph."""

from math import dist, floor, hypot, inf

import numpy as np

from ...arrays import Array
from ...vectors import DOWN, UP, Vec3, add_scaled
from ..bulk import are_among, distinct, first_of_their_kind
from ..field import nodes as n
from ..field.field import Field
from ..nearness import CELL, Nearby, cell_of
from .graph import Fall, Foothold, Graph
from .moves import BLIND, Move, Style
from .trials import End, Outcome, Trials

Key = tuple[int, int, int]

BESIDE = 0.3  # A neighbour within this height of a reached node is taken to be reached with it.
_DOUBTED = 2.0  # Metres around a move that failed in a route.
_MISSED = 1.5  # Metres below both the start and the target.


def key_of(point: Vec3, size: float = CELL) -> Key:
    return floor(point[0] / size), floor(point[1] / size), round(point[2] / CELL)


def cell_keys(positions: Array, size: float = CELL) -> Array:
    """A number for each cell and half metre of height."""
    x, y, z = positions.T
    keys = (np.floor(x / size) * 2**21).astype(np.int64) + np.floor(y / size).astype(np.int64)
    return np.asarray(keys * 2**21 + np.floor(z / CELL + 0.5).astype(np.int64))


def one_in_each_cell(positions: Array, size: float = CELL) -> Array:
    """The indices of the first of the positions in each, in their order."""
    return np.sort(first_of_their_kind(cell_keys(positions, size)))


class Doubts:
    """Where a route has shown an earlier search to be wrong."""

    def __init__(self) -> None:
        self.targets: list[Vec3] = []  # Moves that end near these are played in full, however easy they look.
        self.moves: set[tuple[Key, Key]] = set()  # From a start to a target. They worked in a trial and not in a route.
        self.nodes: set[int] = set()

    def __len__(self) -> int:
        return len(self.targets) + len(self.moves) + len(self.nodes)


class Search:
    def __init__(self, field: Field, trials: Trials, doubts: Doubts, loose: dict[Key, int], start: Outcome) -> None:
        """`loose` holds the nodes that lie between the columns."""
        self.field, self.trials, self.bot, self.doubts, self._loose = field, trials, trials.bot, doubts, loose
        self.graph = Graph(field, self.node_at(start), start.position)
        self.doubted = Nearby(doubts.targets, _DOUBTED, _DOUBTED)
        self.graph.closed = set(doubts.nodes)
        self.unplayed: set[Move] = set()  # Taken on trust.

    def attempt(self, start: int, move: Move, edge: tuple[Vec3, str] | None = None) -> int | End:
        """Plays a move, records where it leads, and returns that node or how else it ended.

        `edge` is the point and the object that a fall is meant to go over.
        """
        return self.record(start, move, self.play(start, move, edge is not None), edge)

    def play(self, start: int, move: Move, is_a_fall: bool = False) -> Outcome:
        position = self.graph.position(start)
        if (key_of(position), key_of(move.aim)) in self.doubts.moves:
            return Outcome(End.NOWHERE, position, position[2], position)
        is_through = move.style >= Style.JUMP_THROUGH or (move.style == Style.CREEP_OFF and move.via)
        is_aimed = not (is_a_fall or is_through or move.style in BLIND)
        return self.trials.play(position, move, min(position[2], move.target[2]) - _MISSED if is_aimed else -inf)

    def record(self, start: int, move: Move, outcome: Outcome, edge: tuple[Vec3, str] | None = None) -> int | End:
        graph, seconds = self.graph, outcome.ticks * self.bot.motor.dt
        if outcome.end in (End.STOOD, End.WEDGED):
            graph.enter(node := self.node_at(outcome), start, move, outcome.position, seconds=seconds)
            if move.jumps and not (move.keys or outcome.was_carried):
                graph.footholds += (Foothold(position, node) for position in outcome.landings)
            return node
        if outcome.end != End.NOWHERE and not move.keys:
            graph.add_death(start, lambda: move)
        if outcome.end == End.FELL:
            is_as_meant = edge and dist(edge[0][:2], outcome.position[:2]) < 4
            point, name = edge if edge and is_as_meant else self._last_ground(outcome, start)
            if outcome.launches:  # However it is steered, the pad is the one fault.
                point, pads = outcome.launches[-1][0], self.field.geometry.volumes.pads.values()
                name = min(pads, key=lambda each: dist(each.centre, point)).body.label
            self.add_fall(start, move, point, name, outcome.last_stood)
        return outcome.end

    def add_fall(self, start: int, move: Move, edge: Vec3, name: str, last_stood: Vec3) -> None:
        graph, key = self.graph, (*cell_of(edge), round(edge[2]))
        jumps, cost = int(graph.jumps[start]) + move.jumps, float(graph.cost[start])
        known = graph.falls.get(key)
        if known is None or (jumps, cost) < (known.jumps, known.cost):
            graph.falls[key] = Fall(start, move, edge, name, last_stood, self.field.label(start) or name, jumps, cost)
        if not move.keys:
            graph.add_death(start, lambda: move)

    def node_at(self, outcome: Outcome) -> int:
        """The nearest node that the player can step to from where a move ended, or else a new one there."""
        field, (x, y, z), spacing = self.field, outcome.position, self.field.profile.spacing
        nodes = field.around(x, y, spacing)
        nodes = nodes[(field.flags[nodes] & (n.STANDABLE | n.SLIM | n.FITS)) == n.STANDABLE | n.FITS].tolist()
        if len(nodes) == 1 and field.has(nodes[0], n.OPEN) and outcome.end == End.STOOD:
            return int(nodes[0])
        level: list[tuple[float, int]] = []
        for node in nodes:
            (at_x, at_y, feet), flags = field.position(node), field.flags.item(node)
            across = hypot(at_x - x, at_y - y)
            is_afloat = flags & n.WET and abs(feet - z) < BESIDE
            if is_afloat if outcome.is_afloat else abs(field.level.item(node) - outcome.level) <= 0.05 + 2 * across:
                level.append((across + spacing * (not flags & n.FIRM), node))
        if outcome.is_afloat and level:
            return min(level)[1]
        for _, node in sorted(level)[:2] if outcome.end == End.STOOD else ():
            target = field.position(node)
            slide = self.trials.slide(outcome.position, None, target, bool(field.flags.item(node) & n.LOW))
            if slide.is_grounded and dist(slide.end, target) < 0.05:
                return node
        key = key_of((x, y, z))
        if key not in self._loose:
            self._loose[key] = field.add_loose(outcome.position, outcome.level, outcome.is_afloat)
        return self._loose[key]

    def beside_reached(self, nodes: Array) -> Array:
        """Whether a reached node lies next to each, on about the same level."""
        if not len(nodes):
            return np.zeros(0, bool)
        field = self.field
        own, others, _ = field.neighbours(distinct(nodes))
        is_beside = self.graph.reached[others] & (np.abs(field.level[others] - field.level[own]) < BESIDE)
        return are_among(nodes, own[is_beside])

    def is_beside_reached(self, node: int) -> bool:
        field = self.field
        others = field.around(*field.position(node)[:2], field.profile.spacing)
        others = others[self.graph.reached[others]]
        return bool((np.abs(field.level[others] - field.level[node]) < BESIDE).any())

    def _last_ground(self, outcome: Outcome, start: int) -> tuple[Vec3, str]:
        """Looks down along the line from the fall back to the take-off."""
        capsule, (x, y, z), (to_x, to_y, _) = self.bot.motor.capsule, outcome.last_stood, outcome.position
        count = int(dist((x, y), (to_x, to_y)) / 0.25) + 1
        above = add_scaled(outcome.last_stood, UP, self.bot.reach.lowest_height / 2)
        for step in range(count, -1, -1):
            if below := capsule.ray(
                (x + (to_x - x) * step / count, y + (to_y - y) * step / count, above[2]), DOWN, inf
            ):
                return below.point, below.triangle.body.label
        return (x, y, z), self.field.label(start)
