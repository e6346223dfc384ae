"""Sizes the capsule from an object's capsule rigid body."""

from dataclasses import replace

from bpy.types import Scene

from ..settings import Settings, specs_of
from .accessors import properties_of
from .units import metres_per_unit


def body_problem(scene: Scene) -> str:
    """Why the chosen object cannot size the capsule, or nothing."""
    source = properties_of(scene).body_object
    if source is None:
        return "No body object is chosen, so the typed size is used"
    if source.rigid_body is None or source.rigid_body.collision_shape != "CAPSULE":
        return f'"{source.name}" has no capsule rigid body, so the typed size is used'
    radius, cylinder = _measure(scene)
    specs = specs_of(Settings)
    if specs["capsule_radius"].clamp(radius) != radius or specs["capsule_height"].clamp(cylinder) != cylinder:
        return f'"{source.name}" is too small or too large for a player, so the typed size is used'
    return ""


def with_object_body(scene: Scene, settings: Settings) -> Settings:
    if not settings.use_object_body or body_problem(scene):
        return settings
    radius, cylinder = _measure(scene)
    sized = replace(settings, capsule_radius=radius, capsule_height=cylinder)
    if not settings.scale_camera_offset:
        return sized
    x, y, _ = settings.camera_position_offset
    return replace(sized, camera_position_offset=(x, y, round(settings.eye_height(sized.standing_height), 5)))


def _measure(scene: Scene) -> tuple[float, float]:
    """As Blender's simulation does: the capsule fills the object's bounds."""
    x, y, z = (size * metres_per_unit(scene) for size in properties_of(scene).body_object.dimensions[:])
    radius = max(x, y) / 2
    return round(radius, 5), round(max(0.0, z - 2 * radius), 5)
