"""Guesses whether a level was built in centimetres."""

import numpy as np

from ...collision import World

_LEAST_HEIGHT = 150.0  # Units. In centimetres, any level with walls is taller than this.
_LEAST_TYPICAL_WALL = 30.0
_SAMPLED_BODIES = 100
_SAMPLED_TRIANGLES = 200


def looks_like_centimetres(world: World) -> bool:
    """True when upright faces are tens of units tall. Terrain is as large in metres, but has no such faces."""
    if world.high[2] - world.low[2] < _LEAST_HEIGHT:
        return False
    typical = []
    for body in world.bodies[:: max(1, len(world.bodies) // _SAMPLED_BODIES)]:
        triangles = body.triangles(slice(None, None, len(body.mesh) // _SAMPLED_TRIANGLES + 1))
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        areas = np.linalg.norm(normals, axis=1)
        upright = np.abs(normals[:, 2]) < 0.05 * areas
        if upright.any():
            typical.append(np.average(np.ptp(triangles[upright, :, 2], axis=1), weights=areas[upright]))
    return bool(typical) and bool(np.median(typical) >= _LEAST_TYPICAL_WALL)
