"""Volumes that notice the player without blocking them."""

from collections.abc import Iterable

from ...collision import Body, Capsule, World
from ...settings import Settings
from ...vectors import UP, Vec3, add_scaled, subtract
from ..state import PlayerState, Slot

_ASKEW = (0.36, 0.48, 0.8)  # A direction that is unlikely to run along a modelled edge.

SWEPT_FROM = Slot[Vec3 | None]("swept from", None)  # The start of a tick that was fast enough to pass a thin volume.


class Triggers:
    def __init__(self, bodies: Iterable[Body]) -> None:
        worlds = [(body, World([body])) for body in bodies]
        self._volumes = [(*world.low, *world.high, body, world) for body, world in worlds]
        self._capsules: dict[tuple[Body, float], Capsule] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """The capsules' caches cannot be pickled."""
        return type(self), ([each[6] for each in self._volumes],)

    def holding(self, state: PlayerState, settings: Settings) -> list[Body]:
        """The volumes that the player touches or is inside."""
        (x, y, z), half, start = state.position, state.height / 2, SWEPT_FROM.get(state) if state.slots else None
        z, reach = z + half, half + (max(map(abs, subtract(start, state.position))) if start else 0.0)
        left, right, back, front, low, high = x - reach, x + reach, y - reach, y + reach, z - reach, z + reach
        return [
            body for x0, y0, z0, x1, y1, z1, body, world in self._volumes
            if x0 <= right and x1 >= left and y0 <= front and y1 >= back and z0 <= high and z1 >= low
            and body.layers & settings.physics_intersection_mask
            and self._holds(world, body, state, settings.capsule_radius, start)
        ]  # fmt: skip

    def _holds(self, world: World, body: Body, state: PlayerState, radius: float, start: Vec3 | None) -> bool:
        if (capsule := self._capsules.get((body, radius))) is None:
            capsule = self._capsules[body, radius] = Capsule(world, radius, body.layers)
        if capsule.contacts(state.position, state.height, 0.0):
            return True
        if start and capsule.sweep(start, state.height, subtract(state.position, start))[2]:
            return True
        return self._encloses(world, add_scaled(state.position, UP, state.height / 2))

    def _encloses(self, world: World, point: Vec3) -> bool:
        inside = False
        while hit := world.ray(point, _ASKEW):
            inside, point = not inside, add_scaled(hit.point, _ASKEW, 1e-5)
        return inside
