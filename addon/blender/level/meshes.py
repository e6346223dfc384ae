"""Copies triangles out of evaluated meshes."""

from collections.abc import Hashable
from hashlib import blake2b
from typing import Any, cast

import bmesh
import bpy
import numpy as np
from bpy.types import FloatVectorAttribute, IntAttribute, Object

from ...arrays import Array
from ...collision import Mesh
from ...collision.primitives import PRIMITIVES, primitive
from .collision_marks import UNMARKED, CollisionMarks, own_marks

_BATCH = 16_384  # Triangles. In batches, numpy needs no large scratch arrays.

Parts = list[tuple[CollisionMarks, Mesh]]  # One mesh for each way in which its materials are marked.


def material_marks(evaluated: Object) -> tuple[CollisionMarks, ...]:
    """One for each material slot, or none at all when no material is marked."""
    marks = tuple(own_marks(slot.material.original) if slot.material else UNMARKED for slot in evaluated.material_slots)
    return marks if any(mark != UNMARKED for mark in marks) else ()


def read_parts(evaluated: Object, marks: tuple[CollisionMarks, ...] = ()) -> Parts:
    mesh: Any = evaluated.data
    if not mesh.is_editmode:
        return _parts(mesh, marks)
    try:  # In Edit Mode the evaluated mesh is a wrapper that lists no triangles.
        return _parts(evaluated.to_mesh(), marks)
    finally:
        evaluated.to_mesh_clear()


def shaped(parts: Parts, shape: str) -> Parts:
    """What collides in their place, for a `Collider.shape`."""
    if shape in PRIMITIVES and any(len(mesh) for _, mesh in parts):
        marks = [mark for mark, mesh in parts if len(mesh)]
        solid = next((mark for mark in marks if mark.mode != "NONE"), marks[0])
        return [(solid, primitive(shape, np.ptp(parts[0][1].points.astype(float), axis=0) / 2))]
    return [(mark, _hull(mesh) if shape == "HULL" and len(mesh) else mesh) for mark, mesh in parts]


def content_of(parts: Parts) -> Hashable:
    return tuple((mark, blake2b(mesh.points.tobytes() + mesh.corners.tobytes()).digest()) for mark, mesh in parts)


def _parts(mesh: bpy.types.Mesh, marks: tuple[CollisionMarks, ...]) -> Parts:
    positions = cast(FloatVectorAttribute, mesh.attributes.get("position"))
    points = _array(positions.data, "vector", np.float32, 3) if len(mesh.vertices) else np.empty((0, 3))
    corners = _corners(mesh)
    if not marks:
        return [(UNMARKED, Mesh(points, corners))]
    slots = _array(mesh.loop_triangles, "material_index", np.int32, 1).ravel().clip(0, len(marks) - 1)
    return [
        (mark, Mesh(points, corners[np.isin(slots, [slot for slot, each in enumerate(marks) if each == mark])]))
        for mark in sorted(set(marks))
    ]


def _corners(mesh: bpy.types.Mesh) -> Array:
    """Blender copies a triangle's `loops` in bulk if they are asked for unsigned, but its `vertices` one by one."""
    corners = _array(mesh.loop_triangles, "loops", np.uint32, 3).view(np.int32)
    if len(corners):
        vertices = _array(cast(IntAttribute, mesh.attributes[".corner_vert"]).data, "value", np.int32, 1).ravel()
        for start in range(0, len(corners), _BATCH):
            corners[start : start + _BATCH] = vertices.take(corners[start : start + _BATCH])
    return corners


def _array(items: Any, name: str, dtype: Any, width: int) -> Array:
    values = np.empty(len(items) * width, dtype)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def _hull(mesh: Mesh) -> Mesh:
    """A flat mesh has no hull, and stays as it is."""
    points = np.unique(mesh.points[np.unique(mesh.corners)], axis=0)
    centre = points.mean(axis=0, dtype=float)
    extents = np.linalg.svd(points - centre, compute_uv=False)
    if len(points) < 4 or extents[2] <= 1e-6 * extents[0]:
        return mesh
    builder = bmesh.new()
    try:
        vertices: list[Any] = [builder.verts.new(point) for point in (points - centre).tolist()]
        builder.verts.index_update()
        bmesh.ops.convex_hull(builder, input=vertices)
        bmesh.ops.recalc_face_normals(builder, faces=list(builder.faces))
        corners = [[vertex.index for vertex in face.verts] for face in builder.faces]
    finally:
        builder.free()
    return Mesh(points, np.array(corners)) if corners else mesh
