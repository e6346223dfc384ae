"""The play area."""

from collections.abc import Iterable

from ...collision import Body, World
from ...collision.interior import Interior
from ...vectors import Vec3
from ..events import Event, Respawned
from ..motor.motor import Motor
from ..spawning import respawn
from ..state import PlayerState
from .triggers import Triggers
from .volume import Volume


class _Skins(Triggers):
    def _encloses(self, world: World, point: Vec3) -> bool:
        return False


class Bounds(Volume):
    """To leave it is a fall. A player who starts outside is left alone, or they would respawn without end."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self.parts = self.bodies = list(bodies)
        self.interior, self._skins = Interior(self.bodies), _Skins(self.bodies)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        if not self.touches(motor, state) or self.touches(motor, before):
            return state
        return respawn(motor, state, events, Respawned("fall", before.last_stood))

    def touches(self, motor: Motor, state: PlayerState) -> bool:
        """Whether the player is outside."""
        x, y, z = state.position
        is_inside = any(bottom <= z + state.height and z <= top for bottom, top in self.interior.spans(x, y))
        return not (is_inside or self._skins.holding(state, motor.settings))
