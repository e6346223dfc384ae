"""What moves the player besides the controller: ladders, lifts, teleporters and kill volumes."""

from collections.abc import Iterable
from math import dist, hypot
from typing import Literal, NamedTuple

from ..collision import Body
from ..settings import Settings
from ..vectors import Vec3, add_scaled, subtract
from .controller import Controller
from .state import Command, State
from .volumes.triggers import Triggers

LinkKind = Literal["ladder", "lift", "teleporter"]

LINK_REACH = 0.6  # How near the feet must be to a link's end, across and in height.
_SPEEDS = {"ladder": 2.0, "lift": 3.0}  # m/s
_FIRST_LEG, _LAST_LEG, _ARRIVED = range(3)


class Link(NamedTuple):
    name: str
    kind: LinkKind
    start: Vec3
    end: Vec3
    both_ways: bool = True

    def starts_at(self, position: Vec3) -> bool:
        x, y, z = self.start
        return abs(position[2] - z) <= LINK_REACH and hypot(position[0] - x, position[1] - y) <= LINK_REACH


class Passages:
    """A teleporter acts on whoever enters it. A ladder or a lift waits for the jump key, so it can be walked past."""

    def __init__(self, links: Iterable[Link] = (), kill_volumes: Iterable[Body] = ()) -> None:
        self.links = list(links)
        self.kill_volumes = list(kill_volumes)
        returns = [link._replace(start=link.end, end=link.start) for link in self.links if link.both_ways]
        self.ways = self.links + returns  # One for each direction in which a link can be taken.
        self._killers = Triggers(self.kill_volumes)

    def step(self, controller: Controller, state: State, command: Command) -> State:
        if command.fly or not (self.ways or self.kill_volumes):
            return controller.step(state, command)
        if state.transit and self.is_carrying(state):
            return self._carry(controller, state, *state.transit)
        just_arrived = None
        for index, way in enumerate(self.ways):
            if not way.starts_at(state.position):
                continue
            if way.kind == "teleporter" and state.transit:  # They must step off it before it takes them back.
                just_arrived = state.transit
            elif way.kind == "teleporter" or (command.jump and state.grounded):
                return _carried(state, state.position, (index, _FIRST_LEG))
        moved = controller.step(state, command)
        if killer := self.killer_of(moved, controller.settings):
            return controller.spawn(state.home)._replace(fell_from=moved.last_stood, killed_by=killer.label)
        return moved._replace(transit=just_arrived) if just_arrived else moved

    def killer_of(self, state: State, settings: Settings) -> Body | None:
        return next(iter(self._killers.holding(state, settings)), None) if self.kill_volumes else None

    @staticmethod
    def is_carrying(state: State) -> bool:
        return state.transit is not None and state.transit[1] != _ARRIVED

    def describe(self, state: State) -> str:
        """A line for the display, or nothing."""
        if state.transit and self.is_carrying(state):
            way = self.ways[state.transit[0]]
            return f"On the {way.kind}: {way.name}"
        for way in self.ways:
            if way.kind != "teleporter" and state.grounded and way.starts_at(state.position):
                return f"Jump to take the {way.kind}: {way.name}"
        return ""

    def explain_respawn(self, state: State) -> str:
        if state.killed_by:
            return f"Entered the kill volume {state.killed_by}"
        x, y, z = state.fell_from or state.position
        return f"Fell out of the level from {x:.1f}, {y:.1f}, {z:.1f} m"

    def _carry(self, controller: Controller, state: State, index: int, leg: int) -> State:
        way = self.ways[index]
        if way.kind != "teleporter":
            low, high = sorted((way.start, way.end), key=lambda end: end[2])
            # Up and then across, or across and then down, as a ladder against a ledge is climbed.
            target = (low[0], low[1], high[2]) if leg == _FIRST_LEG else way.end
            left, stride = dist(state.position, target), _SPEEDS[way.kind] * controller.dt
            if left > stride:
                position = add_scaled(state.position, subtract(target, state.position), stride / left)
                return _carried(state, position, (index, leg))
            if leg == _FIRST_LEG:
                return _carried(state, target, (index, _LAST_LEG))
        return controller.spawn(way.end, state.home)._replace(transit=(index, _ARRIVED))


def _carried(state: State, position: Vec3, transit: tuple[int, int]) -> State:
    return State(position, state.height, state.home, state.last_stood, crouched=state.crouched, transit=transit)
