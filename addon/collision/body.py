"""Meshes, and the bodies that place them in the world."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Array
from .boxes import Box, boxes_touch, place_boxes, place_rows, touching
from .runs import RUN, Runs

FARTHEST = 1e9  # Beyond this a coordinate is a modelling accident.
_SMALL = 16 * RUN  # Triangles. A smaller mesh is quicker to place whole than to search.


class Mesh:
    """Triangles in their own space, shared by every body that uses them."""

    def __init__(self, points: Array, corners: Array) -> None:
        self.broken_triangles = 0
        if len(points) and not (points.max() < FARTHEST and points.min() > -FARTHEST):  # Also true for NaN.
            finite = np.abs(points) < FARTHEST
            sound = np.asarray(finite.all(axis=1))[corners].all(axis=1)
            self.broken_triangles = int((~sound).sum())
            corners = corners[sound]
            points = np.where(finite, points, points[corners[0, 0]] if len(corners) else 0)
        self.points = points
        self.corners = corners

    @classmethod
    def of_triangles(cls, triangles: Array) -> "Mesh":
        points = np.asarray(triangles, dtype=float).reshape(-1, 3)
        return cls(points, np.arange(len(points)).reshape(-1, 3))

    def __len__(self) -> int:
        return len(self.corners)

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        if len(self) > _SMALL:
            least = self.runs.rows.min(axis=1).astype(float)
            return least[:3], -least[3:]
        used = self.points.take(self.corners.ravel(), axis=0).T.copy()
        return used.min(axis=1).astype(float), used.max(axis=1).astype(float)

    @cached_property
    def runs(self) -> Runs:
        return Runs(self.points, self.corners)


@dataclass(eq=False)
class Body:
    """One placement of a mesh."""

    name: str
    mesh: Mesh
    matrix: Array = field(default_factory=lambda: np.eye(4))
    layers: int = 1
    owner: str = ""  # The scene object that holds this body, when it is an instance.
    identity: Hashable = None  # For a moving body: the same in each of its poses.

    @property
    def label(self) -> str:
        return f"{self.name} in {self.owner}" if self.owner and self.owner != self.name else self.name

    @property
    def signature(self) -> tuple[str, str, int, int, bytes]:
        """Equal for two bodies that collide alike, as long as both are alive."""
        return self.name, self.owner, self.layers, id(self.mesh), self.matrix.tobytes()

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        return place_boxes(self.matrix, *self.mesh.bounds)

    @cached_property
    def lowest(self) -> float:
        """A turned body's box reaches lower than the body does."""
        if not self.matrix[2, :2].any():
            return float(self.bounds[0][2])
        if len(self.mesh) <= _SMALL:
            return float(self.placed(slice(None))[:, 2].min())
        rows = self._placed_runs
        candidates = np.flatnonzero(rows[2] <= -rows[5].max())
        return float(self.placed(self.mesh.runs.triangles_in(candidates))[:, 2].min())

    def is_on(self, mask: int, excluded: int) -> bool:
        """Whether it is on one of the layers and on none of the excluded."""
        return bool(self.layers & mask and not self.layers & excluded)

    def indices_near(self, box: Box) -> Array:
        """At least the triangles that touch a box."""
        if len(self.mesh) <= _SMALL:
            return np.arange(len(self.mesh))
        return self.mesh.runs.triangles_in(touching(self._placed_runs, box))

    def triangles_touching(self, low: Array, high: Array) -> tuple[Array, Array]:
        """The indices and world-space corners of the triangles whose boxes touch a box."""
        indices = self.indices_near((*low, *high))
        triangles = self.triangles(indices)
        inside = boxes_touch(triangles.min(axis=1), triangles.max(axis=1), low, high)
        return indices[inside], triangles[inside]

    def triangles(self, indices: Array | slice = slice(None)) -> Array:
        """World-space corners, shape (n, 3, 3), wound so that the front stays the front under mirroring."""
        return np.ascontiguousarray(self.placed(indices).transpose(2, 0, 1))

    def placed(self, indices: Array | slice) -> Array:
        """The same by corner, axis and triangle, which is the order that numpy is quick in."""
        mesh, m = self.mesh, self.matrix[:3, :, None]
        corners = (mesh.corners[indices] if isinstance(indices, slice) else mesh.corners.take(indices, axis=0)).T
        points = mesh.points.take(corners[::-1] if self._mirrored else corners, axis=0)
        local = points.transpose(0, 2, 1).astype(float, order="C")
        # Spelled out because a matrix product may round differently for different numbers of rows.
        world: Array = local[:, 0:1] * m[:, 0]
        world += local[:, 1:2] * m[:, 1]
        world += local[:, 2:3] * m[:, 2]
        world += m[:, 3]
        return world

    @cached_property
    def _placed_runs(self) -> Array:
        return place_rows(self.matrix, self.mesh.runs.rows)

    @cached_property
    def _mirrored(self) -> bool:
        return bool(np.linalg.det(self.matrix[:3, :3]) < 0)
