"""Teleport volumes."""

from collections.abc import Mapping
from math import inf

from ...collision import Body
from ...vectors import Vec3
from ..events import Event, Teleported
from ..motor.motor import Motor
from ..spawning import teleport
from ..state import PlayerState, Slot
from .triggers import Triggers
from .volume import Volume

ARRIVED = Slot("just teleported", False, persistent=True)  # Until the player has left every teleport volume.


class Teleports(Volume):
    def __init__(self, targets: Mapping[Body, Vec3]) -> None:
        self.targets = dict(targets)
        self.parts = [*targets, *((body.label, target) for body, target in targets.items())]
        self.lowest = min((body.lowest for body in targets), default=inf)
        self._triggers = Triggers(targets)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        touched = self._triggers.holding(state, motor.settings)
        if not touched or ARRIVED.get(state):
            return ARRIVED.set(state, bool(touched))
        events[:] = [Teleported(touched[0].label)]  # The others happened somewhere else.
        return ARRIVED.set(teleport(motor, state, self.targets[touched[0]]), True)

    def touches(self, motor: Motor, state: PlayerState) -> bool:
        return not ARRIVED.get(state) and bool(self._triggers.holding(state, motor.settings))
