"""Moving bodies and the player: they carry, turn, push or crush the player, who pushes them in turn."""

from collections.abc import Callable
from math import atan2, degrees, hypot
from typing import NamedTuple

import numpy as np

from ..collision import Body, Capsule, Contact
from ..settings import Settings
from ..vectors import UP, ZERO, Vec3, add, add_scaled, scaled, subtract, to_world
from .events import Event, Respawned, Tick, Turned
from .motor.ground import TOUCHING
from .motor.motor import Motor
from .motor.placing import push_out
from .motor.planes import slide
from .spawning import respawn, teleport
from .state import Command, PlayerState

_FASTEST = 100.0  # m/s. Anything faster has been cut to a new place.
_SQUEEZED = 0.002


class MovingBodies(NamedTuple):
    bodies: list[Body]
    looped: bool = False  # Whether their animation started again during the tick.
    # Takes a contact, the player's velocity and the settings. Returns whether the contact is a body that gives way.
    push: Callable[[Contact, Vec3, Settings], bool] | None = None


def push_blocker(motor: Motor, tick: Tick, command: Command, velocity: Vec3, moving: MovingBodies) -> PlayerState:
    """`velocity` is from before the move. To lose it at each touch would make the player stutter behind the body."""
    state, contact = tick.state, tick.blocker
    if contact and moving.push and moving.push(contact, velocity, motor.settings) and any(command.move):
        return state._replace(velocity=(velocity[0], velocity[1], state.velocity[2]))
    return state


def ride(motor: Motor, state: PlayerState, moving: MovingBodies, events: list[Event]) -> PlayerState:
    """Poses the world, and returns the player as the bodies leave them."""
    # Over a loop, only motion that carries on much as before is real. The rest is a cut to a new place.
    fastest = 2 * hypot(*state.carried) + 1.0 if moving.looped else _FASTEST
    poses = {body.identity: body for body in moving.bodies}
    shifts = _shifts_near(motor, state, poses, fastest * motor.dt)
    motor.world.pose(moving.bodies)
    position, turned, carried = state.position, 0.0, ZERO if state.footing else state.carried
    carrier = state.footing.contact.triangle.body.identity if state.footing else None
    for before, shift in shifts:
        identity = before.identity

        def is_it(body: Body, identity: object = identity) -> bool:
            return body.identity == identity

        if identity == carrier:
            move, turned = shift, _turn(before, poses[identity])
            carried = scaled(shift, 1 / motor.dt)
        else:  # Seen from the body, the player came at it. What it stopped of that move, it has pushed.
            stopped = _slide_among(motor, is_it, add(position, shift), state.height, subtract(ZERO, shift))
            move = subtract(stopped, position)
        if hypot(*move) > 1e-9:
            position = _slide_among(motor, lambda body: not is_it(body), position, state.height, move)

    contacts = motor.capsule.contacts(position, state.height, -TOUCHING / 8)
    if contacts:
        pusher = next((each.triangle.body for each in contacts if each.triangle.body.identity is not None), None)
        if pusher and all(before.identity != pusher.identity for before, _ in shifts):
            return teleport(motor, state, position)  # It appeared there, so it came from no direction.
        free = _squeeze_out(motor, position, state.height)
        if free is None and contacts[0].gap < -_SQUEEZED:
            name = (pusher or contacts[0].triangle.body).label
            return respawn(motor, state, events, Respawned("crush", position, name))
        position = free or position
    footing = state.footing and state.footing._replace(height=state.footing.height + position[2] - state.position[2])
    velocity = (*to_world(*state.velocity[:2], turned), state.velocity[2])
    if turned:
        events.append(Turned(turned))
    return state._replace(position=position, velocity=velocity, footing=footing, carried=carried)


def _shifts_near(
    motor: Motor, state: PlayerState, poses: dict[object, Body], farthest: float
) -> list[tuple[Body, Vec3]]:
    """For each body that could reach the player: how far its nearest point moves. The carrier comes first."""
    radius = motor.capsule.radius
    low = np.subtract(state.position, (radius, radius, 0.0))
    high = np.add(state.position, (radius, radius, state.height))
    standing_on = state.footing.contact if state.footing else None
    shifts = []
    for before in motor.world.moving_in(low - farthest, high + farthest):
        after = poses.get(before.identity)
        if after is None or len(after.mesh) != len(before.mesh):
            continue
        is_carrier = standing_on is not None and standing_on.triangle.body is before
        nearest = standing_on if is_carrier else _nearest(motor, state, before, min(_travel(before, after), farthest))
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


def _nearest(motor: Motor, state: PlayerState, body: Body, reach: float) -> Contact | None:
    contacts = _capsule_among(motor, lambda each: each is body).contacts(state.position, state.height, reach + TOUCHING)
    return contacts[0] if contacts else None


def _turn(before: Body, after: Body) -> float:
    """Degrees about the vertical."""
    change = after.matrix[:3, :3] @ np.linalg.pinv(before.matrix[:3, :3])
    angle = degrees(atan2(change[1, 0] - change[0, 1], change[0, 0] + change[1, 1]))
    return angle if abs(angle) > 1e-9 else 0.0


def _capsule_among(motor: Motor, among: Callable[[Body], bool]) -> Capsule:
    own = motor.capsule
    return Capsule(own.world, own.radius, own.mask, own.excluded, among)


def _slide_among(motor: Motor, among: Callable[[Body], bool], position: Vec3, height: float, move: Vec3) -> Vec3:
    capsule, normals = _capsule_among(motor, among), []
    for _ in range(4):
        position, made, hit = capsule.sweep(position, height, move)
        if hit is None:
            break
        normals.append(hit.normal)
        move = slide(scaled(move, 1 - made), normals)
    return position


def _squeeze_out(motor: Motor, position: Vec3, height: float) -> Vec3 | None:
    """A way out of an overlap that is short, and passes through nothing."""
    free = push_out(motor.capsule, motor.settings, position, height)
    if free is None:
        return None
    move = subtract(free, position)
    distance = hypot(*move)
    if distance > motor.capsule.radius / 2:
        return None
    centre = add_scaled(position, UP, height / 2)
    blocked = distance and motor.capsule.ray(centre, scaled(move, 1 / distance), distance)
    return None if blocked else free
