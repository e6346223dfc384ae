"""A level burst along the input. This starts it, and the mode "dash" carries it out."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from ...settings import Settings
from ...vectors import Vec2, to_world
from ..events import Event, Tick
from ..motor.motor import Motor
from ..state import Command, PlayerState, Slot
from ..volumes.triggers import SWEPT_FROM
from .ability import Ability, Manoeuvre, Obstacle, Reach


class Burst(NamedTuple):
    stride: Vec2  # Of each tick.
    ticks: int  # That are left.
    exit_velocity: Vec2


BURST = Slot[Burst | None]("dash", None)
_COOLDOWN_TICKS = Slot("dash cooldown", 0)
_USED_IN_AIR = Slot("dashed in the air", False)


def _is_ready(state: PlayerState) -> bool:
    return not (_COOLDOWN_TICKS.get(state) or _USED_IN_AIR.get(state))


class Dash(Ability):
    name = "Dash"

    def is_enabled(self, settings: Settings) -> bool:
        return settings.dash_distance > 0

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        settings, state = motor.settings, SWEPT_FROM.set(state, None)
        if not (command.dash and state.mode == "walk" and _is_ready(state)):
            return state
        x, y = command.wish if any(command.move) else to_world(0.0, 1.0, command.heading)
        x, y, ticks = x / hypot(x, y), y / hypot(x, y), max(1, round(settings.dash_time / motor.dt))
        stride, speed = settings.dash_distance / ticks, hypot(*state.velocity[:2])
        state = BURST.set(state._replace(mode="dash"), Burst((x * stride, y * stride), ticks, (x * speed, y * speed)))
        return _USED_IN_AIR.set(_COOLDOWN_TICKS.set(state, round(settings.dash_cooldown / motor.dt) + 1), True)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        if state.mode == "dash":
            return state
        state = _COOLDOWN_TICKS.set(state, max(_COOLDOWN_TICKS.get(state) - 1, 0))
        return _USED_IN_AIR.set(state, False) if state.footing else state

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach.plus(distance=settings.dash_distance)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        def at_the_peak(command: Command, last: Tick) -> Command:
            state = last.state
            is_due = state.mode == "walk" and not (state.footing or command.jump) and state.velocity[2] <= 0
            return command._replace(dash=True) if is_due and _is_ready(state) else command

        return (Manoeuvre("in_air", at_the_peak),)

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return (Obstacle("gap", "Dash across"),)
