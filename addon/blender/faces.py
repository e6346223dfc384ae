"""Selects the faces at a spot, so that a fault in a one-mesh level can be edited at once."""

from collections.abc import Iterable
from typing import cast

import bmesh
import bpy
import numpy as np
from bmesh.types import BMesh, BMFace
from bpy.types import Context, Mesh, Object
from mathutils import Vector
from mathutils.geometry import closest_point_on_tri

from ..arrays import Array
from ..collision import Body
from ..vectors import Vec3
from .level.meshes import read_parts
from .selection import select_only
from .units import metres_per_unit, to_metres

_TOUCHING = 0.02  # Metres.
_SAME_PLANE = 0.9995  # The cosine between two normals.
_SAME_SURFACE = 2.0  # Metres from the spot, within which a flat surface's other faces are taken too.


def select_faces_near(context: Context, name: str, points: Iterable[Vec3], reach: float = _TOUCHING) -> int | None:
    """Enters Edit Mode on an object, with the faces within `reach` of the points selected. Both are in metres.

    Returns how many, or None if the object cannot be selected. At 0 the whole object is selected in Object Mode: it is
    linked, an instance or no mesh, or a modifier made the faces. The caller pushes the undo step.
    """
    if not select_only(context, [name]):
        return None
    target, scale = context.view_layer.objects[name], metres_per_unit(context.scene)
    if target.type != "MESH" or not target.is_editable or not target.data.is_editable or target.data.override_library:
        return 0
    spots = [np.array(point) for point in points]
    placing = np.diag((scale, scale, scale, 1.0)) @ np.array(target.matrix_world)
    touched = _faces_touching(target, placing, spots, reach)
    if not touched:
        return 0
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_mode(type="FACE")
    bpy.ops.mesh.select_all(action="DESELECT")
    mesh = cast(Mesh, target.data)
    edited = bmesh.from_edit_mesh(mesh)
    faces = _with_flat_neighbours(edited, touched, placing, spots)
    for face in faces:
        face.hide_set(False)
        face.select_set(True)
    edited.faces.active = faces[0]
    bmesh.update_edit_mesh(mesh)
    return len(faces)


def _faces_touching(target: Object, placing: Array, spots: list[Array], reach: float) -> list[int]:
    """Indices in the object's own mesh, before any modifier."""
    body, owners = Body(target.name, read_parts(target)[0][1], placing), cast(Mesh, target.data).loop_triangles
    if body.mesh.broken_triangles or not len(body.mesh):  # Dropping those has changed the others' indices.
        return []
    found = []
    for spot in spots:
        for index, corners in zip(*body.triangles_touching(spot - reach, spot + reach), strict=True):
            if closest_point_on_tri(Vector(), *map(Vector, corners - spot)).length <= reach:
                found.append(owners[int(index)].polygon_index)
    return list(dict.fromkeys(found))


def _with_flat_neighbours(edited: BMesh, indices: list[int], placing: Array, spots: list[Array]) -> list[BMFace]:
    """An imported riser is two triangles or more."""
    edited.faces.ensure_lookup_table()
    found = [edited.faces[index] for index in indices]
    seen = set(found)
    for face in found:  # It grows on the way.
        for other in (other for edge in face.edges for other in edge.link_faces):
            if other not in seen and other.normal.dot(face.normal) > _SAME_PLANE:
                seen.add(other)
                centre = (placing @ (*other.calc_center_median(), 1.0))[:3]
                if min(np.linalg.norm(centre - spot) for spot in spots) < _SAME_SURFACE:
                    found.append(other)
    return found


def selected_spot(context: Context) -> Vec3 | None:
    """In Edit Mode, the middle of the selected face that is nearest the middle of them all, in metres."""
    centres = [
        each.matrix_world @ face.calc_center_median()
        for each in (context.objects_in_mode if context.mode == "EDIT_MESH" else ())
        for face in bmesh.from_edit_mesh(cast(Mesh, each.data)).faces
        if face.select
    ]
    if not centres:
        return None
    middle = sum(centres, Vector()) / len(centres)
    return to_metres(min(centres, key=lambda centre: (centre - middle).length), metres_per_unit(context.scene))
