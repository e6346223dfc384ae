"""Finds somewhere to stand in a level, for when nobody has said where."""

import numpy as np

from ..vectors import UP, Vec3, add_scaled
from .motor.motor import Motor

_BODIES = 30
_TRIANGLES_OF_EACH = 20_000
_TRIES = 40
_FLAT = 0.95


def widest_floor(motor: Motor, near: Vec3) -> Vec3 | None:
    """The middle of the largest level face that has room for the player, on the bodies nearest a point."""
    capsule = motor.capsule
    bodies = [body for body in motor.world.nearest_bodies(near, _BODIES) if body.is_on(capsule.mask, capsule.excluded)]
    if not bodies:
        return None
    triangles = np.concatenate(
        [body.triangles(slice(None, None, len(body.mesh) // _TRIANGLES_OF_EACH + 1)) for body in bodies]
    )
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    level = np.flatnonzero(np.abs(normals[:, 2]) > _FLAT * np.linalg.norm(normals, axis=1))
    # Faces that look down come last, since most of them are undersides.
    for index in level[np.lexsort((-np.abs(normals[level, 2]), normals[level, 2] < 0))][:_TRIES]:
        x, y, z = triangles[index].mean(axis=0).tolist()
        if not capsule.contacts(add_scaled((x, y, z), UP, capsule.radius / 10), motor.settings.standing_height, 0.0):
            return x, y, z
    return None
