"""The places that have been stood on, and the one-way moves between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import ceil, dist, floor, hypot, radians, tan

from ...motion.events import Tick
from ...motion.motor.ground import flatness_limit
from ...motion.motor.motor import Motor
from ...motion.route import Route, RouteStep
from ...motion.state import Command, PlayerState
from ...vectors import DOWN, UP, Vec3, add_scaled, subtract

CELL = 0.5
Cell = tuple[int, int]

_MOST_PLACES_ON_A_FLOOR = 3  # In one cell. Clutter must not split it without end.


class MoveKind(IntEnum):
    """What a move asks of the player, least first."""

    WALK = 0
    CROUCH = 1
    JUMP = 2


@dataclass(slots=True, eq=False)
class SearchNode:
    """An exact state, and the input that leads to it from an earlier one."""

    last: Tick
    parent: "SearchNode | None" = None
    commands: Sequence[Command] = ()
    ticks: int = 0  # Since the spawn.
    jumps: int = 0
    place: int = 0  # The place that it is in, or that it was last in.

    @property
    def state(self) -> PlayerState:
        return self.last.state

    def route(self, spawn: Vec3) -> Route:
        legs = []
        node: SearchNode | None = self
        while node:
            legs.append(node.commands)
            node = node.parent
        route = Route(spawn)
        for leg in reversed(legs):
            for command in leg:
                route.record(RouteStep(1, command))
        return route


def cell_of(position: Sequence[float]) -> Cell:
    return floor(position[0] / CELL), floor(position[1] / CELL)


def centre_of(cell: Cell) -> tuple[float, float]:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def level_of(state: PlayerState) -> float:
    """The height of the ground. On a ledge's lip the round foot hangs below it."""
    footing = state.footing
    return footing.height if footing and not footing.contact.on_face else state.position[2]


class Graph:
    """A cell holds one place for each floor in it, and for each side of a wall that runs through it."""

    def __init__(self, motor: Motor) -> None:
        self._motor = motor
        self._tread = flatness_limit(motor.settings.max_stair_angle)
        self._slope = 0.8 * tan(radians(motor.settings.max_ground_angle))
        self.places: list[SearchNode] = []
        self.exits: list[dict[int, MoveKind]] = []  # For each place, the least demanding move to each other.
        self.fatal: set[int] = set()  # Places from which a move ended in a respawn.
        self._cells: dict[Cell, list[int]] = {}

    def position(self, place: int) -> Vec3:
        return self.places[place].state.position

    def add(self, node: SearchNode) -> None:
        node.place = len(self.places)
        self.places.append(node)
        self.exits.append({})
        self._cells.setdefault(cell_of(node.state.position), []).append(node.place)

    def connect(self, start: int, end: int, move_kind: MoveKind) -> None:
        if start != end and move_kind < self.exits[start].get(end, MoveKind.JUMP + 1):
            self.exits[start][end] = move_kind

    def in_cell(self, cell: Cell) -> Sequence[int]:
        return self._cells.get(cell, ())

    def around(self, point: Sequence[float], reach: float, height: float) -> Iterator[int]:
        x, y, z = point
        (left, front), (right, back) = cell_of((x - reach, y - reach)), cell_of((x + reach, y + reach))
        for column in range(left, right + 1):
            for row in range(front, back + 1):
                for place in self.in_cell((column, row)):
                    px, py, pz = self.position(place)
                    if abs(pz - z) <= height and hypot(px - x, py - y) <= reach:
                        yield place

    def place_of(self, state: PlayerState) -> int | None:
        level_with = [
            place
            for place in self.in_cell(cell_of(state.position))
            if self.is_level_with(self.places[place].state, state)
        ]
        for place in level_with:
            if self._nothing_between(self.places[place].state, state):
                return place
        if len(level_with) < _MOST_PLACES_ON_A_FLOOR:
            return None
        return min(level_with, key=lambda place: dist(self.position(place), state.position))

    def share_ground(self, one: PlayerState, other: PlayerState) -> bool:
        """Whether unbroken ground, with nothing on it that the player would not step over, joins two states."""
        if not (one.footing and other.footing):
            return False
        motor, move = self._motor, subtract(other.position, one.position)
        capsule, settings, footings = motor.capsule, motor.settings, (one.footing, other.footing)
        steppable = all(
            each.normal[2] >= self._tread and each.contact.triangle.body.layers & settings.stair_detection_mask
            for each in footings
        )
        if steppable and abs(level_of(one) - level_of(other)) <= motor.ground.limit / 2:
            slack = settings.step_limit / 2
        elif all(each.contact.on_face for each in footings) and abs(move[2]) <= self._slope * hypot(move[0], move[1]):
            slack = settings.min_step_height / 2
        else:
            return False
        height = min(one.height, other.height)
        slack = min(slack, max(0.0, height - 2 * capsule.radius))
        if capsule.sweep(add_scaled(one.position, UP, slack), height - slack, move)[2]:
            return False
        hover = capsule.radius * (1 / max(0.1, min(each.normal[2] for each in footings)) - 1)
        count = max(2, ceil(hypot(*move) / capsule.radius))
        for index in range(1, count):
            above = add_scaled(add_scaled(one.position, UP, slack), move, index / count)
            ground = capsule.probe(above, DOWN, 2 * slack + hover + 0.01, capsule.mask)
            if ground is None or ground.normal[2] < motor.ground.walkable:
                return False
        return True

    def reached_from(self, starts: Iterable[int], allowed: Callable[[int], bool] = lambda _: True) -> set[int]:
        """`allowed` says which kinds of move may be used."""
        return spread(starts, lambda place: (end for end, move_kind in self.exits[place].items() if allowed(move_kind)))

    def leading_to(self, ends: Iterable[int]) -> set[int]:
        entries: list[list[int]] = [[] for _ in self.places]
        for start, exits in enumerate(self.exits):
            for end in exits:
                entries[end].append(start)
        return spread(ends, entries.__getitem__)

    def move_kinds(self) -> list[MoveKind]:
        """For each place, the least that it takes to get there from the spawn."""
        walked = self.reached_from([0], lambda move_kind: move_kind == MoveKind.WALK)
        crouched = self.reached_from(walked, lambda move_kind: move_kind != MoveKind.JUMP)
        return [
            MoveKind.WALK if place in walked else MoveKind.CROUCH if place in crouched else MoveKind.JUMP
            for place in range(len(self.places))
        ]

    def dead_ends(self) -> list[list[int]]:
        """The groups of places, other than the spawn's, that lead to each other and to nowhere else."""
        cut_off = set(range(len(self.places))) - self.leading_to([0])
        entries: dict[int, list[int]] = {place: [] for place in cut_off}
        for start in sorted(cut_off):
            for end in self.exits[start]:
                entries[end].append(start)
        # Kosaraju: what finishes last in a search along the entries lies in a group with no way out.
        groups = []
        settled: set[int] = set()
        for place in reversed(_finishing_order(entries)):
            if place not in settled:
                groups.append(sorted(group := self.reached_from([place])))
                settled.update(spread(group, lambda each: (start for start in entries[each] if start not in settled)))
        return sorted(groups)

    def is_level_with(self, known: PlayerState, state: PlayerState) -> bool:
        if known.footing is None or state.footing is None:
            return known.footing is state.footing and dist(known.position, state.position) < CELL
        rise, limit = level_of(state) - level_of(known), self._motor.ground.limit
        if abs(rise) <= limit:
            return True
        nx, ny, nz = known.footing.normal
        dx, dy, _ = subtract(state.position, known.position)
        return nz > 0.1 and abs(rise + (nx * dx + ny * dy) / nz) <= min(limit, 0.05)

    def _nothing_between(self, one: PlayerState, other: PlayerState) -> bool:
        if one.height < other.height:
            one, other = other, one
        capsule = self._motor.capsule
        lift = max(0.0, min(self._motor.ground.limit, one.height - 2 * capsule.radius))
        move = subtract(other.position, one.position)
        return capsule.sweep(add_scaled(one.position, UP, lift), one.height - lift, move)[1] > 0.99


def spread(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        for other in neighbours(waiting.pop()):
            if other not in found:
                found.add(other)
                waiting.append(other)
    return found


def _finishing_order(neighbours: dict[int, list[int]]) -> list[int]:
    order, seen = [], set()
    for root in sorted(neighbours):
        if root in seen:
            continue
        seen.add(root)
        stack = [(root, iter(neighbours[root]))]
        while stack:
            other = next((each for each in stack[-1][1] if each not in seen), None)
            if other is None:
                order.append(stack.pop()[0])
            else:
                seen.add(other)
                stack.append((other, iter(neighbours[other])))
    return order
