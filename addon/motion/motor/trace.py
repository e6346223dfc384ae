"""Records the motor's queries during a tick, for the debug views. An untraced motor pays nothing for it."""

from typing import Any, NamedTuple, cast

from ...collision import Capsule, Contact, RayHit
from ...vectors import Vec3, add_scaled


class Ray(NamedTuple):
    start: Vec3
    end: Vec3


class TickTrace:
    def __init__(self) -> None:
        self.up: list[Contact] = []
        self.side: list[Contact] = []
        self.down: list[Contact] = []
        self.move_rays: list[Ray] = []
        self.stair_rays: list[Ray] = []

    def clear(self) -> None:
        for found in (self.up, self.side, self.down, self.move_rays, self.stair_rays):
            found.clear()

    def watch(self, capsule: Capsule) -> tuple[Capsule, Capsule]:
        """Stand-ins for the capsule: one for probing treads, and one for moving."""
        return cast(Capsule, _Watched(capsule, self, self.stair_rays)), cast(
            Capsule, _Watched(capsule, self, self.move_rays)
        )


class _Watched:
    def __init__(self, capsule: Capsule, trace: TickTrace, rays: list[Ray]) -> None:
        self._capsule, self._trace, self._rays = capsule, trace, rays

    def __getattr__(self, name: str) -> Any:
        return getattr(self._capsule, name)

    def sweep(
        self, position: Vec3, height: float, move: Vec3, radius: float = 0.0
    ) -> tuple[Vec3, float, Contact | None]:
        end, made, contact = self._capsule.sweep(position, height, move, radius)
        if contact and not radius:
            trace = self._trace
            # A jump or a fall also drifts sideways, and then the surface says which way it was met.
            upright = not (move[0] or move[1]) or (abs(contact.normal[2]) > 0.5 and contact.normal[2] * move[2] < 0)
            (trace.side if not upright else trace.up if move[2] > 0 else trace.down).append(contact)
        return end, made, contact

    def probe(self, origin: Vec3, direction: Vec3, length: float, mask: int) -> RayHit | None:
        hit = self._capsule.probe(origin, direction, length, mask)
        self._rays.append(Ray(origin, hit.point if hit else add_scaled(origin, direction, length)))
        return hit
