"""A drop that is too long respawns the player."""

from collections.abc import Sequence
from math import dist

from ...settings import Settings
from ..events import Event, Respawned
from ..motor.motor import Motor
from ..spawning import respawn
from ..state import PlayerState, Slot
from .ability import PASSIVE, Ability, Manoeuvre, Obstacle, Reach

PEAK = Slot[float | None]("peak of the flight", None)  # What breaks a fall clears it.


class FallDamage(Ability):
    name = "Fall Damage"

    def is_enabled(self, settings: Settings) -> bool:
        return settings.max_fall_height > 0

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        peak, z = PEAK.get(state), state.position[2]
        if state.mode not in ("walk", "dash"):
            return PEAK.set(state, None)
        if state.footing is None:
            if before.footing and dist(before.position, state.position) < state.height:
                z = max(z, before.footing.contact.point[2])  # A round foot sinks as it rolls off an edge.
            return PEAK.set(state, z if peak is None else max(peak, z))
        if peak is not None and peak - z > motor.settings.max_fall_height and not _dropped_in(motor, before):
            floor = state.footing.contact.triangle.body.label
            return respawn(motor, state, events, Respawned("landing", before.last_stood, floor))
        return PEAK.set(state, None)

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach._replace(safe_drop=settings.max_fall_height)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        return PASSIVE

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return (Obstacle("drop", "Fall"),)


def _dropped_in(motor: Motor, state: PlayerState) -> bool:
    """The drop from a spawn in mid-air is free, since the player would otherwise respawn without end."""
    return state.last_stood == state.home and not motor.capsule.contacts(state.home, state.height, 0.01)
