"""Jump pads."""

from collections.abc import Iterable
from math import hypot, inf
from typing import NamedTuple

from ...ballistics import launch_speed
from ...collision import Body
from ...vectors import Vec3, subtract
from ..events import Event, Launched
from ..motor.motor import Motor
from ..state import PlayerState
from .triggers import Triggers
from .volume import Volume


class Pad(NamedTuple):
    body: Body
    centre: Vec3
    target: Vec3  # Above the centre.

    def velocity(self, gravity: float) -> Vec3:
        """With which the centre would peak at the target."""
        x, y, rise = subtract(self.target, self.centre)
        speed = launch_speed(rise, gravity)
        return x * gravity / speed, y * gravity / speed, speed


class Pads(Volume):
    def __init__(self, pads: Iterable[Pad]) -> None:
        self.pads = {each.body: each for each in pads}
        self.parts = [*self.pads, *((each.body.label, *each[1:]) for each in self.pads.values())]
        self.lowest = min((body.lowest for body in self.pads), default=inf)
        self._triggers = Triggers(self.pads)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        if not (touched := self._triggers.holding(state, motor.settings)):
            return state
        velocity = self.pads[touched[0]].velocity(motor.settings.gravity)
        events.append(Launched(touched[0].label))
        return state.without_transient_slots().detached("walk")._replace(
            velocity=velocity, takeoff_speed=hypot(*velocity[:2]), crouched=state.crouched
        )  # fmt: skip

    def touches(self, motor: Motor, state: PlayerState) -> bool:
        return bool(self._triggers.holding(state, motor.settings))
