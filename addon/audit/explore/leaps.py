"""Turns a wave into drops and jumps.

An easy one is taken on trust until a route needs it. The rest wait until nothing easier is left, and are then played.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Generator
from functools import partial
from itertools import chain, count, islice

import numpy as np

from ...arrays import Array
from ...collision import Body
from ..bulk import first_of_their_kind
from ..field import nodes as n
from ..nearness import CELL, Nearby
from .endings import ENDING, LONGEST_EASY_DROP, LONGEST_EASY_JUMP, SPARE, Endings
from .flights import Flight, Flights
from .graph import Work
from .moves import Move, variants
from .search import Key, Search, key_of
from .trials import End
from .wave import LONGEST_LEAP

LONG_DROP = 6.0  # What lies this far below is explored last, since it may be a backdrop.
_MOST_FAILURES = 2  # In one square metre.
_MOST_FOR_A_PERCH = 3  # Variants of one move.
_MOST_LAUNCHES = 500  # From a smaller dead end than this, every node is tried.
_NEAR_NOOK = 1.2  # A place that only just has room is not aimed at from further off.
_LONGEST_DROP = 1.6  # For a player who can jump, and so gets at least as far that way.
_FALL_SPACING = 2.5
_NEAR_FALL = 1.5  # A doubtful fall from this near is played at once, since it may be the easiest.


class Leaps:
    def __init__(self, search: Search) -> None:
        self._search, self._field, self._graph, self._bot = search, search.field, search.graph, search.bot
        self._endings, self._flights = Endings(search), Flights(search)
        self._failures: Counter[tuple[Key, int]] = Counter()
        self._doubtful: list[tuple[bool, float, int, Flight]] = []  # A heap: long drops last, and else shortest first.
        self._numbers = count()
        self.onto: dict[Body, list[tuple[int, Move]]] = defaultdict(list)  # Flights onto each pad and teleport volume.
        self._edges = Nearby([], CELL, 2 * CELL)  # Of the easy falls so far.
        self.open_edges = Nearby(
            [], _FALL_SPACING, 2 * _FALL_SPACING
        )  # Of all falls. No doubtful one is played so near.

    def explore(self, nodes: Array, jump: bool) -> Work:
        farthest = LONGEST_LEAP if jump or not self._bot.can_jump else _LONGEST_DROP
        for launches in self._endings.blocks(self._launches(nodes, jump)):
            found = yield from self._endings.find_new(launches, jump, farthest)
            yield from self._take(self._doubted(found), jump)

    def _launches(self, nodes: Array, jump: bool) -> Array:
        field = self._field
        is_spaced = (field.x[nodes] & 3 == 0) & (field.y[nodes] & 3 == 0) & ~field.has(nodes, n.OPEN)
        # On level ground a jump from the rim goes further than any from within.
        is_spaced &= field.steepness(nodes) > 0
        return np.asarray(nodes[(~field.has(nodes, n.PLAIN) | (jump & is_spaced)) & ~field.has(nodes, jump * n.WET)])

    def find_falls(self, nodes: Array) -> Work:
        """Only those that are a plain step off an edge."""
        for launches in self._endings.blocks(nodes[~self._field.has(nodes, n.PLAIN)]):
            found = self._doubted((yield from self._endings.find_new(launches, False, LONGEST_EASY_DROP)))
            self._trust_falls(found.compress(found["is_easy"] & self._field.has(found["end"], n.VOID)), False)
            yield

    def _take(self, found: Array, jump: bool) -> Work:
        field, graph, flights = self._field, self._graph, self._flights
        if not len(found):
            return
        ends, launches, is_easy = found["end"].astype(np.intp), found["launch"].astype(np.intp), found["is_easy"]
        is_too_far = field.feet[launches] - field.feet[ends] > self._bot.reach.safe_drop + SPARE
        is_too_far &= ~field.has(ends, n.WET | n.VOID | n.FATAL)
        known = graph.reached[ends] & ~is_too_far
        graph.shortcuts.append((found.compress(known & is_easy), jump))
        graph.connect(graph.region[launches[known & is_easy]], graph.region[ends[known & is_easy]])
        deadly = found.compress(is_easy & (field.has(ends, n.FATAL | n.VOID) | is_too_far))
        for index in first_of_their_kind(graph.region[deadly["launch"]]).tolist():
            graph.add_death(deadly["launch"].item(index), partial(flights.move_of, deadly[index : index + 1], jump))
        for flight in flights.spaced(found.compress(field.has(ends, n.FATAL) & ~field.is_deadly(ends)), jump, 2 * CELL):
            self.onto[field.geometry.bodies[field.body[flight.end]]].append((flight.launch, flights.move(flight)))
        is_void, is_new = field.has(ends, n.VOID), ~known & ~is_too_far & ~field.has(ends, n.VOID | n.FATAL)
        is_far = field.feet[ends] < field.feet[launches] - LONG_DROP
        is_solid = field.is_solid(ends)

        self._trust_falls(found.compress(is_void & is_easy), jump)
        for solid in (True, False):
            easy = self._still_new(found.compress(is_new & is_easy & ~is_far & (is_solid == solid)))
            for flight in flights.spaced(easy, jump, CELL):
                if not self._is_open_question(flight):
                    continue
                if solid or self._search.trials.can_stand(field.position(flight.end)):
                    self._search.unplayed.add(move := flights.move(flight))
                    graph.enter(flight.end, flight.launch, move)
                    yield from graph.flood()
                else:  # The footing is beside the node, and only the controller knows where.
                    self._put_off(flight, False)
        for flight in flights.spaced(found.compress(is_void & ~is_easy), jump, CELL):
            if flight.distance > _NEAR_FALL:
                self._put_off(flight, False)
            elif self._is_open_question(flight):
                self._play(flight)
                yield
        for flight in flights.spaced(self._still_new(found.compress(is_new & ~is_easy & ~is_far)), jump, 2 * CELL):
            self._put_off(flight, False)
        for flight in flights.spaced(self._still_new(found.compress(is_new & is_far)), jump, 4 * CELL):
            self._put_off(flight, True)
        yield

    def _doubted(self, found: Array) -> Array:
        """No flight is easy that ends near one that failed in a route."""
        field = self._field
        for index in np.flatnonzero(found["is_easy"]).tolist() if self._search.doubts.targets else ():
            x, y, z = field.position(found["end"].item(index))
            z = field.feet.item(found["crest"][index]) if field.flags[found["end"][index]] & n.VOID else z
            found["is_easy"][index] = (x, y, z) not in self._search.doubted
        return found

    def play_doubtful(self, is_wanted: Callable[[Flight], bool]) -> Generator[None, None, tuple[Flight, int] | None]:
        """Plays those that wait, and returns the last that got to a new node, with that node.

        A long drop is played only if nothing else got anywhere, and the first that does is returned at once.
        """
        graph, landed = self._graph, None
        while self._doubtful and not (landed and self._doubtful[0][0]):
            flight = heapq.heappop(self._doubtful)[-1]
            if is_wanted(flight) and self._is_open_question(flight):
                entries = len(graph.entries)
                self._play(flight)
                yield
                if len(graph.entries) > entries:
                    landed = flight, next(reversed(graph.entries))
                    if self._field.feet[landed[1]] < self._field.feet[flight.launch] - LONG_DROP:
                        break
                    yield from graph.flood()
        return landed

    def escape(self, nodes: Array, regions: frozenset[int], most: int) -> Work:
        """Leaps from some regions at any other, or at a respawn, until one leap works or `most` have been played."""
        field, graph, listed = self._field, self._graph, np.array(list(regions))
        for jump, farthest in ((False, LONGEST_EASY_DROP), (True, LONGEST_EASY_JUMP), (True, LONGEST_LEAP)):
            if len(nodes) > _MOST_LAUNCHES:
                launches = self._launches(nodes, jump)
            else:
                launches = nodes[~field.has(nodes, n.OPEN | jump * n.WET)]
            parts: list[Array] = [np.zeros(0, ENDING)]
            for block in self._endings.blocks(launches):
                parts.append((yield from self._endings.find_exits(block, jump, farthest, listed)))
            endings = self._doubted(np.concatenate(parts))
            if not regions.isdisjoint(graph.fatal):
                endings = endings.compress(graph.are_outside(endings["end"], listed))
            endings = endings.take(np.lexsort((endings["distance"], ~endings["is_easy"])))
            for flight in self._flights.spaced(endings, jump, CELL)[:most]:
                for move in variants(self._bot, graph.position(flight.launch), self._flights.move(flight)):
                    found = self._search.attempt(flight.launch, move)
                    yield
                    if found is End.KILLED or (not isinstance(found, End) and graph.region[found] not in regions):
                        return

    def _trust_falls(self, found: Array, jump: bool) -> None:
        for flight in [each for each in self._flights.spaced(found, jump, CELL) if each.edge not in self._edges]:
            self._search.unplayed.add(move := self._flights.move(flight))
            start, name = flight.launch, self._field.label(flight.rim)
            self._search.add_fall(start, move, flight.edge, name, self._graph.position(start))
            self._edges.add(flight.edge)
            self.open_edges.add(flight.edge)

    def _still_new(self, found: Array) -> Array:
        """A node that is no part of any plain ground adds nothing beside one that has been reached."""
        if not len(found):
            return found
        is_new = ~self._graph.reached[ends := found["end"].astype(np.intp)]
        (marginal,) = (is_new & ~self._field.is_solid(ends)).nonzero()
        is_new[marginal] = ~self._search.beside_reached(ends[marginal])
        return found.compress(is_new)

    def _put_off(self, flight: Flight, is_far: bool) -> None:
        heapq.heappush(
            self._doubtful,
            (is_far, flight.distance + 2 * int(self._graph.jumps[flight.launch]), next(self._numbers), flight),
        )

    def _is_open_question(self, flight: Flight) -> bool:
        """Whether it would show something new, and ends somewhere that the player fits."""
        field, end, flags = self._field, flight.end, self._field.flags.item(flight.end)
        if flags & n.VOID:
            if flight.edge in self.open_edges:
                self._graph.rims.append((flight.edge, int(self._graph.jumps[flight.launch]) + flight.jump))
                return False
            return bool(not flags & n.SLIM or self._flights.room_at_end(flight))
        if self._graph.reached[end]:
            return False
        if field.is_solid(end):
            return True
        if (flags & n.SLIM and flight.distance > _NEAR_NOOK) or self._search.is_beside_reached(end):
            return False
        place = self._flights.room_at_end(flight) if flags & n.SLIM else field.position(end)
        if place and (flags & n.WEDGE or flight.is_shaft or self._search.trials.can_stand(place)):
            return True
        return bool(place and not flags & n.SLIM and self._search.trials.can_land_near(place))

    def _play(self, flight: Flight) -> None:
        field = self._field
        is_fall = bool(field.flags[flight.end] & n.VOID)
        key = key_of(flight.edge if is_fall else field.position(flight.end), 2 * CELL)
        if self._flights.is_deep(flight):  # Many ends lie beyond one brink.
            key = key_of((*field.position(flight.brink)[:2], field.feet.item(flight.crest)), 2 * CELL)
        # Where much is at stake, a higher launch gets its own tries.
        tried = key, round(field.feet[flight.launch] / CELL) * self._flights.ends_in_the_open(flight)
        if self._failures[tried] >= _MOST_FAILURES:
            return
        move = self._flights.move(flight)
        moves = chain([move], self._flights.further_moves(flight, move))
        self._failures[tried] += not any(self._works(flight, each) for each in moves)

    def _works(self, flight: Flight, wanted: Move) -> bool:
        search, field, is_fall = self._search, self._field, self._field.has(flight.end, n.VOID)
        most = None if self._flights.ends_in_the_open(flight) else _MOST_FOR_A_PERCH * len(self._bot.moveset.leaps)
        for move in islice(variants(self._bot, self._graph.position(flight.launch), wanted), most):
            entries = len(self._graph.entries)
            found = search.attempt(flight.launch, move, (flight.edge, field.label(flight.rim)) if is_fall else None)
            if is_fall and found is End.FELL:
                self.open_edges.add(flight.edge)
                return True
            # The floor before a window is as high as the one behind it.
            is_back = field.is_solid(flight.end) and len(self._graph.entries) == entries
            if not (is_back or isinstance(found, End)) and abs(field.level[found] - field.level[flight.end]) < 0.3:
                return True
        return False
