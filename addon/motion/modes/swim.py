"""In water: afloat, diving, or wading where it is too shallow to float."""

from math import exp, hypot

from ..abilities.crouch import Crouch
from ..events import Blocked, Event, Stepped
from ..motor.ledge import find_ledge
from ..pulling_up import pull_up
from ..simulation import Simulation
from ..state import Command, PlayerState
from ..volumes.water import SURFACE, floating_depth
from .walk import Walk

_DRAG = 6.0  # 1/s. How fast the velocity becomes the one that is wished for.
_SETTLING = 3.0  # 1/s. The speed toward the floating height, for each metre from it.
_BUOYANT_SPEED = 1.5  # m/s
_NEAR_SURFACE = 0.3  # A bank is climbed from no further under the floating height.
_CROUCH = Crouch()


class Swim(Walk):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        motor, settings, surface = sim.motor, sim.settings, SURFACE.get(state)
        if surface is None:  # An edit has taken the water away.
            return state.detached("walk")
        state = _CROUCH.update(motor, state, command, events)
        position, wish, footing = state.position, command.wish, state.footing
        up, afloat = command.rise or float(command.jump - command.crouch), surface - floating_depth(settings)
        speed, below = settings.swim_speed / max(1.0, hypot(*wish, up)), afloat - position[2]
        rise = min(up * speed or _BUOYANT_SPEED, _SETTLING * below) if up >= 0 or below < 0 else up * speed
        rise = min(rise, up * speed) if up < 0 else rise
        kept = exp(-_DRAG * motor.dt)
        x, y, z = (
            wished + (own - wished) * kept
            for own, wished in zip(state.velocity, (wish[0] * speed, wish[1] * speed, rise), strict=True)
        )
        z = min(z, max(below, 0.0) / motor.dt)  # The head never leaves the water.
        if footing and rise <= 0:
            position, (x, y), footing, blocker, stepped = motor.move_on_ground(
                position, state.height, footing, (x * motor.dt, y * motor.dt), (x, y), wish
            )
            z = 0.0
            events += [Stepped(stepped)] * bool(stepped)
        else:
            position, (x, y, z), footing, _, blocker, _, _ = motor.move_in_air(
                position, state.height, (x * motor.dt, y * motor.dt, z * motor.dt), (x, y, z), wish
            )
        state = state.moved(position, position, (x, y, z), footing, hypot(x, y), None)
        may_leave, highest = blocker and up >= 0 and below < _NEAR_SURFACE, surface + settings.water_exit_height
        if may_leave and (ledge := find_ledge(motor, position, state.height, wish, highest)):
            return pull_up(state, ledge)
        events += [Blocked(blocker)] if blocker else []
        return state

    def describe(self, state: PlayerState) -> str:
        return "swimming"
