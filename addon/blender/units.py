"""How long a Blender unit is."""

from bpy.types import Scene
from mathutils import Vector

from ..vectors import Vec3
from .accessors import properties_of
from .properties import tidy


def display_scale(scene: Scene) -> float:
    """The metres per unit that Blender's own fields show."""
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else tidy(units.scale_length)


def metres_per_unit(scene: Scene) -> float:
    """The metres per unit that the player walks in."""
    own = properties_of(scene)
    return tidy(own.scale_override) if own.use_scale_override else display_scale(scene)


def to_metres(point: Vector, scale: float) -> Vec3:
    return point.x * scale, point.y * scale, point.z * scale
