"""Spawn markers: empties that stand on the floor and face along their +Y."""

from math import radians

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ..vectors import Vec3
from .transforms import heading_and_pitch, world_matrix
from .units import metres_per_unit, to_metres


def spawn_markers(scene: Scene) -> list[Object]:
    return sorted((each for each in scene.objects if each.footfall_spawn), key=lambda each: each.name)


def active_marker(scene: Scene) -> Object | None:
    """The chosen marker if it is still in the scene, or else the first."""
    chosen = scene.footfall.spawn_marker
    if chosen and chosen.footfall_spawn and scene.objects.get(chosen.name) == chosen:
        return chosen
    return next(iter(spawn_markers(scene)), None)


def placement_of(marker: Object, scale: float) -> tuple[Vec3, float]:
    """Its position in metres, and its heading."""
    matrix = world_matrix(marker)
    turn = matrix.to_3x3().normalized()
    heading, _ = heading_and_pitch(turn @ Vector((0, 1, 0)), turn @ Vector((0, 0, 1)))
    return to_metres(matrix.translation, scale), heading


def add_marker(
    scene: Scene, collection: Collection, location: Vector, heading: float = 0.0, name: str = "Spawn"
) -> Object:
    marker = bpy.data.objects.new(name, None)
    marker.footfall_spawn = True
    marker.empty_display_type = "ARROWS"
    marker.empty_display_size = 0.5 / metres_per_unit(scene)
    marker.show_name = True
    marker.location = location
    marker.rotation_euler.z = radians(heading)
    collection.objects.link(marker)
    scene.footfall.spawn_marker = marker
    return marker
