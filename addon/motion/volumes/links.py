"""Ladders, lifts and teleporters: two points between which the player is carried."""

from collections.abc import Iterable
from math import hypot, inf
from typing import Literal, NamedTuple

from ...vectors import ZERO, Vec3
from ..events import Event
from ..motor.motor import Motor
from ..state import Command, PlayerState, Slot
from .volume import Volume

LinkKind = Literal["ladder", "lift", "teleporter"]

LINK_REACH = 0.6  # How near the feet must be to a link's end, across and in height.


class Link(NamedTuple):
    name: str
    kind: LinkKind
    start: Vec3
    end: Vec3
    both_ways: bool = True

    def starts_at(self, position: Vec3) -> bool:
        x, y, z = self.start
        return abs(position[2] - z) <= LINK_REACH and hypot(position[0] - x, position[1] - y) <= LINK_REACH


class Transit(NamedTuple):
    link: Link
    stage: Literal["to_corner", "to_end", "arrived"]


TRANSIT = Slot[Transit | None]("transit", None)


class Links(Volume):
    """A teleporter acts on whoever enters it. A ladder or a lift waits for the jump key, so it can be walked past."""

    def __init__(self, links: Iterable[Link]) -> None:
        self.parts = links = list(links)
        returns = [link._replace(start=link.end, end=link.start) for link in links if link.both_ways]
        self.ways = links + returns  # One for each direction in which a link can be taken.
        self.lowest = min((way.start[2] for way in self.ways), default=inf)

    def intercept(self, motor: Motor, state: PlayerState, command: Command) -> PlayerState | None:
        for way in self.ways:
            if way.starts_at(state.position) and (
                not TRANSIT.get(state) if way.kind == "teleporter" else command.jump and state.grounded
            ):
                carried = state.detached("link")._replace(velocity=ZERO, crouched=state.crouched)
                return TRANSIT.set(carried, Transit(way, "to_corner"))
        return None

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        """A player who has just arrived must step off a teleporter before it takes them back."""
        if TRANSIT.get(state) and not any(
            way.kind == "teleporter" and way.starts_at(before.position) for way in self.ways
        ):
            return TRANSIT.set(state, None)
        return state

    def prompt(self, state: PlayerState) -> str:
        if state.mode == "link" and (transit := TRANSIT.get(state)):
            return f"On the {transit.link.kind}: {transit.link.name}"
        for way in self.ways:
            if way.kind != "teleporter" and state.grounded and way.starts_at(state.position):
                return f"Jump to take the {way.kind}: {way.name}"
        return ""
