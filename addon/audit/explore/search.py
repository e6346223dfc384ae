"""The work that is waiting, and the record of what each rollout showed."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, groupby
from math import dist, hypot, inf
from typing import NamedTuple

from ...motion.events import Tick
from ...motion.state import Command, PlayerState
from ...motion.volumes.links import TRANSIT
from ...vectors import DOWN, UP, Vec3, add_scaled, dot
from .bot import Bot, Rollout, is_jump
from .graph import CELL, Graph, MoveKind, SearchNode, cell_of, centre_of

Work = Iterator[None]  # Yields wherever it can be paused.

_JUMP_DELAY = 30.0  # Seconds of walking that are tried before a jump is, so that routes walk where they can.


class Fall(NamedTuple):
    node: SearchNode  # The respawn.
    edge: Vec3  # The last ground that the player passed over.
    object: str
    last_stood: Vec3
    stood_on: str


class Crossing(NamedTuple):
    """Ground that a rollout stood on in passing. It is reached, but there was no stopping there to explore from."""

    state: PlayerState
    place: int  # Where the rollout began.
    move_kind: MoveKind


class Search:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.graph = Graph(bot.motor)
        self.falls: dict[tuple[int, int, int], Fall] = {}
        self.crossings: dict[tuple[int, int, int], Crossing] = {}
        self.on_new_place: list[Callable[[SearchNode], None]] = []
        self.unfinished: Counter[int] = Counter()  # Waiting work, by the place that it starts from.
        self.done = 0
        self._queue: list[tuple[float, int, int, Work]] = []
        self._numbers = count()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def rollout(self, origin: SearchNode) -> Rollout:
        return Rollout(self.bot, origin)

    def add_place(self, node: SearchNode) -> None:
        self.graph.add(node)
        for listener in self.on_new_place:
            listener(node)

    def schedule(self, origin: SearchNode, work: Work, jumps: bool = False) -> None:
        turn = origin.ticks + jumps * _JUMP_DELAY * self.bot.settings.player_fps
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

    def record(self, rollout: Rollout) -> SearchNode:
        """Adds the places and moves of a rollout to the graph, and returns its end."""
        if (
            rollout.commands and rollout.state.footing is None
        ):  # A place in the air is one where the player hangs wedged.
            rollout.land(rollout.commands[-1]._replace(jump=False, move=(0.0, 0.0)))
        graph, ticks = self.graph, rollout.ticks
        place, move_kind, reversible, read = (
            rollout.origin.place,
            MoveKind.WALK,
            on_plain_ground(rollout.origin.last),
            0,
        )
        for index in self._resting_ticks(ticks):
            for command, tick in zip(rollout.commands[read : index + 1], ticks[read : index + 1], strict=True):
                move_kind = max(move_kind, _move_kind(command, tick))
                reversible = reversible and on_plain_ground(tick)
            read, found = index + 1, graph.place_of(ticks[index].state)
            if found is None:
                self.add_place(rollout.node(read))
                found = len(graph.places) - 1
            graph.connect(place, found, move_kind)
            if reversible:
                graph.connect(found, place, move_kind)
            if found != place or reversible:
                move_kind = MoveKind.WALK
            place, reversible = found, on_plain_ground(ticks[index])
        if rollout.left_the_ground:
            self._note_crossings(rollout)
        end = rollout.node()
        end.place = place
        if respawn := end.last.respawn:
            graph.fatal.add(place)
            if respawn.cause == "fall":
                self._record_fall(end, respawn.origin, [rollout.origin.state, *rollout.states[:-1]])
        return end

    def _note_crossings(self, rollout: Rollout) -> None:
        move_kind = MoveKind.WALK
        for command, tick in zip(rollout.commands, rollout.ticks, strict=True):
            state = tick.state
            move_kind = max(move_kind, _move_kind(command, tick))
            if state.footing and not tick.respawn:
                key = (*cell_of(state.position), round(state.position[2] / CELL))
                if key not in self.crossings:
                    self.crossings[key] = Crossing(state, rollout.origin.place, move_kind)

    def _resting_ticks(self, ticks: list[Tick]) -> Iterator[int]:
        """For each cell that was crossed, the tick nearest its middle from which the player can still turn back."""
        bot, last, states = self.bot, len(ticks) - 1, [tick.state for tick in ticks]
        braking = round(2 * bot.usual_speed / bot.acceleration / bot.motor.dt)
        cells = [cell_of(tick.state.position) if tick.state.footing and not tick.respawn else None for tick in ticks]
        for cell, run in groupby(range(len(states)), cells.__getitem__):
            inside = list(run)
            if inside[-1] == last and not ticks[last].respawn:
                yield last
            elif cell:
                x, y = centre_of(cell)
                index = min(inside, key=lambda tick: hypot(states[tick].position[0] - x, states[tick].position[1] - y))
                speed = hypot(*states[index].velocity) / bot.usual_speed
                if speed < 0.4 or (speed < 1.05 and None not in cells[index : index + braking]):
                    yield index

    def _record_fall(self, end: SearchNode, last_stood: Vec3, states: list[PlayerState]) -> None:
        motor = self.bot.motor
        left = max((index for index, state in enumerate(states) if state.footing), default=0)
        footing, edge = states[left].footing, states[left].position
        stood_on = footing.contact.triangle.body.label if footing else ""
        name, probed = stood_on, (inf, inf)
        for state in reversed(states[left + 1 :]):
            if state.position[2] >= motor.world.lowest and dist(state.position[:2], probed) > 0.25:
                probed = state.position[:2]
                if below := motor.capsule.ray(add_scaled(state.position, UP, 0.01), DOWN, inf):
                    edge, name = below.point, below.triangle.body.label
                    break
        key = (*cell_of(edge), round(edge[2]))
        known = self.falls.get(key)
        if known is None or (end.jumps, end.ticks) < (known.node.jumps, known.node.ticks):
            self.falls[key] = Fall(end, edge, name, last_stood, stood_on)


def _move_kind(command: Command, tick: Tick) -> MoveKind:
    return MoveKind.JUMP if is_jump(command, tick) else MoveKind.CROUCH if tick.state.crouched else MoveKind.WALK


def on_plain_ground(tick: Tick) -> bool:
    """A move that is on such ground throughout can be walked the other way as well."""
    footing = tick.state.footing
    return (
        footing is not None
        and TRANSIT.get(tick.state) is None
        and abs(tick.step_rise) < 0.02
        and dot(footing.normal, footing.contact.normal) > 0.98
    )
