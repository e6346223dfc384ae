"""Registers every mark as a Blender property."""

from ..properties import layer_toggles
from ..registration import registration
from . import exporting
from .cache import note_change
from .collision_marks import LAYERS, MARKS

_TOGGLES = layer_toggles(LAYERS.label, LAYERS.description, lambda holder: holder, LAYERS.name)

register, unregister = registration(
    properties=[
        *((holder, mark.name, mark.definition(note_change)) for holder in MARKS for mark in MARKS[holder]),
        *((holder, "footfall_layer_toggles", _TOGGLES) for holder in MARKS),
    ],
    parts=[exporting],
)
