"""The helicopter as a mode: getting in, flying and getting out."""

from math import dist

from ...vectors import ZERO, Vec3
from ..events import Event
from ..motor.hull import CABIN_RADIUS
from ..motor.motor import Motor
from ..simulation import Simulation
from ..spawning import teleport
from ..state import Command, PlayerState, Slot
from .flight_model import Craft, fly, has_ground_near
from .landing import boarding_place, exit_place
from .mode import Mode

_BOARDING_REACH = 2.0  # In rotor radii.

CRAFT = Slot[Craft | None]("craft", None)
PARKED = Slot[PlayerState | None]("parked", None, persistent=True)  # The helicopter, where the player left it.
# Where the player stood, if the helicopter found no room there. They go back if they get out without flying.
_BOARDED_FROM = Slot[Vec3 | None]("boarded_from", None)


class Helicopter(Mode):
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        craft = _craft_of(state)
        if command.rise > 0 or (not craft.landed and (command.rise or any(command.move))):
            state = _BOARDED_FROM.set(state, None)
        position, velocity, craft = fly(sim.motor, state, craft, command, events)
        last_stood = position if craft.landed else state.last_stood
        return CRAFT.set(state, craft)._replace(position=position, velocity=velocity, last_stood=last_stood)

    def enter(self, motor: Motor, state: PlayerState, command: Command) -> PlayerState:
        """Into the parked helicopter if it is near. Otherwise one comes to the nearest open place."""
        size, parked = motor.settings.rotor_radius, PARKED.get(state)
        is_near = parked and dist(parked.position, state.position) <= _BOARDING_REACH * size
        if parked and is_near and motor.hull.fits(parked.position):
            position, heading = parked.position, _craft_of(parked).heading
        else:
            position, heading = boarding_place(motor, state, command.heading), command.heading
        if dist(state.position, position) > CABIN_RADIUS * size:
            state = _BOARDED_FROM.set(state, state.position)
        return _at_rest(motor, PARKED.set(state, None), position, heading)

    def leave(self, motor: Motor, state: PlayerState) -> PlayerState:
        craft = _craft_of(state)
        position = _BOARDED_FROM.get(state) or exit_place(motor, state.position, craft)
        return teleport(motor, PARKED.set(state, state if craft.landed else None), position)

    def refit(self, motor: Motor, state: PlayerState) -> PlayerState:
        if motor.hull.fits(state.position):
            return state
        heading = _craft_of(state).heading
        return _at_rest(motor, state, boarding_place(motor, state, heading), heading)

    def describe(self, state: PlayerState) -> str:
        return "in the helicopter, " + ("landed" if _craft_of(state).landed else "in the air")


def _at_rest(motor: Motor, state: PlayerState, position: Vec3, heading: float) -> PlayerState:
    """Landed if there is ground close below, and otherwise hovering."""
    state = CRAFT.set(state, Craft(heading, landed=has_ground_near(motor, position)))
    return state.detached("helicopter")._replace(position=position, height=motor.standing_height, velocity=ZERO)


def _craft_of(state: PlayerState) -> Craft:
    craft = CRAFT.get(state)
    assert craft, "the player is not in the helicopter"
    return craft
