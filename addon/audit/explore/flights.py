"""A flight that a wave has found, and the moves that would make it."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...vectors import Vec3, bearing, to_world
from ..field import nodes as n
from ..field.columns import FAR
from .endings import SPARE
from .moves import Move, Style
from .openings import opening_near, window_at
from .search import Search, one_in_each_cell
from .wave import DEEP, room_beside

_LINTEL = 0.3
_INTO_THE_WALL = 1.0
_BEYOND = 1.5  # Metres past an opening.


class Flight(NamedTuple):
    jump: bool
    edge: Vec3  # The last ground before the end.
    is_shaft: bool  # It ends far down a way that only just has room.
    throat: Vec3 | None  # Where the capsule fits at the narrowest place on the way.
    end: int  # The rest are those of its ending.
    launch: int
    rim: int
    crest: int
    brink: int
    z: float
    distance: float
    roof: float


class Flights:
    def __init__(self, search: Search) -> None:
        self._search, self._field, self._bot = search, search.field, search.bot
        self._rooms: dict[int, Vec3 | None] = {}

    def edges(self, endings: Array) -> Array:
        edges = self._field.positions(endings["rim"])
        edges[:, 2] = self._field.level[endings["rim"]]
        return edges

    def spaced(self, endings: Array, jump: bool, spacing: float) -> list[Flight]:
        """The first in each cell."""
        if not len(endings):
            return []
        field, ends, edges = self._field, endings["end"], self.edges(endings)
        kept = one_in_each_cell(np.where(field.has(ends, n.VOID)[:, None], edges, field.positions(ends)), spacing)
        is_shaft = field.has(ends, n.SLIM) & (field.feet[ends] < edges[:, 2] - 2 * field.profile.radius)
        parts = (each[kept].tolist() for each in (edges, is_shaft, endings))
        return [
            Flight(jump, tuple(edge), shaft, row[-3:] if row[-4] else None, *row[:-5])
            for edge, shaft, row in zip(*parts, strict=True)
        ]

    def is_deep(self, flight: Flight) -> bool:
        """Whether it must first get over a brink, and only then down to its end."""
        return bool(-FAR / 2 < self._field.feet[flight.end] < self._field.feet[flight.crest] - DEEP)

    def ends_in_the_open(self, flight: Flight) -> bool:
        """On plain ground or over a void, and not on some perch."""
        return bool(self._field.flags[flight.end] & n.VOID or self._field.is_solid(flight.end))

    def room_at_end(self, flight: Flight) -> Vec3 | None:
        if flight.end not in self._rooms:
            self._rooms[flight.end] = room_beside(self._search, flight.end, flight.edge[2], flight.z)
        return self._rooms[flight.end]

    def move(self, flight: Flight) -> Move:
        field, start, flags = self._field, self._search.graph.position(flight.launch), self._field.flags[flight.end]
        needed = field.feet[flight.crest] + field.profile.standing - field.profile.lowest + SPARE / 2
        crouch = bool(flight.roof < needed) and self._bot.can_duck
        x, y, _ = target = field.position(flight.end)
        if flags & n.VOID:  # Well past the edge, so that the round foot does not catch on it.
            dx, dy = to_world(0.0, 0.2, bearing(x - start[0], y - start[1]))
            target = (x + dx, y + dy, field.feet.item(flight.rim))
        throat = self.room_at_end(flight) if flags & n.SLIM else flight.throat
        if throat and throat[2] < start[2] - field.profile.radius:
            throat = self._search.trials.middle_of_hole(throat)
            target = (throat[0], throat[1], throat[2] - 1) if flags & n.VOID else target
        if throat and flags & n.SLIM:
            target = (throat[0], throat[1], throat[2] - 1 if flight.is_shaft else throat[2])
        if throat and (not flight.jump or throat[2] < start[2] + 0.05):
            return Move(Style.CREEP_OFF, target, throat, crouch)
        if throat and (through := self._through(throat, start, crouch)):
            return through
        is_in_the_way = flight.jump and field.feet[flight.crest] > max(start[2], target[2]) + SPARE
        via = field.position(flight.crest) if is_in_the_way else None
        if self.is_deep(flight):
            via = (*field.position(flight.brink)[:2], field.feet.item(flight.crest))
        return Move(Style.JUMP if flight.jump else Style.CREEP_OFF, target, via, crouch)

    def move_of(self, ending: Array, jump: bool) -> Move:
        """`ending` has one row."""
        return self.move(self.spaced(ending, jump, 1.0)[0])

    def further_moves(self, flight: Flight, failed: Move) -> Iterator[Move]:
        """Other ways to make a flight, for the kinds that often fail the first way."""
        field = self._field
        x, y, z = field.position(flight.end)
        below = (x, y, flight.edge[2] - field.profile.radius - 0.02)
        if failed.style == Style.JUMP:
            yield from self._further_jumps(flight, failed)
        elif failed.style == Style.CREEP_OFF and z < below[2] - field.profile.radius and not flight.throat:
            x, y, _ = middle = self._search.trials.middle_of_hole(below)
            if middle != below and not field.has(flight.end, n.SLIM):
                yield Move(Style.CREEP_OFF, (x, y, below[2] - 1), middle, failed.crouch)
        is_cramped = (field.flags[flight.launch] | field.flags[flight.crest]) & n.CRAMPED
        is_roofed = flight.jump and flight.roof < field.feet[flight.launch] + self._bot.reach.height
        if (failed.crouch or flight.throat or is_cramped or is_roofed) and self.ends_in_the_open(flight):
            yield from self._squarely(flight, failed)

    def _squarely(self, flight: Flight, failed: Move) -> Iterator[Move]:
        """A flight may curve through an opening, where the straight way to its end meets the jamb."""
        field, start = self._field, self._search.graph.position(flight.launch)
        sill, is_raised = self._sill(flight)
        if is_raised and flight.jump:
            yield from filter(None, [self._through(sill, start, self._bot.can_duck)])
        elif not is_raised and dist(start, flight.edge) < _BEYOND and (found := self._opening_near(start)):
            (x, y, dx, dy), (end_x, end_y, _) = found, field.position(flight.end)
            ahead = _BEYOND if (end_x - x) * dx + (end_y - y) * dy > 0 else -_BEYOND
            for each in (ahead, -ahead):  # An end that lies along the wall does not tell which side is out.
                yield Move(Style.CREEP_OFF, (x + dx * each, y + dy * each, start[2]), (x, y, start[2]), failed.crouch)

    def _sill(self, flight: Flight) -> tuple[Vec3, bool]:
        """The highest floor on the way, and whether it is above that of the launch."""
        field = self._field
        sill = (*field.position(flight.crest)[:2], field.level.item(flight.crest))
        return sill, bool(sill[2] > field.level[flight.launch] + field.profile.roll)

    def _opening_near(self, start: Vec3) -> tuple[float, ...]:
        """Its middle, and the direction through it."""

        def look() -> tuple[float, ...]:
            opening = opening_near(self._bot, start)
            return (*opening.middle, *opening.through) if opening else ()

        return self._search.trials.look("opening", start, _BEYOND, look)

    def _further_jumps(self, flight: Flight, failed: Move) -> Iterator[Move]:
        field, crest, start = self._field, flight.crest, self._search.graph.position(flight.launch)
        (x, y, z), (sill, is_raised) = field.position(flight.end), self._sill(flight)
        has_lintel = field.has(crest, n.LOW) and field.top[flight.launch] > field.top[crest] + _LINTEL
        if field.has(crest, n.FATAL):  # A tripwire is cleared only by a jump that starts well before it.
            yield Move(Style.JUMP_THROUGH, failed.target, sill)
        elif is_raised and has_lintel and self.ends_in_the_open(flight):
            yield from filter(None, [self._through(sill, start, self._bot.can_duck)])
        elif field.has(flight.end, n.FIRM) and field.top[flight.end] <= max(start[2], z) + self._bot.reach.height:
            # A ledge under an overhang is caught only by a player who keeps pressing toward the wall.
            dx, dy = to_world(0.0, _INTO_THE_WALL, bearing(x - start[0], y - start[1]))
            yield Move(Style.JUMP, (x + dx, y + dy, z), None, self._bot.can_duck)
        is_slid_into = not field.has(flight.rim, n.STANDABLE) and 0 < field.feet[flight.rim] - z < DEEP
        if is_slid_into and max(field.feet[crest], flight.roof) <= start[2] + SPARE:
            yield Move(Style.WANDER, (x, y, z), None, failed.crouch)  # A chute under a roof is walked into.

    def _through(self, inside: Vec3, start: Vec3, crouch: bool) -> Move | None:
        def look() -> tuple[float, ...]:
            window = window_at(self._bot, inside, start)
            return (*window[0], window[1]) if window else ()

        found = self._search.trials.look("window", (*inside, *start), dist(inside, start) + 1, look)
        if not found:
            return None
        (x, y, z, _), (dx, dy) = found, to_world(0.0, 1.0, found[3])
        return Move(Style.JUMP_THROUGH, (x + dx, y + dy, z), (x, y, z), crouch)
