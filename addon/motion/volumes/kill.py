"""Kill volumes."""

from collections.abc import Iterable
from math import inf

from ...collision import Body
from ...collision.capsule import SKIN
from ...vectors import UP, Vec3, add_scaled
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

    def over(self, motor: Motor, state: PlayerState, floor: Vec3) -> str:
        """The name of one that would touch this player on a point of the floor, or nothing."""
        standing = state.without_transient_slots()._replace(position=add_scaled(floor, UP, SKIN))
        return next((body.label for body in self._triggers.holding(standing, motor.settings)), "")
