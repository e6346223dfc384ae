"""Reads a level between the interface's events."""

from collections.abc import Generator

import bpy

from ..runtime import runtime
from ..windows import is_running
from .cache import LevelCache
from .level import Level
from .reader import read_level, reading_steps
from .reveal import is_tool_running

_MOST_TRIES = 3
_SECONDS_TO_WAIT_FOR_A_TOOL = 0.1


def is_scene_in_use() -> bool:
    """By something that a reading could disturb."""
    return is_tool_running() or is_running("MESH_OT", "SCULPT_OT", "OBJECT_OT") or bpy.app.is_job_running("RENDER")


def read_level_in_slices() -> Generator[float | None, None, Level]:
    """The context's level, for a timer. A number is seconds to wait.

    An edit during a pause starts it over. A scene that never rests is read in one piece.
    """
    cache = runtime[LevelCache]

    def state() -> tuple[object, ...]:
        (layer := bpy.context.view_layer).update()
        return cache.revision, cache.level, bpy.context.scene.session_uid, layer.name, layer.as_pointer()

    for _ in range(_MOST_TRIES):
        bpy.context.view_layer.update()
        slices = reading_steps(bpy.context.scene, bpy.context.view_layer)
        while True:
            try:
                next(slices)
            except StopIteration as end:
                level: Level = end.value
                return level
            except ReferenceError:  # Something was deleted that Blender does not report on.
                break
            before = state()
            yield None
            while is_scene_in_use():
                yield _SECONDS_TO_WAIT_FOR_A_TOOL
            if state() != before:
                break
    return read_level(bpy.context.scene, bpy.context.view_layer)
