"""Puts a player somewhere without moving them there."""

from ..vectors import UP, ZERO, Vec3, add_scaled
from .events import Event, Respawned
from .motor.ground import TOUCHING
from .motor.motor import Motor
from .motor.placing import find_room
from .state import PlayerState

RESPAWN_DEPTH = 10.0  # Metres below the level's lowest point.


def spawn(motor: Motor, position: Vec3) -> PlayerState:
    """A new player, at rest at a position or at the nearest one that has room."""
    state = teleport(motor, PlayerState(position, motor.standing_height, position, position), position)
    return state._replace(home=state.position)


def teleport(motor: Motor, state: PlayerState, position: Vec3) -> PlayerState:
    """The same player, on foot and at rest at a position or at the nearest one that has room."""
    crouches = motor.settings.use_crouch and _fits_only_crouched(motor, position)
    height = motor.settings.crouched_height if crouches else motor.standing_height
    position = find_room(motor.capsule, motor.settings, position, height)
    landed, _, hit = motor.capsule.sweep(position, height, (0.0, 0.0, -TOUCHING))
    footing = motor.ground.find(landed, height, hit, landed[2], standing=False) if hit else None
    return state.without_transient_slots().detached("walk")._replace(
        position=position, height=height, last_stood=position, velocity=ZERO, footing=footing,
        crouched=height < motor.standing_height,
    )  # fmt: skip


def respawn(motor: Motor, state: PlayerState, events: list[Event], cause: Respawned) -> PlayerState:
    """Replaces the tick's events, which happened somewhere else."""
    events[:] = [cause]
    state = teleport(motor, state, state.home)
    return state._replace(home=state.position)


def _fits_only_crouched(motor: Motor, position: Vec3) -> bool:
    raised = add_scaled(position, UP, TOUCHING)
    capsule, crouched = motor.capsule, motor.settings.crouched_height
    if not capsule.contacts(raised, motor.standing_height, 0.0) or capsule.contacts(raised, crouched, 0.0):
        return False
    return capsule.sweep(raised, crouched, (0.0, 0.0, -crouched))[2] is not None  # Else it is under the floor.
