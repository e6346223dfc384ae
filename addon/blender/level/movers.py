"""Where a level's animated objects go. It is worked out from their keyframes, so the scene's frame never changes."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any

import bpy
import numpy as np
from bpy.types import FCurve, Object, Scene
from mathutils import Euler, Matrix, Quaternion, Vector

from ...arrays import Array
from ...audit.input import Mover
from ...collision import Body, World
from ...collision.body import FARTHEST
from ...vectors import DOWN, Vec3
from ..transforms import world_matrix
from .level import Level

_CHANNELS = (
    "location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale",
    "delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale",
)  # fmt: skip
_FEW_KEYS, _MOST_SAMPLES = 40, 600
_STILL = 1e-3  # Metres between two keys.
_SAME_STOP = 0.3
_HEADROOM = 1.5


def find_movers(scene: Scene, level: Level) -> list[Mover]:
    """One for each animated object, with all that it carries. What no keyframes move has no stops."""
    carried: dict[tuple[Object, str], list[Body]] = {}
    objects = {each.name: each for each in (*bpy.data.objects, *scene.objects)} if level.is_animated else {}
    drivers = {
        each: _moved_by(each) for each in objects.values() if each.parent or each.animation_data or each.constraints
    }
    for body in level.world.bodies if any(drivers.values()) else ():
        if driver := drivers.get(objects.get(body.owner)):
            carried.setdefault((driver, ""), []).append(body)
        elif driver := drivers.get(objects.get(body.name)):
            carried.setdefault((driver, body.owner), []).append(body)
    movers = []
    for (driver, owner), bodies in carried.items():
        to_level = np.diag([level.scale] * 3 + [1.0])
        if owner:  # It is inside an instance.
            to_level = bodies[0].matrix @ np.linalg.pinv(np.array(world_matrix(objects[bodies[0].name])))
        movers.append(_mover(f"{driver.name} in {owner}" if owner else driver.name, driver, bodies, to_level))
    return sorted(filter(None, movers))


def deck_of(bodies: list[Body]) -> Vec3:
    """Where a rider stands: on the lowest surface in the middle that has room over it, such as a cage's floor."""
    world = World(bodies)
    x, y, z = (world.low[0] + world.high[0]) / 2, (world.low[1] + world.high[1]) / 2, world.high[2]
    deck, above = z, z + 2 * _HEADROOM
    while hit := world.ray((x, y, above - 1e-3), DOWN):
        if above - hit.point[2] > _HEADROOM and hit.triangle.faces(DOWN) <= 0:
            deck = hit.point[2]
        above = hit.point[2]
    return x, y, deck


def _mover(name: str, driver: Object, bodies: list[Body], to_level: Array) -> Mover | None:
    """None if its keyframes keep it where it is."""
    labels, bounds = tuple(sorted({body.label for body in bodies})), np.vstack([body.bounds for body in bodies])
    corners = np.array([(*each, 1.0) for each in product(*zip(bounds.min(axis=0), bounds.max(axis=0), strict=True))])
    chain = list(_chain(driver))
    if any(map(_moves_by_other_means, chain)):
        return Mover(name, labels, _point(bounds.min(axis=0)), _point(bounds.max(axis=0)))
    curves = [_curves(each) for each in chain]
    keys = sorted({key.co[0] for own in curves for curve in own for key in curve.keyframe_points})
    parts = 4 if len(keys) < _FEW_KEYS else 1  # A turn bulges between its keys.
    frames = np.interp(np.arange((len(keys) - 1) * parts + 1) / parts, np.arange(len(keys)), keys)
    frames = np.unique([*frames[:: len(frames) // _MOST_SAMPLES + 1], keys[-1]])
    poses = np.array([_pose(chain, curves, frame) for frame in frames.tolist()])
    now = to_level @ np.array(world_matrix(driver))
    if not (np.abs([*poses, now]) < FARTHEST).all():
        return None
    moves = to_level @ poses @ np.linalg.pinv(now)
    swept = (corners @ moves.transpose(0, 2, 1))[:, :, :3]
    if np.ptp(swept, axis=0).max() < _STILL:
        return None
    path = (moves @ (*deck_of(bodies), 1.0))[::parts, :3]
    return Mover(name, labels, _point(swept.min(axis=(0, 1))), _point(swept.max(axis=(0, 1))), _stops(path))


def _stops(path: Array) -> tuple[Vec3, ...]:
    """Its ends, and where it waits or turns back, in the order of the first visits."""
    turns = (
        place for place, (before, after) in zip(path[1:], pairwise(np.diff(path, axis=0)), strict=False)
        if np.linalg.norm(after) < _STILL or before @ after < -0.5 * np.linalg.norm(before) * np.linalg.norm(after)
    )  # fmt: skip
    stops: list[Array] = []
    for place in (path[0], *turns, path[-1]):
        near = [index for index, each in enumerate(stops) if np.linalg.norm(place - each) < _SAME_STOP]
        stops += [] if near else [place]
    return tuple(map(_point, stops))


def _point(parts: Array) -> Vec3:
    x, y, z = (parts.round(4) + 0.0).tolist()
    return x, y, z


def _chain(each: Object | None) -> Iterator[Object]:
    while each:
        yield each
        each = each.parent


def _moved_by(each: Object) -> Object | None:
    return next((link for link in _chain(each) if _curves(link) or _moves_by_other_means(link)), None)


def _curves(each: Object) -> list[FCurve]:
    """Those of its own action that place it."""
    data = each.animation_data
    if not (data and data.action and data.action_slot):
        return []
    strips: Any = (strip for layer in data.action.layers for strip in layer.strips)
    bags = filter(None, (strip.channelbag(data.action_slot) for strip in strips))
    placing = (curve for bag in bags for curve in bag.fcurves if curve.data_path in _CHANNELS)
    return [curve for curve in placing if len(curve.keyframe_points) and not curve.mute]


def _moves_by_other_means(each: Object) -> bool:
    """Drivers, strips, bones, and constraints that follow an animated object."""
    data = each.animation_data
    if data and any(driver.data_path in _CHANNELS for driver in data.drivers):
        return True
    if data and not _curves(each) and any(track.strips and not track.mute for track in data.nla_tracks):
        return True
    followed = [getattr(constraint, "target", None) for constraint in each.constraints if constraint.enabled]
    followed += [each.parent] if each.parent_type != "OBJECT" else []
    is_keyed = bool(each.constraints) and bool(data and data.action)
    return is_keyed or any(link.animation_data for target in followed for link in _chain(target))


def _pose(chain: list[Object], curves: list[list[FCurve]], frame: float) -> Matrix:
    pose = Matrix()
    for each, own in zip(chain, curves, strict=True):
        if each.constraints:  # They follow nothing that moves.
            return each.matrix_world @ pose
        local = _basis(each, own, frame) if own else each.matrix_basis
        pose = (each.matrix_parent_inverse @ local if each.parent else local) @ pose
    return pose


def _basis(each: Object, curves: list[FCurve], frame: float) -> Matrix:
    values = {name: list(getattr(each, name)) for name in _CHANNELS}
    for curve in curves:
        if curve.array_index < len(values[curve.data_path]):
            values[curve.data_path][curve.array_index] = curve.evaluate(frame)
    mode: Any = each.rotation_mode
    if mode == "QUATERNION":
        turn = Quaternion(values["delta_rotation_quaternion"]) @ Quaternion(values["rotation_quaternion"])
    elif mode == "AXIS_ANGLE":
        turn = Quaternion(values["rotation_axis_angle"][1:], values["rotation_axis_angle"][0])
    else:
        delta, own = (Euler(values[name], mode).to_quaternion() for name in ("delta_rotation_euler", "rotation_euler"))
        turn = delta @ own
    location = Vector(values["location"]) + Vector(values["delta_location"])
    return Matrix.LocRotScale(
        location[:], turn.normalized(), np.multiply(values["scale"], values["delta_scale"]).tolist()
    )
