"""How near a player must come to a goal or a key."""

from collections.abc import Iterable
from math import hypot

from ...collision import Body, Capsule, World
from ...collision.world import EVERY_LAYER
from ...vectors import Vec3, scaled, subtract
from ..motor.motor import Motor
from ..state import PlayerState

DEFAULT_REACH = 0.2
SUNK = 0.3  # How far under the floor a marker may have been left.
_SHORT = 1e-4  # A line to a point on a mesh ends before the floor that the mesh stands on.


class Pickup:
    """A point, and the meshes that are part of it. It is not touched through a wall."""

    def __init__(self, position: Vec3, reach: float = DEFAULT_REACH, bodies: Iterable[Body] = ()) -> None:
        self.position, self.reach, self.bodies = position, reach, list(bodies)
        self._labels = {body.label for body in self.bodies}
        self._world = World(self.bodies) if self.bodies else None

    def is_touched(self, motor: Motor, state: PlayerState) -> bool:
        (x, y, z), (to_x, to_y, to_z), radius = state.position, self.position, motor.capsule.radius
        centre = (x, y, z + state.height / 2)
        point = self.mesh_near(state.position, radius, state.height, self.reach)
        if point and self._sees(motor, centre, point):
            return True
        if hypot(to_x - x, to_y - y) > radius + self.reach:
            return False
        is_level = -max(SUNK, self.reach) <= to_z - z <= state.height + self.reach
        sunk = z - to_z <= SUNK
        return is_level and self._sees(motor, centre, (to_x, to_y, max(to_z + 0.05, z + SUNK) if sunk else to_z + 0.05))

    def mesh_near(self, position: Vec3, radius: float, height: float, margin: float) -> Vec3 | None:
        """The nearest point of its meshes within a margin of a capsule."""
        return next(iter(self.points_near(position, radius, height, margin)), None)

    def points_near(self, position: Vec3, radius: float, height: float, margin: float) -> list[Vec3]:
        """One for each face, nearest first."""
        world, (x, y, z), reach = self._world, position, radius + margin
        if world is None or not (
            world.low[0] - reach <= x <= world.high[0] + reach
            and world.low[1] - reach <= y <= world.high[1] + reach
            and world.low[2] - reach - height <= z <= world.high[2] + reach
        ):
            return []
        return [each.point for each in Capsule(world, radius, EVERY_LAYER).contacts(position, height, margin)]

    def _sees(self, motor: Motor, eye: Vec3, point: Vec3) -> bool:
        line = subtract(point, eye)
        length = hypot(*line)
        hit = motor.capsule.ray(eye, scaled(line, 1 / length), length - _SHORT) if length > _SHORT else None
        return hit is None or hit.triangle.body.label in self._labels
