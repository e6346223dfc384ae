"""What moving bodies do to the player before each tick: carry, turn, push or crush."""

from collections.abc import Callable
from math import atan2, degrees, hypot

import numpy as np

from ...collision import Body, Capsule, Contact
from ...vectors import UP, ZERO, Vec3, add, add_scaled, scaled, subtract, to_world
from ..controller import Controller
from ..state import State
from .ground import TOUCHING
from .placing import push_out
from .planes import slide

_FASTEST = 100.0  # m/s. Anything faster has been cut to a new place.
_SQUEEZED = 0.002


def ride(controller: Controller, state: State, moving: list[Body], looped: bool = False) -> State:
    """Poses the world, and returns the player as the bodies leave them."""
    # Over a loop, only motion that carries on much as before is real. The rest is a cut to a new place.
    fastest = 2 * hypot(*state.carried) + 1.0 if looped else _FASTEST
    poses = {body.identity: body for body in moving}
    shifts = [] if state.flying else _shifts_near(controller, state, poses, fastest * controller.dt)
    controller.world.pose(moving)
    if state.flying:
        return state
    position, turned, carried = state.position, 0.0, ZERO if state.footing else state.carried
    carrier = state.footing.contact.triangle.body.identity if state.footing else None
    for before, shift in shifts:
        identity = before.identity

        def is_it(body: Body, identity: object = identity) -> bool:
            return body.identity == identity

        if identity == carrier:
            move, turned = shift, _turn(before, poses[identity])
            carried = scaled(shift, 1 / controller.dt)
        else:  # Seen from the body, the player came at it. What it stopped of that move, it has pushed.
            stopped = _glide(controller, is_it, add(position, shift), state.height, subtract(ZERO, shift))
            move = subtract(stopped, position)
        if hypot(*move) > 1e-9:
            position = _glide(controller, lambda body: not is_it(body), position, state.height, move)

    contacts = controller.capsule.contacts(position, state.height, -TOUCHING / 8)
    if contacts:
        pusher = next((each.triangle.body for each in contacts if each.triangle.body.identity is not None), None)
        if pusher and all(before.identity != pusher.identity for before, _ in shifts):
            return controller.spawn(position, state.home)  # It appeared there, so it came from no direction.
        free = _squeeze_out(controller, position, state.height)
        if free is None and contacts[0].gap < -_SQUEEZED:
            name = (pusher or contacts[0].triangle.body).label
            return controller.spawn(state.home)._replace(fell_from=position, crushed_by=name)
        position = free or position
    footing = state.footing and state.footing._replace(height=state.footing.height + position[2] - state.position[2])
    velocity = (*to_world(*state.velocity[:2], turned), state.velocity[2])
    return state._replace(
        position=position, velocity=velocity, footing=footing, carried=carried, turned=turned, crushed_by=""
    )


def _shifts_near(
    controller: Controller, state: State, poses: dict[object, Body], farthest: float
) -> list[tuple[Body, Vec3]]:
    """For each body that could reach the player: how far its nearest point moves. The carrier comes first."""
    radius = controller.capsule.radius
    low = np.subtract(state.position, (radius, radius, 0.0))
    high = np.add(state.position, (radius, radius, state.height))
    standing_on = state.footing.contact if state.footing else None
    shifts = []
    for before in controller.world.moving_in(low - farthest, high + farthest):
        after = poses.get(before.identity)
        if after is None or len(after.mesh) != len(before.mesh):
            continue
        is_carrier = standing_on is not None and standing_on.triangle.body is before
        nearest = (
            standing_on if is_carrier else _nearest(controller, state, before, min(_travel(before, after), farthest))
        )
        if nearest:
            corners = after.triangles(np.array([nearest.triangle.index])).ravel().tolist()
            shift = subtract(nearest.triangle.same_place_on(corners, nearest.point), nearest.point)
            if hypot(*shift) <= farthest:
                shifts.append((not is_carrier, before, shift))
    return [(before, shift) for _, before, shift in sorted(shifts, key=lambda each: each[0])]


def _travel(before: Body, after: Body) -> float:
    """At least as far as any point of the body moves."""
    change = np.abs(after.matrix - before.matrix)[:3]
    extent = np.abs(before.mesh.bounds).max(axis=0)
    travel = float(np.linalg.norm(change[:, :3] @ extent + change[:, 3]))
    if after.mesh is not before.mesh:
        travel += float(np.linalg.norm(after.triangles() - before.triangles(), axis=2).max())
    return travel


def _nearest(controller: Controller, state: State, body: Body, reach: float) -> Contact | None:
    contacts = _capsule_among(controller, lambda each: each is body).contacts(
        state.position, state.height, reach + TOUCHING
    )
    return contacts[0] if contacts else None


def _turn(before: Body, after: Body) -> float:
    """Degrees about the vertical."""
    change = after.matrix[:3, :3] @ np.linalg.pinv(before.matrix[:3, :3])
    angle = degrees(atan2(change[1, 0] - change[0, 1], change[0, 0] + change[1, 1]))
    return angle if abs(angle) > 1e-9 else 0.0


def _capsule_among(controller: Controller, among: Callable[[Body], bool]) -> Capsule:
    own = controller.capsule
    return Capsule(own.world, own.radius, own.mask, own.excluded, among)


def _glide(controller: Controller, among: Callable[[Body], bool], position: Vec3, height: float, move: Vec3) -> Vec3:
    capsule, normals = _capsule_among(controller, among), []
    for _ in range(4):
        position, made, hit = capsule.sweep(position, height, move)
        if hit is None:
            break
        normals.append(hit.normal)
        move = slide(scaled(move, 1 - made), normals)
    return position


def _squeeze_out(controller: Controller, position: Vec3, height: float) -> Vec3 | None:
    """A way out of an overlap that is short, and passes through nothing."""
    free = push_out(controller.capsule, controller.settings, position, height)
    if free is None:
        return None
    move = subtract(free, position)
    distance = hypot(*move)
    if distance > controller.capsule.radius / 2:
        return None
    centre = add_scaled(position, UP, height / 2)
    blocked = distance and controller.capsule.ray(centre, scaled(move, 1 / distance), distance)
    return None if blocked else free
