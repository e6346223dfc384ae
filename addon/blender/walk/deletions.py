"""Notices that another window or a script has deleted an object, which a walk may be holding."""

import bpy
from bpy.types import Scene


class DeletionWatch:
    """The file's objects are quick to count, but the weather adds and removes some. So the scene's count decides."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._in_file, self._in_scene = len(bpy.data.objects), len(scene.objects)

    @property
    def has_deletion(self) -> bool:
        return len(bpy.data.objects) != self._in_file and len(self._scene.objects) < self._in_scene

    def accept_changes(self) -> None:
        if len(bpy.data.objects) != self._in_file:
            self._in_file, self._in_scene = len(bpy.data.objects), len(self._scene.objects)
