"""Builds the sample mission as ordinary objects in a collection of its own."""

from math import radians

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ..gym.mission import SIGNS, Piece, pieces
from .accessors import properties_of
from .gym_builder import add_collections, add_sign, flat_material, solid_object
from .units import metres_per_unit

_POINTERS = ("target", "link_end")
_LETTERS = 0.6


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
