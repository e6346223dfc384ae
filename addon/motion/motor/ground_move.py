"""Moves a capsule that is on the ground: along slopes and walls, up steps, and back down onto the floor."""

from math import ceil, cos, hypot, radians, sqrt, tan
from typing import NamedTuple

from ...collision import SKIN, Capsule, Contact
from ...settings import Settings
from ...vectors import DOWN, ZERO, Vec2, Vec3, make
from .ground import STEP_TOLERANCE, TOUCHING, Footing, Ground
from .planes import slide

_SHORTEST_STRIDE = 0.05
_MOST_RISES = 8  # Slopes and steps taken in one stride. They do not count as collision iterations.


class Stride(NamedTuple):
    position: Vec3
    velocity: Vec2
    footing: Footing | None
    blocker: Contact | None
    step_rise: float


def iterations(capsule: Capsule, settings: Settings, position: Vec3, height: float) -> int:
    heavy = capsule.touches_more_than(settings.heavy_contacts_count, position, height, TOUCHING)
    return 1 if heavy else settings.collision_iterations


class GroundMove:
    def __init__(self, capsule: Capsule, ground: Ground, settings: Settings, is_traced: bool = False) -> None:
        """While it `is_traced` for the debug views, it casts even the rays that can change nothing."""
        self._capsule = capsule
        self._is_traced = is_traced
        self._ground = ground
        self._settings = settings
        self._longest_stride = max(settings.capsule_radius / 2, _SHORTEST_STRIDE)
        self._drop = max(settings.min_step_height, settings.max_step_height) + STEP_TOLERANCE
        self._steepest = tan(radians(settings.max_ground_angle))
        self._head_on = cos(radians(settings.wall_stop_sliding_angle))

    def move(self, position: Vec3, height: float, footing: Footing, move: Vec2, velocity: Vec2, wish: Vec2) -> Stride:
        """`move` and `velocity` are measured along the ground. `wish` is the input's direction, or zero."""
        # Short strides meet stairs one at a time, at any speed and tick rate.
        strides = hypot(move[0], move[1]) / self._longest_stride
        if strides <= 1.0:
            return self._stride(position, height, footing, move, velocity, wish)
        count = ceil(strides)
        part = (move[0] / count, move[1] / count)
        blocker, step_rise = None, 0.0
        for done in range(1, count + 1):
            stride = self._stride(position, height, footing, part, velocity, wish)
            position, velocity = stride.position, stride.velocity
            blocker, step_rise = stride.blocker or blocker, step_rise + stride.step_rise
            if stride.footing is None:  # Off an edge. The rest of the tick keeps its speed.
                rest = (part[0] * (count - done), part[1] * (count - done), 0.0)
                position = self._capsule.sweep(position, height, rest)[0]
                break
            footing = stride.footing
        return make(Stride, (position, velocity, stride.footing, blocker, step_rise))

    def _stride(
        self, start: Vec3, height: float, footing: Footing, move: Vec2, velocity: Vec2, wish: Vec2,
        may_step: bool = True,
    ) -> Stride:  # fmt: skip
        capsule, ground = self._capsule, self._ground
        position, level, slope = start, footing.height, footing.normal
        left, kept = (move[0], move[1], 0.0), (velocity[0], velocity[1], 0.0)
        direction = wish if wish != (0.0, 0.0) else move
        walls: list[Vec3] = []
        blocker, lift, rises, allowed = None, 0.0, 0, 1

        hit = self._steep_ground_ahead(position, footing, direction)
        while left[0] or left[1]:
            if hit is None:
                before = position[2]
                position, made, hit = capsule.sweep(position, height, onto_slope(left, slope))
                level += position[2] - before
                if hit is None:
                    break
                left = (left[0] * (1.0 - made), left[1] * (1.0 - made), 0.0)
                # The move counts beside the input, or a wall that steers the player onto stairs would trap them.
                directions = (direction, left[:2])
                if rises < _MOST_RISES and hit.normal[2] >= ground.walkable and hit.on_face:
                    if ground.may_enter(hit, position, level, slope, *directions):
                        slope, level, rises, hit = hit.normal, hit.point[2], rises + 1, None
                        continue
                elif rises < _MOST_RISES and may_step:
                    tread = ground.climb(hit, position, level, slope, *directions)
                    if tread and (raised := self._lift(position, height, tread))[2] > position[2]:
                        lift += raised[2] - position[2]
                        position, slope, level, rises, hit = raised, tread.normal, tread.height, rises + 1, None
                        continue

            wall = _across_slope(hit.normal, slope)
            if blocker is None or against(hit.normal, direction) > against(blocker.normal, direction):
                blocker = hit
            if wall is None or (hit.normal[2] < ground.walkable and against(wall, wish) > self._head_on):
                kept = (0.0, 0.0, 0.0)
                break
            walls.append(wall)
            left, kept, hit = _slide_onward(left, walls, direction), _slide_onward(kept, walls, direction), None
            if len(walls) == 2:
                allowed = iterations(capsule, self._settings, position, height)
            if len(walls) > allowed or left[0] * move[0] + left[1] * move[1] <= 0.0:
                break

        distance = hypot(position[0] - start[0], position[1] - start[1])
        landed, found = self._stick_to_floor(position, height, level, slope, lift, distance)
        if found is None and lift:  # The step led nowhere.
            return self._stride(start, height, footing, move, velocity, wish, may_step=False)
        rise = landed[2] - position[2] + lift
        is_step = rise and found and (lift > 0.0 or not (found.contact.on_face and footing.contact.on_face))
        return make(Stride, (landed, (kept[0], kept[1]), found, blocker, rise if is_step else 0.0))

    def _lift(self, position: Vec3, height: float, tread: Footing) -> Vec3:
        """The up pass: high enough to clear the tread's plane, or as high as the headroom allows."""
        nx, ny, nz = tread.normal
        x, y, z = tread.contact.point
        radius = self._capsule.radius
        above = nx * (position[0] - x) + ny * (position[1] - y) + nz * (position[2] + radius - max(z, tread.height))
        return self._capsule.sweep(position, height, (0.0, 0.0, max((radius + SKIN - above) / nz, SKIN)))[0]

    def _stick_to_floor(
        self, start: Vec3, height: float, level: float, slope: Vec3, lift: float, distance: float
    ) -> tuple[Vec3, Footing | None]:
        """The down pass. With no floor within a step's depth, the player is left where they were."""
        position, fall = start, (0.0, 0.0, -(lift + self._drop + distance * self._steepest + TOUCHING))
        normals: list[Vec3] = []
        while len(normals) < 3:
            position, made, hit = self._capsule.sweep(position, height, fall)
            if hit is None or (normals and hypot(position[0] - start[0], position[1] - start[1]) > distance + TOUCHING):
                break
            footing = self._ground.find(position, height, hit, level, standing=True)
            if footing and not lift and slope[2] < 1 - 1e-6 and not hit.on_face:
                # Downhill, the top of a riser that was refused can be level with the player's support.
                footing = self._ground.face_under(position, height) or footing
            if footing and level - footing.height <= self._drop:
                return position, footing
            if footing:
                nz = min(footing.normal[2], slope[2])
                slope_drop = distance * sqrt(max(0.0, 1 - nz * nz)) / nz
                # A round foot rolls part of the way down any ledge, so the depth is taken between the contacts.
                within_step = level - footing.height <= self._drop + slope_drop
                if within_step or start[2] - position[2] <= lift + slope_drop + TOUCHING:
                    return position, footing
                break
            normals.append(hit.normal)  # Too steep to stand on, but the floor may lie at its foot.
            fall = slide((0.0, 0.0, fall[2] * (1.0 - made)), normals)
        return start, None

    def _steep_ground_ahead(self, position: Vec3, footing: Footing, direction: Vec2) -> Contact | None:
        """Looks down just ahead of the capsule, so that the player stops at the foot of a steep bank."""
        (x, y, z), (dx, dy) = position, direction
        if not (dx or dy):
            return None
        capsule, settings = self._capsule, self._settings
        reach = (capsule.radius + settings.check_move_ray_offset) / hypot(dx, dy)
        origin = (x + dx * reach, y + dy * reach, z + capsule.radius)
        if not (self._is_traced or capsule.is_over_steep(origin, capsule.radius, self._ground.walkable)):
            return None
        found = capsule.probe(origin, DOWN, capsule.radius, settings.check_move_mask)
        if found is None or found.normal[2] >= self._ground.walkable or against(found.normal, direction) <= 0.0:
            return None
        bank = Contact(found.point, found.normal, settings.check_move_ray_offset, found.triangle)
        foot = self._ground.foot_of(bank, position, footing.height, footing.normal)
        if self._ground.tread(bank, position, foot, settings.check_move_mask, standing=True):
            return None  # Only the slanted face of a step.
        return bank


def _slide_onward(vector: Vec3, walls: list[Vec3], direction: Vec2) -> Vec3:
    """A slide that turns against the input would bounce to and fro in an open corner, so it stops instead."""
    slid, (x, y) = slide(vector, walls), direction
    return ZERO if slid[0] * x + slid[1] * y < 0.0 < vector[0] * x + vector[1] * y else slid


def onto_slope(move: Vec3, normal: Vec3) -> Vec3:
    """Tilts a level move onto a slope, keeping its heading and its length."""
    x, y, _ = move
    z = -(normal[0] * x + normal[1] * y) / normal[2]
    if not z:
        return move
    scale = hypot(x, y) / hypot(x, y, z)
    return x * scale, y * scale, z * scale


def _across_slope(obstacle: Vec3, slope: Vec3) -> Vec3 | None:
    """The level normal of the line in which an obstacle's plane meets the ground's."""
    share = obstacle[2] / slope[2]
    x, y = obstacle[0] - slope[0] * share, obstacle[1] - slope[1] * share
    length = hypot(x, y)
    return (x / length, y / length, 0.0) if length > 1e-9 else None


def against(normal: Vec3, direction: Vec2) -> float:
    """The cosine of the angle from head-on, seen from above."""
    (nx, ny, _), (x, y) = normal, direction
    size = hypot(nx, ny) * hypot(x, y)
    return -(nx * x + ny * y) / size if size else 0.0
