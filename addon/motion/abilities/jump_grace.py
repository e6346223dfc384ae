"""Jumps that are pressed a little late, or a little early, and still count."""

from collections.abc import Sequence

from ...settings import Settings
from ..events import Event
from ..motor.motor import Motor
from ..state import Command, PlayerState, Slot
from .ability import PASSIVE, Ability, Manoeuvre, Obstacle, Reach
from .jump import has_jumped, take_off

_COYOTE_TICKS = Slot("coyote ticks left", 0)
_BUFFERED_TICKS = Slot("buffered ticks left", 0)


class CoyoteTime(Ability):
    name = "Coyote Time"

    def is_enabled(self, settings: Settings) -> bool:
        return bool(settings.use_jump and settings.coyote_time)

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        if state.footing:
            return _COYOTE_TICKS.set(state, round(motor.settings.coyote_time / motor.dt))
        left = _COYOTE_TICKS.get(state) if state.velocity[2] <= 0 else 0  # A rising player did not walk off.
        if left and command.jump:
            return _COYOTE_TICKS.set(take_off(motor, state, events), 0)
        return _COYOTE_TICKS.set(state, max(left - 1, 0))

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach.plus(distance=reach.speed * settings.coyote_time)._replace(late_take_off=settings.coyote_time)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        return PASSIVE

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return (Obstacle("late gap", "Late jump across"),)


class JumpBuffer(Ability):
    name = "Jump Buffer"

    def is_enabled(self, settings: Settings) -> bool:
        return bool(settings.use_jump and settings.jump_buffer_time)

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        left = _BUFFERED_TICKS.get(state)
        if has_jumped(events):
            return _BUFFERED_TICKS.set(state, 0)
        if state.footing and left:
            return _BUFFERED_TICKS.set(take_off(motor, state, events), 0)
        fresh = round(motor.settings.jump_buffer_time / motor.dt)
        return _BUFFERED_TICKS.set(state, fresh if command.jump else max(left - 1, 0))

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        return PASSIVE
