"""Further jumps before landing."""

from collections.abc import Sequence

from ...ballistics import apex_height
from ...settings import Settings
from ..events import Event, Jumped, Tick
from ..motor.motor import Motor
from ..state import Command, PlayerState, Slot
from .ability import Ability, Manoeuvre, Obstacle, Reach
from .jump import has_jumped

AIR_JUMPS_USED = Slot("air jumps used", 0)
_TIMINGS = (0.0, 0.7, 1.0)  # Falling speeds, over the jump's. The first gains most height, and the last most distance.


class AirJump(Ability):
    name = "Air Jump"

    def is_enabled(self, settings: Settings) -> bool:
        return bool(settings.use_jump and settings.air_jumps and settings.air_jump_power)

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        used, power = AIR_JUMPS_USED.get(state), motor.settings.air_jump_power
        if state.footing or not command.jump or used >= motor.settings.air_jumps or has_jumped(events):
            return state
        events.append(Jumped(power))
        return AIR_JUMPS_USED.set(state._replace(velocity=(*state.velocity[:2], power)), used + 1)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        return AIR_JUMPS_USED.set(state, 0) if state.footing else state

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        count, power, gravity = settings.air_jumps, settings.air_jump_power, settings.gravity
        return reach.plus(height=count * apex_height(power, gravity), time=count * 2 * power / gravity)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        def jump_when_falling_at(speed: float) -> Manoeuvre:
            def control(command: Command, last: Tick) -> Command:
                state = last.state
                is_due = state.mode == "walk" and not state.footing and state.velocity[2] <= -speed
                is_left = AIR_JUMPS_USED.get(state) < settings.air_jumps
                return command._replace(jump=True) if is_due and is_left else command

            return Manoeuvre("in_air", control)

        return [jump_when_falling_at(0.97 * share * settings.air_jump_power) for share in _TIMINGS]

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return Obstacle("ledge", "Air jump up"), Obstacle("gap", "Air jump across")
