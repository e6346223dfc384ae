"""Finds the viewpoint that the particles and the fog are centred on."""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import Depsgraph, Scene, ViewLayer
from mathutils import Matrix, Vector

from ..units import to_metres
from .pose import Viewer


def viewport_areas(scene: Scene) -> Iterator[Any]:
    for window in bpy.context.window_manager.windows if not bpy.app.background else ():
        if window.scene == scene:
            yield from (area for area in window.screen.areas if area.type == "VIEW_3D")


def viewport_of(scene: Scene) -> Any:
    """The largest viewport, among those that show weather if any does."""

    def rank(area: Any) -> tuple[bool, int]:
        return area.spaces.active.shading.type in ("MATERIAL", "RENDERED"), area.width * area.height

    area = max(viewport_areas(scene), key=rank, default=None)
    return area.spaces.active if area else None


def viewport_viewer(scene: Scene, scale: float) -> Viewer | None:
    space = viewport_of(scene)
    if space is None or (space.region_3d.view_perspective == "CAMERA" and scene.camera):
        return None
    return _viewer(space.region_3d.view_matrix.inverted_safe(), space.clip_end, scale)


def camera_viewer(scene: Scene, scale: float, depsgraph: Depsgraph | None = None) -> Viewer:
    """With no camera, someone who stands at the origin."""
    camera = scene.camera
    if camera is None:
        return Viewer((0.0, 0.0, 1.7), (0.0, 1.0, 0.0))
    camera = camera.evaluated_get(depsgraph) if depsgraph else camera
    return _viewer(camera.matrix_world, getattr(camera.data, "clip_end", 1000.0), scale)


def view_layer_of(scene: Scene) -> ViewLayer:
    if bpy.context.scene == scene:
        return bpy.context.view_layer
    windows = bpy.context.window_manager.windows
    return next((window.view_layer for window in windows if window.scene == scene), scene.view_layers[0])


def is_animation_playing() -> bool:
    return any(window.screen.is_animation_playing for window in bpy.context.window_manager.windows)


def _viewer(placement: Matrix, far: float, scale: float) -> Viewer:
    forward = (placement.to_3x3() @ Vector((0.0, 0.0, -1.0))).normalized()
    return Viewer(to_metres(placement.translation, scale), (forward.x, forward.y, forward.z), far * scale)
