"""Water volumes, which start and end the mode "swim"."""

from collections.abc import Iterable
from math import inf

from ...collision import Body
from ...collision.interior import Interior
from ...settings import Settings
from ..abilities.fall_damage import PEAK
from ..events import Event
from ..motor.motor import Motor
from ..state import PlayerState, Slot
from .volume import Volume

SURFACE = Slot[float | None]("water surface", None)
_EYES_CLEAR = 0.1


def floating_depth(settings: Settings) -> float:
    """From the surface down to the feet. The capsule's middle stays under it, however low the eyes are."""
    return max(settings.eye_height(settings.standing_height) - _EYES_CLEAR, settings.standing_height / 2 + 0.05)


class Water(Volume):
    def __init__(self, bodies: Iterable[Body]) -> None:
        self.parts = self.bodies = list(bodies)
        self.lowest = min((body.lowest for body in self.bodies), default=inf)
        self._interiors: dict[int, Interior] = {}

    def interior(self, mask: int) -> Interior:
        if mask not in self._interiors:
            self._interiors[mask] = Interior(body for body in self.bodies if body.layers & mask)
        return self._interiors[mask]

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        (x, y, z), surface = state.position, None
        middle = z + motor.standing_height / 2  # Crouching in the shallows is not swimming.
        for bottom, top in self.interior(motor.settings.physics_intersection_mask).spans(x, y):
            if bottom < middle < top:
                surface = top
            if z < top and bottom < z + state.height:
                state = PEAK.set(state, None)
        if state.mode == "swim":
            return SURFACE.set(state if surface is not None else state._replace(mode="walk"), surface)
        is_leaving = state.mode in ("pull_up", "link") or (state.mode == "climb" and state.velocity[2] >= 0)
        if surface is None or is_leaving:
            return state
        return SURFACE.set(state.without_transient_slots()._replace(mode="swim"), surface)

    def touches(self, motor: Motor, state: PlayerState) -> bool:
        (x, y, z), half = state.position, motor.standing_height / 2
        spans = self.interior(motor.settings.physics_intersection_mask).spans(x, y)
        return any(bottom < z + half < top for bottom, top in spans)
