"""Up a ledge's face, and then over its edge."""

from math import dist

from ...vectors import scaled, subtract
from ..events import Event
from ..motor.motor import Motor
from ..pulling_up import LEDGE
from ..simulation import Simulation
from ..spawning import teleport
from ..state import Command, PlayerState
from .walk import Walk

_SPEED = 4.0  # m/s


class PullUp(Walk):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        motor, ledge = sim.motor, LEDGE.get(state)
        if ledge is None:  # An edit has moved the player.
            return state.detached("walk")
        is_up = state.position[2] >= ledge.corner[2] - 1e-6
        target = (ledge.end[0], ledge.end[1], state.position[2]) if is_up else ledge.corner
        left, stride = dist(state.position, target), _SPEED * motor.dt
        if is_up and left <= stride:
            return teleport(motor, state, ledge.end)
        move = scaled(subtract(target, state.position), min(1.0, stride / left))
        position, _, hit = motor.capsule.sweep(state.position, state.height, move)
        state = state._replace(position=position)
        return LEDGE.set(state._replace(mode="walk"), None) if hit else state  # Something has moved into the way.

    def refit(self, motor: Motor, state: PlayerState) -> PlayerState:
        return super().refit(motor, LEDGE.set(state, None))

    def describe(self, state: PlayerState) -> str:
        return "pulling up onto a ledge"
