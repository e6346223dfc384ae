"""Volumes that notice the player without blocking them."""

from collections.abc import Iterable

from ...collision import Body, Capsule, World
from ...settings import Settings
from ...vectors import UP, add_scaled
from ..state import PlayerState

_ASKEW = (0.36, 0.48, 0.8)  # A direction that is unlikely to run along a modelled edge.


class Triggers:
    def __init__(self, bodies: Iterable[Body]) -> None:
        self._volumes = [(body, World([body])) for body in bodies]

    def holding(self, state: PlayerState, settings: Settings) -> list[Body]:
        """The volumes that the player touches or is inside."""
        mask, radius = settings.physics_intersection_mask, settings.capsule_radius
        return [body for body, world in self._volumes if body.layers & mask and _holds(world, body, state, radius)]


def _holds(world: World, body: Body, state: PlayerState, radius: float) -> bool:
    centre, half = add_scaled(state.position, UP, state.height / 2), state.height / 2
    if any(not low - half <= at <= high + half for low, at, high in zip(world.low, centre, world.high, strict=True)):
        return False
    if Capsule(world, radius, body.layers).contacts(state.position, state.height, 0.0):
        return True
    inside = False
    while hit := world.ray(centre, _ASKEW):
        inside, centre = not inside, add_scaled(hit.point, _ASKEW, 1e-5)
    return inside
