"""Plans a ramp over the noses of a flight of stairs."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import atan, degrees, dist, radians, tan
from statistics import median
from typing import NamedTuple

from ..collision import Capsule
from ..motion.simulation import Simulation
from ..motion.spawning import spawn
from ..motion.state import Command
from ..motion.step import step
from ..vectors import DOWN, UP, Vec3, add_scaled, bearing, dot, subtract, view_direction
from .steps import DEEPEST_TREAD, HIGHEST_RISE, LOWEST_RISE, Step, continues, next_step

Edge = tuple[Vec3, Vec3]  # Left and right, for someone who goes up.

_MOST_STEPS = 100
_STRIDE = 0.04
_WIDEST = 15.0  # Metres to each side.
_STRAIGHT = 0.995  # The cosine between the first riser and any other.
_SPARE_ANGLE = 2.0  # Degrees under the slope limit.
_KERB_SLOPE = 0.5  # Over a single step, which has no pitch of its own.


class Ramp(NamedTuple):
    edges: list[Edge]  # From the foot up. A straight ramp has two.
    thickness: float
    steps: int
    angle: float  # The steepest, along its middle.
    owner: str  # The scene object that has the stairs.


def plan_ramp(capsule: Capsule, near: Vec3, max_angle: float) -> Ramp | None:
    """For the flight that begins, ends or passes near a point. Over one that is too steep, the ramp is longer."""
    flights = [_flight_from(capsule, first) for first in _steps_near(capsule, near)]
    if not flights:
        return None
    steps = _extended_down(capsule, max(flights, key=lambda each: (len(each), -dist(each[0].tread, near))))
    noses, first = [_nose(capsule, each) for each in steps], steps[0]
    floor, steepest = first.tread[2] - first.rise, tan(radians(max(max_angle - _SPARE_ANGLE, 5.0)))
    if all(dot(each.ahead, first.ahead) > _STRAIGHT for each in steps):
        edges = _straight(noses, first.ahead, floor, steepest)
    else:
        run = first.rise / min(_slope(*noses[:2]), steepest)
        left, right = (add_scaled((x, y, floor), first.ahead, -run) for x, y, _ in noses[0])
        edges = [(left, right), *noses]
    angle = degrees(atan(max(_slope(low, high) for low, high in pairwise(edges))))
    body = capsule.ray(add_scaled(first.tread, UP, 0.01), DOWN, 0.02)
    owner = (body.triangle.body.owner or body.triangle.body.name) if body else first.object
    return Ramp(edges, min(each.rise for each in steps), len(steps), angle, owner)


def walks_up(sim: Simulation, ramp: Ramp) -> bool:
    """Whether the controller gets from before the foot to the top, along the middle and with no jump."""
    middles, radius = [_middle(edge) for edge in ramp.edges], sim.settings.capsule_radius
    ahead = view_direction(bearing(*subtract(middles[1], middles[0])[:2]), 0.0)
    state = spawn(sim.motor, add_scaled(middles[0], ahead, -radius))
    for target in middles[1:]:
        seconds = 1 + 3 * dist(state.position, target) / max(sim.settings.walk_speed, 0.1)
        for _ in range(round(seconds * sim.settings.player_fps)):
            x, y, _ = subtract(target, state.position)
            if dist((x, y), (0, 0)) < max(radius / 2, sim.settings.walk_speed * sim.motor.dt):
                break
            state = step(sim, state, Command(bearing(x, y), (0.0, 1.0))).state
    return dist(state.position, middles[-1]) < radius + ramp.thickness / 2


def _steps_near(capsule: Capsule, near: Vec3) -> Iterator[Step]:
    for heading, back in product(range(0, 360, 45), (0.0, 0.4, 0.9)):
        ahead = view_direction(heading, 0.0)
        floor = capsule.ray(add_scaled(add_scaled(near, UP, 0.45), ahead, -back), DOWN, HIGHEST_RISE)
        found = floor and next_step(capsule, floor.point, ahead)
        if found and dist(found.tread, near) < DEEPEST_TREAD:
            yield found


def _flight_from(capsule: Capsule, first: Step) -> list[Step]:
    steps = [first]
    while len(steps) < _MOST_STEPS:
        last = steps[-1]
        found = next_step(capsule, last.tread, last.ahead)
        if found and dot(found.ahead, last.ahead) < _STRAIGHT:  # It winds, and straight on leads off its side.
            found = found._replace(tread=add_scaled(_middle(_nose(capsule, found)), found.ahead, 2 * _STRIDE))
        if not (found and continues(steps, found)):
            break
        steps.append(found)
    return steps


def _extended_down(capsule: Capsule, steps: list[Step]) -> list[Step]:
    while len(steps) < _MOST_STEPS:
        first = steps[0]
        level = first.tread[2] - first.rise
        above = add_scaled((first.tread[0], first.tread[1], level), UP, LOWEST_RISE)
        behind = (add_scaled(above, first.ahead, -_STRIDE * n) for n in range(3, int(DEEPEST_TREAD / _STRIDE)))
        floors = (capsule.ray(origin, DOWN, LOWEST_RISE + 1.5 * first.rise) for origin in behind)
        floor = next((hit for hit in floors if hit is None or hit.point[2] < level - LOWEST_RISE), None)
        found = floor and next_step(capsule, add_scaled(floor.point, first.ahead, -_STRIDE), first.ahead)
        if not found or abs(found.tread[2] - level) > LOWEST_RISE:
            break
        if len(steps) > 1 and not continues([found, first], steps[1]):
            break
        steps = [found, *steps]
    return steps


def _nose(capsule: Capsule, of: Step) -> Edge:
    """The ends of a tread's front edge: at a wall, at a drop, or where the riser ends."""
    (x, y, z), ahead = of.tread, of.ahead
    riser = capsule.ray(add_scaled((x, y, z - 0.01), ahead, -0.2), ahead, 0.2)
    nose = (riser.point[0], riser.point[1], z) if riser else add_scaled(of.tread, ahead, -2 * _STRIDE)

    def is_level(point: Vec3) -> bool:
        return capsule.ray(add_scaled(point, UP, LOWEST_RISE), DOWN, 1.5 * LOWEST_RISE) is not None

    def end(side: Vec3) -> Vec3:
        wall = capsule.ray(add_scaled(of.tread, UP, LOWEST_RISE), side, _WIDEST)
        room, reach = wall.distance if wall else _WIDEST, _STRIDE
        while reach < room and is_level(add_scaled(of.tread, side, reach)):
            if is_level(add_scaled(add_scaled(nose, side, reach), ahead, -2 * _STRIDE)):
                break
            reach += _STRIDE
        return add_scaled(nose, side, min(reach, room))

    return end((-ahead[1], ahead[0], 0.0)), end((ahead[1], -ahead[0], 0.0))


def _straight(noses: list[Edge], ahead: Vec3, floor: float, steepest: float) -> list[Edge]:
    """One plane from the top nose, which passes over all the others. It is as wide as most of them."""
    top, right = _middle(noses[-1]), (ahead[1], -ahead[0], 0.0)
    offsets = [subtract(top, _middle(nose)) for nose in noses[:-1]]
    slope = min(steepest, min((each[2] / max(dot(each, ahead), 1e-3) for each in offsets), default=_KERB_SLOPE))
    sides = [median(dot(subtract(nose[side], top), right) for nose in noses) for side in (0, 1)]
    foot = add_scaled((top[0], top[1], floor), ahead, (floor - top[2]) / slope)
    return [(add_scaled(at, right, sides[0]), add_scaled(at, right, sides[1])) for at in (foot, top)]


def _middle(edge: Edge) -> Vec3:
    return add_scaled(edge[0], subtract(edge[1], edge[0]), 0.5)


def _slope(low: Edge, high: Edge) -> float:
    start, end = _middle(low), _middle(high)
    return (end[2] - start[2]) / max(dist(start[:2], end[:2]), 1e-3)
