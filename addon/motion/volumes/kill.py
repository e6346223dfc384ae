"""Kill volumes."""

from collections.abc import Iterable
from math import inf

from ...collision import Body
from ..events import Event, Respawned
from ..motor.motor import Motor
from ..spawning import respawn
from ..state import PlayerState
from .triggers import Triggers
from .volume import Volume


class KillVolumes(Volume):
    lowest = -inf

    def __init__(self, bodies: Iterable[Body]) -> None:
        self.parts = self.bodies = list(bodies)
        self._triggers = Triggers(self.bodies)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        if touched := self._triggers.holding(state, motor.settings):
            return respawn(motor, state, events, Respawned("kill", state.last_stood, touched[0].label))
        return state

    def touches(self, motor: Motor, state: PlayerState) -> bool:
        return bool(self._triggers.holding(state, motor.settings))
