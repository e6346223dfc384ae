"""The outline of the object under the pointer."""

from functools import lru_cache

import numpy as np

from .. import figures
from ..arrays import Array
from ..collision import Body, Mesh
from ..figures import Lines
from ..vectors import Vec3

_MAX_TRIANGLES = 40_000  # Heavier objects are outlined by their boxes.
_MAX_BODIES = 64


class Silhouettes:
    def __init__(self) -> None:
        self._edges_of = lru_cache(maxsize=4)(_edges_of)

    def outline(self, bodies: list[Body], eye: Vec3) -> Lines:
        """What surrounds the eye has none: a one-mesh level's would fill the view."""
        bodies = [body for body in bodies[:_MAX_BODIES] if not _surrounds(body, eye)]
        is_light = sum(len(body.mesh) for body in bodies) <= _MAX_TRIANGLES
        return [point for body in bodies for point in (self._of(body, eye) if is_light else figures.bounds(body))]

    def _of(self, body: Body, eye: Vec3) -> Lines:
        """Two points for each edge at which the surface ends, or turns away from the eye."""
        ends, edges, normals, offsets = self._edges_of(body.mesh)
        local_eye = (np.linalg.pinv(body.matrix) @ (*eye, 1.0))[:3]
        facing = normals @ local_eye > offsets
        front, back = (np.bincount(edges[side].ravel(), minlength=len(ends)) for side in (facing, ~facing))
        shown = ends[(front % 2 == 1) | (back % 2 == 1)].reshape(-1, 3)
        return list((shown @ body.matrix[:3, :3].T + body.matrix[:3, 3]).tolist())


def _surrounds(body: Body, eye: Vec3) -> bool:
    """Seen from above, since many levels have no roof."""
    low, high = body.bounds
    return bool((low[:2] < eye[:2]).all() and (high[:2] > eye[:2]).all())


def _edges_of(mesh: Mesh) -> tuple[Array, Array, Array, Array]:
    """Each edge's ends, each triangle's edges, and its plane. Imported meshes come split at every seam."""
    points, welded = np.unique(mesh.points.astype(float), axis=0, return_inverse=True)
    corners = welded.ravel()[mesh.corners].astype(np.int64)
    pairs = np.sort(np.stack([corners, np.roll(corners, -1, axis=1)], axis=2), axis=2)
    keys, edges = np.unique(pairs[..., 0] * len(points) + pairs[..., 1], return_inverse=True)
    a, b, c = (points[corners[:, index]] for index in range(3))
    normals = np.cross(b - a, c - a)
    ends = points[np.stack(np.divmod(keys, len(points)), axis=1)]
    return ends, edges.reshape(-1, 3), normals, (normals * a).sum(axis=1)
