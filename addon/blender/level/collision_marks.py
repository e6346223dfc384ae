"""The collision mode and layers, and how objects inherit them from collections."""

from dataclasses import replace
from typing import Any, NamedTuple

import bpy
from bpy.types import ID, Collection, Material, Object, Scene

from ...settings.declare import ALL_LAYERS
from ..markers import MARKERS
from ..marks import Choice, Mark, Mask, stored_names

VOLUME_MODES = {marker.mode[0]: marker.mode for marker in MARKERS if marker.mode}
_MODES = {
    "AUTO": ("AUTO", "Automatic", "Follow the collection, then the engines' naming rules"),
    "NONE": ("NONE", "No Collision", "The player passes through"),
    "SOLID": ("SOLID", "Always", "Collide even if the name or a Boolean modifier says otherwise"),
    "TRIGGER": VOLUME_MODES["TRIGGER"],  # Older files store its place in this list.
    "DOOR": ("DOOR", "Passable Door", "A door that the game opens: the player passes through"),
} | VOLUME_MODES

COLLISION = Choice("footfall_collision", "Collision", "Whether this blocks the player", "AUTO", tuple(_MODES.values()))
MATERIAL_COLLISION = replace(COLLISION, items=COLLISION.items[:2])
LAYERS = Mask(
    "footfall_layers",
    "Layers",
    "Collision layers. With none set they are inherited, and in the end they are layer 1",
    0,
)
MARKS: dict[type, tuple[Mark[Any], ...]] = {
    Object: (COLLISION, LAYERS, *dict.fromkeys(mark for marker in MARKERS for mark in marker.marks)),
    Collection: (COLLISION, LAYERS),
    Material: (MATERIAL_COLLISION, LAYERS),
}


def marks_of(holder: object) -> tuple[Mark[Any], ...]:
    return MARKS.get(type(holder), ())


class CollisionMarks(NamedTuple):
    mode: str = "AUTO"
    layers: int = 0

    def over(self, inherited: "CollisionMarks") -> "CollisionMarks":
        return CollisionMarks(inherited.mode if self.mode == "AUTO" else self.mode, self.layers or inherited.layers)


UNMARKED = CollisionMarks()


def own_marks(holder: ID) -> CollisionMarks:
    if not stored_names(holder):
        return UNMARKED
    mode = MATERIAL_COLLISION if isinstance(holder, Material) else COLLISION
    return CollisionMarks(mode.get(holder), LAYERS.get(holder) & ALL_LAYERS)


def inherited_marks(scene: Scene) -> dict[Object, CollisionMarks]:
    """The nearest marked collection decides. Of several, one that opts out wins, and their layers add up."""
    found: dict[Object, CollisionMarks] = {}

    def spread(collection: Collection, inherited: CollisionMarks) -> None:
        marks = own_marks(collection).over(inherited)
        for each in collection.objects if marks != UNMARKED else ():
            other = found.get(each, UNMARKED)
            mode = "NONE" if other.mode == "NONE" else marks.over(other).mode
            found[each] = CollisionMarks(mode, marks.layers | other.layers)
        for child in collection.children:
            spread(child, marks)

    collections = [scene.collection, *bpy.data.collections]
    children = {child for collection in collections for child in collection.children}
    for root in collections:
        if root not in children:
            spread(root, UNMARKED)
    return found
