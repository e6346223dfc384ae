"""Jumping from the ground."""

from collections.abc import Sequence
from math import hypot

from ...settings import Settings
from ..events import Event, Jumped
from ..motor.motor import Motor
from ..state import Command, PlayerState
from .ability import Ability, Manoeuvre, Obstacle, Reach


def take_off(motor: Motor, state: PlayerState, events: list[Event]) -> PlayerState:
    power = motor.settings.crouch_jump_power if state.crouched else motor.settings.jump_power
    if not power:
        return state
    x, y, _ = state.velocity
    rise = power + max(0.0, state.carried[2])  # A rising lift adds its speed. A sinking one takes none away.
    events.append(Jumped(rise))
    return state._replace(velocity=(x, y, rise), footing=None, takeoff_speed=hypot(x, y))


def has_jumped(events: list[Event]) -> bool:
    """Whether an earlier ability has used this tick's press."""
    return any(isinstance(each, Jumped) for each in events)


class Jump(Ability):
    name = "Jump"

    def is_enabled(self, settings: Settings) -> bool:
        return settings.use_jump

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        return take_off(motor, state, events) if command.jump and state.footing else state

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach._replace(launch_speed=settings.jump_power, crouched_launch_speed=settings.crouch_jump_power)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        return (Manoeuvre("take_off", lambda command, _: command._replace(jump=True)),)

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return (Obstacle("ledge", "Jump up"), Obstacle("gap", "Jump across")) if settings.jump_power else ()
