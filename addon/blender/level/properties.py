"""Registers every mark as a Blender property."""

from bpy.types import Collection, Material, Object

from ..markers import MARKERS
from ..properties import layer_toggles
from ..registration import registration
from .cache import note_change
from .collision_marks import COLLISION, LAYERS, MATERIAL_COLLISION

MARKS = {
    Object: (COLLISION, LAYERS, *(mark for marker in MARKERS for mark in marker.marks)),
    Collection: (COLLISION, LAYERS),
    Material: (MATERIAL_COLLISION, LAYERS),
}
_TOGGLES = layer_toggles(LAYERS.label, LAYERS.description, lambda holder: holder, LAYERS.name)

register, unregister = registration(
    properties=[
        *((holder, mark.name, mark.definition(update=note_change)) for holder in MARKS for mark in MARKS[holder]),
        *((holder, "footfall_layer_toggles", _TOGGLES) for holder in MARKS),
    ]
)
