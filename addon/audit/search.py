"""The work that is waiting, and the record of what each trip showed."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, groupby
from math import dist, hypot, inf
from typing import NamedTuple

from ..motion import Command, State
from ..vectors import DOWN, UP, Vec3, add_scaled, dot
from .graph import CELL, CROUCH, JUMP, WALK, Graph, Moment, cell_of, centre_of
from .trip import Pilot, Trip

Work = Iterator[None]  # Yields wherever it can be paused.

_JUMP_DELAY = 30.0  # Seconds of walking that are tried before a jump is, so that routes walk where they can.


class Fall(NamedTuple):
    moment: Moment  # The respawn.
    edge: Vec3  # The last ground that the player passed over.
    object: str
    left: str  # What the player last stood on.


class Crossing(NamedTuple):
    """Ground that a trip stood on in passing. It is reached, but there was no stopping there to explore from."""

    state: State
    place: int  # Where the trip began.
    manner: int


class Search:
    def __init__(self, pilot: Pilot) -> None:
        self.pilot = pilot
        self.graph = Graph(pilot.controller)
        self.falls: dict[tuple[int, int, int], Fall] = {}
        self.crossings: dict[tuple[int, int, int], Crossing] = {}
        self.on_new_place: list[Callable[[Moment], None]] = []
        self.unfinished: Counter[int] = Counter()  # Waiting work, by the place that it starts from.
        self.done = 0
        self._queue: list[tuple[float, int, int, Work]] = []
        self._numbers = count()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def trip(self, origin: Moment) -> Trip:
        return Trip(self.pilot, origin)

    def add_place(self, moment: Moment) -> None:
        self.graph.add(moment)
        for listener in self.on_new_place:
            listener(moment)

    def schedule(self, origin: Moment, work: Work, jumps: bool = False) -> None:
        turn = origin.ticks + jumps * _JUMP_DELAY * self.pilot.settings.player_fps
        self.unfinished[origin.place] += 1
        heapq.heappush(self._queue, (turn, next(self._numbers), origin.place, work))

    def work(self) -> Work:
        """Nearest the spawn first, until nothing waits."""
        while self._queue:
            entry = heapq.heappop(self._queue)
            if next(entry[3], True):
                self.unfinished[entry[2]] -= 1
                self.done += 1
            else:
                heapq.heappush(self._queue, entry)
            yield

    def abandon_waiting(self) -> None:
        """Their places stay unfinished."""
        self._queue.clear()

    def record(self, trip: Trip) -> Moment:
        """Adds the places and moves of a trip to the graph, and returns its end."""
        if trip.commands and trip.state.footing is None:  # A place in the air is one where the player hangs wedged.
            trip.land(trip.commands[-1]._replace(jump=False, move=(0.0, 0.0)))
        graph, states = self.graph, trip.states
        place, manner, reversible, read = trip.origin.place, WALK, on_plain_ground(trip.origin.state), 0
        for index in self._stops(states):
            for command, state in zip(trip.commands[read : index + 1], states[read : index + 1], strict=True):
                manner = max(manner, _manner(command, state))
                reversible = reversible and on_plain_ground(state)
            read, found = index + 1, graph.place_of(states[index])
            if found is None:
                self.add_place(trip.moment(read))
                found = len(graph.places) - 1
            graph.connect(place, found, manner)
            if reversible:
                graph.connect(found, place, manner)
            if found != place or reversible:
                manner = WALK
            place, reversible = found, on_plain_ground(states[index])
        if trip.left_the_ground:
            self._note_crossings(trip)
        end = trip.moment()
        end.place = place
        if end.state.respawned:
            graph.deadly.add(place)
            if not end.state.killed_by:
                self._record_fall(end, [trip.origin.state, *states[:-1]])
        return end

    def _note_crossings(self, trip: Trip) -> None:
        manner = WALK
        for command, state in zip(trip.commands, trip.states, strict=True):
            manner = max(manner, _manner(command, state))
            if state.footing and not state.fell_from:
                key = (*cell_of(state.position), round(state.position[2] / CELL))
                if key not in self.crossings:
                    self.crossings[key] = Crossing(state, trip.origin.place, manner)

    def _stops(self, states: list[State]) -> Iterator[int]:
        """For each cell that was crossed, the tick nearest its middle from which the player can still turn back."""
        pilot, last = self.pilot, len(states) - 1
        braking = round(2 * pilot.usual_speed / pilot.acceleration / pilot.controller.dt)
        cells = [cell_of(state.position) if state.footing and not state.fell_from else None for state in states]
        for cell, run in groupby(range(len(states)), cells.__getitem__):
            ticks = list(run)
            if ticks[-1] == last and not states[last].fell_from:
                yield last
            elif cell:
                x, y = centre_of(cell)
                index = min(ticks, key=lambda tick: hypot(states[tick].position[0] - x, states[tick].position[1] - y))
                speed = hypot(*states[index].velocity) / pilot.usual_speed
                if speed < 0.4 or (speed < 1.05 and None not in cells[index : index + braking]):
                    yield index

    def _record_fall(self, end: Moment, states: list[State]) -> None:
        controller = self.pilot.controller
        left = max((index for index, state in enumerate(states) if state.footing), default=0)
        footing, edge = states[left].footing, states[left].position
        stood_on = footing.contact.triangle.body.label if footing else ""
        name, probed = stood_on, (inf, inf)
        for state in reversed(states[left + 1 :]):
            if state.position[2] >= controller.world.lowest and dist(state.position[:2], probed) > 0.25:
                probed = state.position[:2]
                if below := controller.capsule.ray(add_scaled(state.position, UP, 0.01), DOWN, inf):
                    edge, name = below.point, below.triangle.body.label
                    break
        key = (*cell_of(edge), round(edge[2]))
        known = self.falls.get(key)
        if known is None or (end.jumps, end.ticks) < (known.moment.jumps, known.moment.ticks):
            self.falls[key] = Fall(end, edge, name, stood_on)


def _manner(command: Command, after: State) -> int:
    return JUMP if command.jump and not after.transit else CROUCH if after.crouched else WALK


def on_plain_ground(state: State) -> bool:
    """A move that is on such ground throughout can be walked the other way as well."""
    footing = state.footing
    return (
        footing is not None
        and state.transit is None
        and abs(state.step_rise) < 0.02
        and dot(footing.normal, footing.contact.normal) > 0.98
    )
