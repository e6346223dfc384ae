"""Footfall's bodies as Godot's collision shapes."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ...arrays import Array
from ...collision import Body
from ...collision.interior import is_closed
from ..markers_file import SPACES
from .godot_text import Code, block, call

SPACE = SPACES["godot"]
_MOST_HULL_POINTS = 256  # Jolt simplifies a larger hull.


def packed(points: Array) -> Code:
    numbers = (np.round(points, 6).ravel() + 0.0).tolist()
    return Code(f"PackedVector3Array({', '.join(map('{:.8g}'.format, numbers))})")


def transform(origin: Any, basis: Array | None = None) -> Code:
    """Both are in Godot's axes."""
    numbers = np.append(np.eye(3) if basis is None else basis.round(7), np.round(origin, 5)) + 0.0
    return Code(f"Transform3D({', '.join(map('{:.9g}'.format, numbers))})")


def faces_of(body: Body, origin: Array) -> Array:
    """Its corners from an origin, in Godot's axes and clockwise."""
    return SPACE.points(body.triangles()[:, ::-1]) - origin


class Shapes:
    """The sub-resources of one scene. Copies of a mesh share one."""

    def __init__(self) -> None:
        self.blocks: list[str] = []
        self._shared: dict[Hashable, Code] = {}

    def solid(self, body: Body) -> tuple[Code, Code]:
        """Its shape and its transform. Godot cannot stretch or mirror a shape, so that goes into the triangles."""
        axes = np.array(SPACE.axes)
        turn, stretch = np.linalg.qr(axes @ body.matrix[:3, :3])
        signs = np.where(np.diag(stretch) < 0, -1.0, 1.0)
        signs[2] *= np.sign(np.linalg.det(turn * signs))
        turn, stretch = turn * signs, stretch * signs[:, None]
        # From the mesh's middle, since Godot's numbers are float32.
        middle = np.mean(body.mesh.bounds, axis=0)
        key = (id(body.mesh), (stretch.round(6) + 0.0).tobytes())
        if key not in self._shared:
            corners = body.mesh.corners[:, :: -1 if stretch[2, 2] >= 0 else 1]
            self._shared[key] = self._concave(SPACE.points((body.mesh.points[corners] - middle) @ stretch.T))
        origin = SPACE.points(body.matrix[:3, :3] @ middle + body.matrix[:3, 3])
        return self._shared[key], transform(origin, turn @ axes.T)

    def volume(self, body: Body, faces: Array) -> tuple[Code, bool]:
        """Its shape, and whether that is convex. Only then do an area's own signals know its inside."""
        points = np.unique(faces.reshape(-1, 3).round(6), axis=0)
        if len(points) <= _MOST_HULL_POINTS and is_closed(body) and _is_convex(faces, points):
            return self._add("ConvexPolygonShape3D", {"margin": 0.001, "points": packed(points)}), True
        return self._concave(faces), False

    def _concave(self, faces: Array) -> Code:
        return self._add("ConcavePolygonShape3D", {"data": packed(faces), "backface_collision": True})

    def _add(self, kind: str, properties: dict[str, Any]) -> Code:
        name = f"Shape_{len(self.blocks) + 1}"
        self.blocks.append(block("sub_resource", properties, type=kind, id=name))
        return call("SubResource", name)


def _is_convex(faces: Array, points: Array) -> bool:
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    heights = normals @ points.T - (normals * faces[:, 0]).sum(axis=1, keepdims=True)
    slack = 1e-4 * np.linalg.norm(normals, axis=1)
    return bool(((heights.max(axis=1) <= slack) | (heights.min(axis=1) >= -slack)).all())
