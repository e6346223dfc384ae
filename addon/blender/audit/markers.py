"""Goals, links and volumes: adding them to a scene, and reading them from it."""

from typing import TYPE_CHECKING, Any

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ...audit.input import Goal
from ...collision.body import FARTHEST
from ...errors import InputError
from ..level.passages import position_of, world_matrix
from ..units import metres_per_unit
from .properties import LINK_KINDS

if TYPE_CHECKING:
    from ...audit.input import IntendedBox

MARKER_KINDS = (
    ("GOAL", "Goal", "A place that the player must be able to get to"),
    *LINK_KINDS,
    ("KILL", "Kill Volume", "A box that respawns the player. To fall into it is not an error"),
    ("INTENDED", "Intended Volume", "A box in which whatever the audit finds is intended"),
)
_BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


def add_marker(scene: Scene, collection: Collection, kind: str, location: Vector) -> Object:
    metre, name = 1 / metres_per_unit(scene), next(label for each, label, _ in MARKER_KINDS if each == kind)
    if kind == "KILL":
        mesh = bpy.data.meshes.new(name)
        sides = (-metre, metre)
        mesh.from_pydata([(x, y, z) for x in sides for y in sides for z in sides], [], _BOX_FACES)
        marker = _add(collection, name, location, mesh)
        marker.footfall_collision, marker.display_type, marker.hide_render = "KILL", "WIRE", True
    elif kind == "INTENDED":
        marker = _add_empty(collection, name, location, "CUBE", metre)
        marker.footfall_intended = True
    elif kind == "GOAL":
        marker = _add_empty(collection, name, location, "SPHERE", 0.3 * metre)
        marker.footfall_goal = True
    else:
        marker = _add_empty(collection, name, location, "SINGLE_ARROW", metre)
        offset = Vector((0, 4, 0) if kind == "TELEPORTER" else (0, 1, 3)) * metre
        end = _add_empty(collection, f"{name} End", offset, "SINGLE_ARROW", metre)
        end.parent = marker  # Blender then draws a line between them, and they move as one.
        marker.footfall_link, marker.footfall_link_end = kind, end
    return marker


def read_goals(scene: Scene, scale: float) -> list[Goal]:
    goals = sorted(Goal(each.name, position_of(each, scale)) for each in scene.objects if each.footfall_goal)
    for goal in goals:
        if not all(abs(part) < FARTHEST for part in goal.position):
            raise InputError(f'The goal "{goal.name}" has a broken transform')
    return goals


def read_volumes(scene: Scene, scale: float) -> "list[IntendedBox]":
    from ...audit.input import IntendedBox

    volumes = []
    for each in scene.objects:
        if each.footfall_intended:
            size = each.empty_display_size
            corners = np.array([(-size,) * 3, (size,) * 3] if each.type == "EMPTY" else each.bound_box)
            box = np.diag([*np.maximum(np.ptp(corners, axis=0) / 2, 1e-3), 1.0])
            box[:3, 3] = corners.mean(axis=0)
            matrix = np.diag([scale, scale, scale, 1.0]) @ np.array(world_matrix(each)) @ box
            if np.isfinite(matrix).all() and np.linalg.det(matrix):
                volumes.append(IntendedBox(each.name, matrix))
    return sorted(volumes, key=lambda volume: volume.name)


def _add_empty(collection: Collection, name: str, location: Vector, shape: Any, size: float) -> Object:
    marker = _add(collection, name, location)
    marker.empty_display_type, marker.empty_display_size = shape, size
    return marker


def _add(collection: Collection, name: str, location: Vector, data: Any = None) -> Object:
    marker = bpy.data.objects.new(name, data)
    marker.location, marker.show_name = location, True
    collection.objects.link(marker)
    return marker
