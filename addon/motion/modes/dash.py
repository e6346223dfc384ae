"""The burst of a dash. It follows the ground, and keeps its height in the air."""

from math import hypot

from ...vectors import Vec2
from ..abilities.dash import BURST
from ..events import Blocked, Event, Stepped
from ..simulation import Simulation
from ..state import Command, PlayerState
from ..volumes.triggers import SWEPT_FROM
from .walk import Walk


class Dashing(Walk):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        motor, burst = sim.motor, BURST.get(state)
        assert burst, "only Dash starts this mode"
        (dx, dy), start, rise = burst.stride, state.position, 0.0
        wish: Vec2 = (dx / hypot(dx, dy), dy / hypot(dx, dy))
        if state.footing:
            position, _, footing, blocker, rise = motor.move_on_ground(
                start, state.height, state.footing, burst.stride, burst.stride, wish
            )
        else:
            flown = motor.move_in_air(start, state.height, (dx, dy, 0.0), (dx, dy, 0.0), wish)
            position, footing, blocker = flown.position, flown.footing, flown.blocker
        if blocker:
            events.append(Blocked(blocker))
        if rise:
            events.append(Stepped(rise))
        last_stood, is_over = position if footing else state.last_stood, burst.ticks == 1
        x, y = burst.exit_velocity if is_over else (dx / motor.dt, dy / motor.dt)
        state = state.moved(position, last_stood, (x, y, 0.0), footing, hypot(*burst.exit_velocity), None)
        state = SWEPT_FROM.set(state, start)
        if is_over:
            return BURST.set(state._replace(mode="walk"), None)
        return BURST.set(state, burst._replace(ticks=burst.ticks - 1))

    def describe(self, state: PlayerState) -> str:
        return "dashing"
