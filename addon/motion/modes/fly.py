"""Flying through walls, with no gravity."""

from math import hypot

from ...vectors import UP, add_scaled, scaled, to_world, view_direction
from ..events import Event
from ..simulation import Simulation
from ..state import Command, PlayerState
from .mode import Mode

_BOOST = 2.0  # Times the walking or running speed.


class Fly(Mode):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        (right, forward), motor = command.move, sim.motor
        direction = add_scaled((*to_world(right, 0.0, command.heading), 0.0), UP, command.rise)
        direction = add_scaled(direction, view_direction(command.heading, command.pitch), forward)
        speed = _BOOST * (sim.settings.run_speed if command.run else sim.settings.walk_speed)
        velocity = scaled(direction, speed / max(1.0, hypot(*direction)))
        position = add_scaled(state.position, velocity, motor.dt)
        return state.detached("fly")._replace(
            position=position, height=motor.standing_height, last_stood=position, velocity=velocity
        )
