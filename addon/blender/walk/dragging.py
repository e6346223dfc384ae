"""One drag of an object along the ground."""

from collections.abc import Callable
from functools import partial
from math import atan2, hypot, radians, tan

import numpy as np
from bpy.types import Object

from ...collision import Body, RayHit, World
from ...motion.route import Placement
from ...vectors import DOWN, UP, Vec3, add, add_scaled, subtract, to_world
from ...walk.walk import Walk
from ..placements import place, placement_of
from ..transforms import transform_keeper
from .journal import Edit

_MIN_DROP = 0.8  # A point nearer eye level than this would race off to the horizon.
_FARTHEST = 30.0  # Beyond where it was grabbed.
_RESTING = 0.3  # Within this of the ground, an object follows its rises and dips.
_CLIMB = 0.6
_MAX_SKIPS = 64


def first_hit(
    world: World, origin: Vec3, direction: Vec3, length: float, mask: int, wanted: Callable[[Body], bool]
) -> RayHit | None:
    for _ in range(_MAX_SKIPS):
        hit = world.ray(origin, direction, length, mask)
        if hit is None or wanted(hit.triangle.body):
            return hit
        origin, length = add_scaled(hit.point, direction, 1e-6), length - hit.distance
    return None


class Drag:
    def __init__(self, walk: Walk, objects: list[Object], grip: Vec3, ray: tuple[Vec3, Vec3]) -> None:
        """The first object is the one that was grabbed, at `grip`. The others keep their places beside it."""
        self._walk, self._label = walk, f"Move {objects[0].name}"
        self._names = {each.name for one in objects for each in (one, *one.children_recursive)}
        children = {child for each in objects for child in each.children_recursive}
        self._objects = [each for each in objects if each not in children]
        self._restorers = [transform_keeper(each) for each in self._objects]
        self._starts = {each.name: placement_of(each, walk.level.scale) for each in self._objects}
        self._bodies = [body for body in walk.level.world.bodies if body.owner in self._names]
        self._origins = {each.name: placement_of(each, walk.level.scale) for each in children} | self._starts
        bounds = np.array([body.bounds for body in self._bodies])
        low, high = bounds[:, 0].min(axis=0), bounds[:, 1].max(axis=0)
        self._base: Vec3 = (float(low[0] + high[0]) / 2, float(low[1] + high[1]) / 2, float(low[2]))
        ground = self._ground(self._base, _RESTING)
        self._above_ground = None if ground is None else self._base[2] - ground
        eye, direction = ray
        self._plane = grip[2] if abs(grip[2] - eye[2]) >= _MIN_DROP else eye[2] - _MIN_DROP
        self._side = 1.0 if self._plane > eye[2] else -1.0
        self._reach = hypot(grip[0] - eye[0], grip[1] - eye[1])
        self._dip = atan2(self._plane - eye[2], self._reach) - _pitch(direction)
        self._grip = self._on_plane(ray)
        self._shift: Vec3 = (0.0, 0.0, 0.0)
        self._turn = self.turn = 0.0
        # A box that holds the player already, such as an arch's or a room's, cannot tell whether they are in the way.
        self._bodies = [body for body in self._bodies if not self._covers_player(body, self._shift, 0.0)]

    @property
    def description(self) -> str:
        x, y, _ = self._shift
        return f"{x:z.2f}, {y:z.2f} m, {self._turn:z.0f}°"

    def follow(self, ray: tuple[Vec3, Vec3], grid: float) -> None:
        (x, y), (grip_x, grip_y) = self._on_plane(ray), self._grip
        dx, dy = round((x - grip_x) / grid) * grid, round((y - grip_y) / grid) * grid
        if (dx, dy, self.turn) == (*self._shift[:2], self._turn):
            return
        rise = self._shift[2]
        if self._above_ground is not None:
            stride = hypot(dx - self._shift[0], dy - self._shift[1])
            ground = self._ground(add(self._base, (dx, dy, rise)), _CLIMB * max(1.0, min(stride, 3.0)))
            rise = rise if ground is None else round(ground + self._above_ground - self._base[2], 5)
        if any(self._covers_player(body, (dx, dy, rise), self.turn) for body in self._bodies):
            self._walk.tell("You are in its way")
            return
        self._shift, self._turn = (dx, dy, rise), self.turn
        for each in self._objects:
            place(each, self._moved(self._starts[each.name]), self._walk.level.scale)
        self._tell_walk()

    def finish(self, keep: bool) -> Edit | None:
        """The edit that it made, if any."""
        if keep and (self._shift != (0.0, 0.0, 0.0) or self._turn % 360):
            after = [transform_keeper(each) for each in self._objects]
            return Edit(self._label, partial(_call_all, self._restorers), partial(_call_all, after))
        _call_all(self._restorers)
        self._tell_walk()
        return None

    def _tell_walk(self) -> None:
        placements = {each.name: placement_of(each, self._walk.level.scale) for each in self._objects}
        self._walk.note_moved(placements, self._origins)

    def _covers_player(self, body: Body, shift: Vec3, turn: float) -> bool:
        """Whether the body's own box would reach the capsule after this move."""
        state, radius = self._walk.state, self._walk.settings.capsule_radius
        x, y, z = subtract(subtract(state.position, shift), self._base)
        feet = np.add(self._base, (*to_world(x, y, -turn), z))
        linear, offset = body.matrix[:3, :3], body.matrix[:3, 3]
        spine = feet - offset + np.outer(np.linspace(radius, state.height - radius, 5), UP)
        nearest = (spine @ np.linalg.pinv(linear).T).clip(*body.mesh.bounds) @ linear.T
        return bool(np.linalg.norm(nearest - spine, axis=1).min() < radius)

    def _moved(self, start: Placement) -> Placement:
        """It turns about its middle, since its origin may be anywhere."""
        x, y = to_world(start[0] - self._base[0], start[1] - self._base[1], self._turn)
        dx, dy, dz = self._shift
        return self._base[0] + x + dx, self._base[1] + y + dy, start[2] + dz, start[3] + self._turn

    def _on_plane(self, ray: tuple[Vec3, Vec3]) -> tuple[float, float]:
        eye, direction = ray
        toward = min(max(self._side * (_pitch(direction) + self._dip), 1e-3), radians(90))
        reach = min(max(abs(eye[2] - self._plane), _MIN_DROP) / tan(toward), self._reach + _FARTHEST)
        share = reach / max(hypot(direction[0], direction[1]), 1e-9)
        return eye[0] + direction[0] * share, eye[1] + direction[1] * share

    def _ground(self, base: Vec3, within: float) -> float | None:
        walk, start = self._walk, add_scaled(base, DOWN, -within)
        mask = walk.settings.collision_mask
        hit = first_hit(walk.level.world, start, DOWN, 2 * within, mask, lambda body: body.owner not in self._names)
        return hit.point[2] if hit else None


def _pitch(direction: Vec3) -> float:
    return atan2(direction[2], hypot(direction[0], direction[1]))


def _call_all(calls: list[Callable[[], None]]) -> None:
    for call in calls:
        call()
