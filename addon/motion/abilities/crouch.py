"""Crouching, and standing up again once there is room."""

from collections.abc import Sequence

from ...settings import Settings
from ..events import Event
from ..motor.motor import Motor
from ..state import Command, PlayerState
from .ability import Ability, Manoeuvre, Obstacle, Reach


class Crouch(Ability):
    name = "Crouch"
    updates_when_disabled = True

    def is_enabled(self, settings: Settings) -> bool:
        return settings.use_crouch

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        settings, standing, height = motor.settings, motor.standing_height, state.height
        crouched = command.crouch and settings.use_crouch
        if not crouched:
            if height == standing:
                return state._replace(crouched=False) if state.crouched else state
            crouched = motor.capsule.sweep(state.position, height, (0.0, 0.0, standing - height))[2] is not None
        lowest, time = settings.crouched_height, settings.crouch_transition_time
        change = (standing - lowest) * motor.dt / time + 1e-12 if time and standing > lowest else standing
        height = min(height, max(lowest, height - change)) if crouched else min(standing, height + change)
        if height == state.height and crouched == state.crouched:
            return state
        return state._replace(height=height, crouched=crouched)

    def speed(self, settings: Settings, state: PlayerState, command: Command, speed: float) -> float:
        return settings.crouch_speed if state.crouched else speed

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach._replace(lowest_height=settings.crouched_height)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        return (Manoeuvre("duck", lambda command, _: command._replace(crouch=True)),)

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return (Obstacle("tunnel", "Crouch tunnel"),)
