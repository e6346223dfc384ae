"""On a ladder volume."""

from ..events import Event
from ..motor.ledge import find_ledge
from ..pulling_up import pull_up
from ..simulation import Simulation
from ..state import Command, PlayerState
from ..volumes.ladders import LET_GO, RUNGS, STEERS
from .walk import Walk

_PUSH_OFF = 2.0  # m/s
_STAND_OFF = 0.01
_UNDER_THE_TOP = 0.05  # With no ledge to step onto, the climb ends here.
_FULL_PUSH = 0.7  # Input within 45° of the wall climbs at full speed.


class Climb(Walk):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        motor, speed, rungs = sim.motor, sim.settings.climb_speed, RUNGS.get(state)
        assert rungs, "only Ladders starts this mode"
        (dx, dy), (x, y, z), wish = rungs.toward, state.position, command.wish
        if command.jump:
            state = state._replace(mode="walk", velocity=(-dx * _PUSH_OFF, -dy * _PUSH_OFF, 0.0))
            return LET_GO.set(RUNGS.set(state, None), True)
        toward, aside = wish[0] * dx + wish[1] * dy, wish[0] * dy - wish[1] * dx
        if toward > 0 and (
            ledge := find_ledge(motor, state.position, state.height, rungs.toward, z + state.height / 2)
        ):
            return pull_up(RUNGS.set(state, None), ledge)
        rise = speed * max(-1.0, min(toward / _FULL_PUSH, 1.0))
        rise = min(rise, max(rungs.top - _UNDER_THE_TOP - z, 0.0) / motor.dt)
        aside = aside * speed / 2 if abs(toward) < STEERS * abs(aside) else 0.0
        gap = rungs.wall - motor.capsule.radius - _STAND_OFF - x * dx - y * dy
        closer = max(-speed, min(gap / motor.dt, speed))
        velocity = (dx * closer + dy * aside, dy * closer - dx * aside, rise)
        move = (velocity[0] * motor.dt, velocity[1] * motor.dt, rise * motor.dt)
        moved = motor.move_in_air(state.position, state.height, move, velocity, (0.0, 0.0))
        state = state.moved(moved.position, moved.position, (0.0, 0.0, moved.velocity[2]), None, 0.0, None)
        if moved.footing and rise <= 0 and moved.footing.contact.on_face:
            return RUNGS.set(state._replace(mode="walk", footing=moved.footing), None)
        return state

    def describe(self, state: PlayerState) -> str:
        return "on a ladder"
