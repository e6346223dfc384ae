"""Builds the sample mission as ordinary objects in a collection of its own."""

from math import radians

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ..collision import World
from ..gym.mission import HIGH, LOW, SIGNS, Piece, pieces
from .accessors import properties_of
from .gym_builder import add_collections, add_sign, flat_material, solid_object
from .units import metres_per_unit

_POINTERS = ("target", "link_end")
_LETTERS = 0.6


def free_place(scene: Scene, world: World, wanted: Vector) -> Vector:
    """East of all that collides, if some of that is in the way. Even the default cube is a step onto a wall."""
    scale = metres_per_unit(scene)
    low, high = (np.multiply(wanted[:], scale) + corner for corner in (LOW, HIGH))
    if not any((body.bounds[0] < high).all() and (low < body.bounds[1]).all() for body in world.bodies):
        return wanted.copy()
    return Vector(((world.high[0] - LOW[0] + 1) / scale, wanted.y, wanted.z))


def build_mission(scene: Scene, location: Vector) -> Collection:
    unit, plan = 1 / metres_per_unit(scene), list(pieces())
    collection, labels = add_collections(scene, "Footfall Mission")
    objects = {piece.name: _object(piece, unit) for piece in plan}
    for piece in plan:
        each = objects[piece.name]
        each.location, each.rotation_euler.z = location + Vector(piece.at) * unit, radians(piece.heading)
        collection.objects.link(each)
        for name, value in piece.marks:
            setattr(each, f"footfall_{name}", objects[str(value)] if name in _POINTERS else value)
    for text, (x, y) in SIGNS:
        label = add_sign(labels, " ".join(text.split()), text, _LETTERS * unit)
        label.location = location + Vector((x, y, 0.2 * _LETTERS)) * unit
    properties_of(scene).spawn_marker = objects["Spawn"]
    return collection


def _object(piece: Piece, unit: float) -> Object:
    if piece.solid is None:
        added = bpy.data.objects.new(piece.name, None)
        added.empty_display_type = "ARROWS" if ("spawn", True) in piece.marks else "PLAIN_AXES"
        added.empty_display_size = 0.5 * unit
        return added
    paint = piece.paint
    material = flat_material(f"Footfall {paint.name}", paint.colour, paint.alpha) if paint else None
    added = solid_object(piece.name, piece.solid, unit, material)
    if paint is None:
        added.display_type, added.hide_render = "WIRE", True
    return added
