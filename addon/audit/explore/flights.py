"""Reads flights off a wave: where each ends, whether it is easy, and the move that would make it."""

from collections.abc import Callable, Generator
from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...vectors import Vec3, bearing, to_world
from ..field import nodes as n
from ..field.columns import FAR
from .moves import Move, Style
from .openings import window_at
from .search import Search, one_in_each_cell
from .wave import DEEP, MOST_SLIM, Wave

LONGEST_EASY_JUMP, LONGEST_EASY_DROP = 2.5, 1.1
_SPARE = 0.1  # An easy jump clears everything by this much.
_LINTEL = 0.3
_INTO_THE_WALL = 1.0
_RIM_RISE = 0.1  # Sloping ground can rise this much between its last firm column and its edge.


class Flight(NamedTuple):
    end: int
    jump: bool
    edge: Vec3  # The last ground before the end.
    is_shaft: bool  # It ends far down a way that only just has room.
    z: float  # The rest are those of the end's label.
    launch: int
    rim: int
    steps: int
    distance: float
    peak: float
    crest: int
    brink: int
    roof: float
    throat: int
    over_void: bool
    doubtful: bool


class Flights:
    def __init__(self, search: Search) -> None:
        self._search, self._field, self._bot, self._wave = search, search.field, search.bot, Wave(search)
        self._jump = False

    def find(
        self, launches: Array, jump: bool, is_wanted: Callable[[Array], Array], farthest: float
    ) -> Generator[None, None, tuple[Array, Array, Array]]:
        """The nodes at which a flight can end, nearest first, with its launch and whether it is easy."""
        field, reach, self._jump = self._field, self._bot.reach, jump
        if not jump:
            reach = reach._replace(
                launch_speed=0, ledge_catch=0, extra_height=_RIM_RISE, extra_time=0, extra_distance=0
            )
        yield from self._wave.spread(launches, reach, is_wanted, farthest)
        ends = self._wave.nodes()
        labels, flags = self._wave.labels[ends], field.flags[ends]
        can_end = flags & (n.STANDABLE | n.WEDGE | n.FATAL) > 0
        can_end |= (flags & n.VOID > 0) & (field.flags[labels["parent"]] & (n.VOID | n.SLIM) != n.VOID)
        can_end &= (labels["parent"] >= 0) & ((flags & n.SLIM == 0) | (flags & n.TIGHT > 0))
        if not jump:
            can_end &= field.level[ends] < field.level[labels["launch"]] - self._bot.motor.ground.limit
        kept = np.flatnonzero(can_end)
        kept = kept[np.argsort(labels["distance"][kept], kind="stable")]
        return ends[kept], labels["launch"][kept], self._are_easy(ends[kept], labels[kept])

    def spaced(self, ends: Array, spacing: float) -> list[Flight]:
        """Of ends that the last `find` gave, the first in each cell."""
        field, labels = self._field, self._wave.labels[ends]
        for _ in range(MOST_SLIM):  # Slim nodes may lie between the edge and the end.
            is_void = field.has(labels["parent"], n.VOID)
            labels["parent"][is_void] = self._wave.labels["parent"][labels["parent"][is_void]]
        edges = field.positions(labels["parent"])
        edges[:, 2] = field.level[labels["parent"]]
        kept = one_in_each_cell(np.where(field.has(ends, n.VOID)[:, None], edges, field.positions(ends)), spacing)
        is_shaft = field.has(ends, n.SLIM) & (field.feet[ends] < edges[:, 2] - 2 * field.profile.radius)
        parts = (each[kept].tolist() for each in (ends, edges, is_shaft, labels))
        return [
            Flight(end, self._jump, tuple(edge), shaft, *label) for end, edge, shaft, label in zip(*parts, strict=True)
        ]

    def is_deep(self, flight: Flight) -> bool:
        """Whether it must first get over a brink, and only then down to its end."""
        return bool(-FAR / 2 < self._field.feet[flight.end] < self._field.feet[flight.crest] - DEEP)

    def ends_in_the_open(self, flight: Flight) -> bool:
        """On plain ground or over a void, and not on some perch."""
        return bool(self._field.flags[flight.end] & n.VOID or self._field.ground[flight.end].max() >= 0)

    def room_at_end(self, flight: Flight) -> Vec3 | None:
        return self._wave.fits(flight.end, flight.edge[2], flight.z)

    def move(self, flight: Flight) -> Move:
        field, start, flags = self._field, self._search.graph.position(flight.launch), self._field.flags[flight.end]
        needed = field.feet[flight.crest] + field.profile.standing - field.profile.lowest + _SPARE / 2
        crouch = bool(flight.roof < needed) and self._bot.can_duck
        x, y, _ = target = field.position(flight.end)
        if flags & n.VOID:  # Well past the edge, so that the round foot does not catch on it.
            dx, dy = to_world(0.0, 0.2, bearing(x - start[0], y - start[1]))
            target = (x + dx, y + dy, field.feet.item(flight.rim))
        throat = self.room_at_end(flight) if flags & n.SLIM else self._wave.throats.get(flight.throat)
        if throat and throat[2] < start[2] - field.profile.radius:
            throat = self._search.trials.middle_of_hole(throat)
            target = (throat[0], throat[1], throat[2] - 1) if flags & n.VOID else target
        if throat and flags & n.SLIM:
            target = (throat[0], throat[1], throat[2] - 1 if flight.is_shaft else throat[2])
        if throat and (not flight.jump or throat[2] < start[2] + 0.05):
            return Move(Style.CREEP_OFF, target, throat, crouch)
        if throat and (through := self._through(throat, start, crouch)):
            return through
        is_in_the_way = flight.jump and field.feet[flight.crest] > max(start[2], target[2]) + _SPARE
        via = field.position(flight.crest) if is_in_the_way else None
        if self.is_deep(flight):
            via = (*field.position(flight.brink)[:2], field.feet.item(flight.crest))
        return Move(Style.JUMP if flight.jump else Style.CREEP_OFF, target, via, crouch)

    def second_move(self, flight: Flight, failed: Move) -> Move | None:
        """Another way to make a flight, for the kinds that often fail the first way."""
        field, crest, start = self._field, flight.crest, self._search.graph.position(flight.launch)
        x, y, z = field.position(flight.end)
        below = (x, y, flight.edge[2] - field.profile.radius - 0.02)
        if failed.style == Style.CREEP_OFF and z < below[2] - field.profile.radius and flight.throat < 0:
            x, y, _ = middle = self._search.trials.middle_of_hole(below)
            is_small_hole = middle != below and not field.has(flight.end, n.SLIM)
            return Move(Style.CREEP_OFF, (x, y, below[2] - 1), middle, failed.crouch) if is_small_hole else None
        if failed.style != Style.JUMP or not field.has(flight.end, n.VOID | n.FIRM):
            return None
        is_raised = field.level[crest] > field.level[flight.launch] + field.profile.roll
        has_lintel = field.has(crest, n.LOW) and field.top[flight.launch] > field.top[crest] + _LINTEL
        if is_raised and has_lintel and self.ends_in_the_open(flight):
            return self._through((*field.position(crest)[:2], field.level.item(crest)), start, self._bot.can_duck)
        if field.has(flight.end, n.VOID) or field.top[flight.end] > max(start[2], z) + self._bot.reach.height:
            return None
        # A ledge under an overhang is caught only by a player who keeps pressing toward the wall.
        dx, dy = to_world(0.0, _INTO_THE_WALL, bearing(x - start[0], y - start[1]))
        return Move(Style.JUMP, (x + dx, y + dy, z), None, self._bot.can_duck)

    def _through(self, inside: Vec3, start: Vec3, crouch: bool) -> Move | None:
        def look() -> tuple[float, ...]:
            window = window_at(self._bot, inside, start)
            return (*window[0], window[1]) if window else ()

        found = self._search.trials.look("window", (*inside, *start), dist(inside, start) + 1, look)
        if not found:
            return None
        (x, y, z, _), (dx, dy) = found, to_world(0.0, 1.0, found[3])
        return Move(Style.JUMP_THROUGH, (x + dx, y + dy, z), (x, y, z), crouch)

    def _are_easy(self, ends: Array, labels: Array) -> Array:
        """Short, straight and clear of everything, for a standing player who uses no ability in the air."""
        field, plain, distance = self._field, self._bot.moveset.plain.reach, labels["distance"]
        start, crest = field.feet[labels["launch"]], field.feet[labels["crest"]]
        roof = labels["roof"] - (field.profile.standing - field.profile.lowest)
        is_easy = ~labels["doubtful"] & (labels["throat"] < 0) & ~field.has(ends, n.SLIM | n.WEDGE | n.GATE)
        is_easy &= (labels["steps"] * field.profile.spacing <= 1.45 * distance) & (roof >= crest + _SPARE / 2)
        if self._jump:
            longest = min(LONGEST_EASY_JUMP, self._bot.standing_jump_distance(plain, plain.height))
            is_easy &= (crest <= start + plain.height - _SPARE) & (distance <= longest)
            is_easy &= (roof >= start + plain.height) | (distance <= LONGEST_EASY_DROP)
        else:
            is_easy &= (crest <= start + _RIM_RISE) & (distance <= LONGEST_EASY_DROP)
        for index in np.flatnonzero(is_easy).tolist() if self._search.doubts.targets else ():
            x, y, z = field.position(ends.item(index))
            is_easy[index] = (x, y, z if z > -FAR / 2 else crest[index]) not in self._search.doubted
        return np.asarray(is_easy)
