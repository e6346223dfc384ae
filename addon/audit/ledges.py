"""Feels along a line with rays, for where a floor ends and where a wall has a top."""

from math import dist, radians, tan

from ..collision import RayHit
from ..motion.motor.motor import Motor
from ..vectors import DOWN, UP, Vec3, add_scaled, scaled, subtract

_STRIDE = 0.05
_LOW_DROP = 0.3  # A player with no stepping still runs on over a lower one.
_HIGHEST_WALL = 12.0
_HALVINGS = 7


def floor_under(motor: Motor, point: Vec3, depth: float) -> Vec3 | None:
    """Within a radius, since feet hang over a lip."""
    radius = motor.capsule.radius
    for x, y in ((0.0, 0.0), (radius, 0.0), (-radius, 0.0), (0.0, radius), (0.0, -radius)):
        hit = motor.capsule.ray((point[0] + x, point[1] + y, point[2] + radius), DOWN, radius + depth)
        if hit and hit.normal[2] >= motor.ground.walkable:
            return hit.point
    return None


def floor_toward(motor: Motor, start: Vec3, end: Vec3, backward: bool = False) -> list[Vec3]:
    """Points of unbroken floor on a straight line. The last is its edge, or the foot of a wall, or level with `end`.

    With `backward`, the player will come the other way, so the limits up and down change places.
    """
    up, down = motor.ground.limit, max(motor.ground.limit, _LOW_DROP)
    up, down = (down, up) if backward else (up, down)
    length, points = dist(start[:2], end[:2]), [start]
    if length < 1e-6:
        return points
    ahead = scaled((end[0] - start[0], end[1] - start[1], 0.0), 1 / length)
    covered, stride = 0.0, _STRIDE
    while covered < length - 1e-9:
        found = _floor_ahead(motor, points[-1], ahead, min(stride, length - covered), up, down)
        if found:
            points.append(found)
            covered, stride = covered + stride, _STRIDE
        elif (stride := stride + _STRIDE) > motor.capsule.radius:  # A narrower crack is walked over.
            for halving in range(1, _HALVINGS):
                if found := _floor_ahead(motor, points[-1], ahead, _STRIDE / 2**halving, up, down):
                    points.append(found)
            break
    return points


def _floor_ahead(motor: Motor, floor: Vec3, ahead: Vec3, stride: float, up: float, down: float) -> Vec3 | None:
    slope = min(stride, _STRIDE) * tan(radians(min(motor.settings.max_ground_angle, 75)))
    above = add_scaled(floor, UP, max(up, slope) + 0.001)
    if motor.capsule.ray(above, ahead, stride):
        return None
    hit = motor.capsule.ray(add_scaled(above, ahead, stride), DOWN, above[2] - floor[2] + max(down, slope))
    return hit.point if hit and hit.normal[2] >= motor.ground.walkable else None


def ledge_at(motor: Motor, hit: RayHit) -> Vec3 | None:
    """The floor that someone means by pointing here: the surface itself, or the top of the wall."""
    capsule, (x, y, flatness) = motor.capsule, hit.normal
    if flatness >= motor.ground.walkable:
        return hit.point
    if (lean := dist((x, y), (0, 0))) < 0.3:
        return None
    inward, reach = (-x / lean, -y / lean, 0.0), 1.5 * capsule.radius
    outside = subtract(hit.point, scaled(inward, capsule.radius))
    for number in range(1, int(_HIGHEST_WALL / (2 * _STRIDE))):
        origin = add_scaled(outside, UP, 2 * _STRIDE * number)
        if capsule.ray(origin, inward, reach) is None:
            top = capsule.ray(add_scaled(origin, inward, reach), DOWN, origin[2] - hit.point[2] + 0.001)
            if top and top.normal[2] >= motor.ground.walkable:
                return top.point
            if top is None:
                return None
            outside = add_scaled(outside, inward, _STRIDE)  # A steep slope leans away.
    return None
