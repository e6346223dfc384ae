"""Line figures in metres. Each is a list of points, two for each segment."""

from collections.abc import Iterable
from itertools import pairwise, product
from math import cos, hypot, pi, radians, sin, tan

from .collision import Body, Contact
from .motion.abilities.ability import Reach
from .vectors import UP, Vec3, add, add_scaled, scaled, to_world, view_direction

Lines = list[Vec3]
_AROUND = [2 * pi * step / 32 for step in range(33)]


def polyline(points: Iterable[Vec3]) -> Lines:
    return [end for segment in pairwise(points) for end in segment]


def ring(centre: Vec3, radius: float) -> Lines:
    return polyline(add_scaled(centre, (cos(angle), sin(angle), 0.0), radius) for angle in _AROUND)


def capsule(feet: Vec3, radius: float, height: float, heading: float) -> Lines:
    low, high = add_scaled(feet, UP, radius), add_scaled(feet, UP, height - radius)
    lines = ring(low, radius) + ring(high, radius)
    for turn in (45, 135):  # Askew, so that from inside no line crosses the middle of the view.
        side = view_direction(heading + turn, 0.0)
        arcs = ((high, _AROUND[:17]), (low, _AROUND[16:]), (high, _AROUND[:1]))
        lines += polyline(
            add_scaled(add_scaled(centre, side, radius * cos(angle)), UP, radius * sin(angle))
            for centre, angles in arcs
            for angle in angles
        )
    return lines


def arrow(start: Vec3, vector: Vec3) -> Lines:
    length, flat = hypot(*vector), hypot(*vector[:2])
    if length < 1e-3:
        return []
    tip, barb = add(start, vector), min(0.12, length / 3)
    back = add_scaled(tip, vector, -barb / length)
    side = (-vector[1] / flat, vector[0] / flat, 0.0) if flat > 1e-6 else (0.7, 0.7, 0.0)
    return [start, tip, tip, add_scaled(back, side, barb / 2), tip, add_scaled(back, side, -barb / 2)]


def contact_mark(contact: Contact) -> Lines:
    cross = [add_scaled(contact.point, axis, size) for axis in ((1, 0, 0), (0, 1, 0), UP) for size in (-0.05, 0.05)]
    return cross + arrow(contact.point, scaled(contact.normal, 0.3))


def bounds(body: Body) -> Lines:
    low, high = body.mesh.bounds
    corners = [tuple((body.matrix @ (*corner, 1.0))[:3].tolist()) for corner in product(*zip(low, high, strict=True))]
    return [corners[end] for index in range(8) for bit in (1, 2, 4) if not index & bit for end in (index, index | bit)]


def frustum(eye: Vec3, heading: float, pitch: float, fov: float, depth: float) -> Lines:
    half = depth * tan(radians(fov) / 2)
    centre, up, right = (
        add_scaled(eye, view_direction(heading, pitch), depth),
        view_direction(heading, pitch + 90),
        (*to_world(1, 0, heading), 0.0),
    )
    corners = [
        add_scaled(add_scaled(centre, right, x * half * 16 / 9), up, y * half)
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    return polyline([*corners, corners[0]]) + [end for corner in corners for end in (eye, corner)]


def jump_arc(feet: Vec3, heading: float, reach: Reach, radius: float) -> Lines:
    """A leap over level ground, with a ring where it lands."""
    ahead, shares = scaled(view_direction(heading, 0.0), reach.distance()), (step / 32 for step in range(33))
    arc = [add_scaled(add_scaled(feet, ahead, share), UP, 4 * reach.height * share * (1 - share)) for share in shares]
    return polyline(arc) + ring(arc[-1], radius)
