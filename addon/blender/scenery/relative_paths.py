"""Save As keeps the images' relative paths pointing at their files, but not an add-on's. This does so for ours."""

import os
from contextlib import suppress
from typing import Any

import bpy
from bpy.app import handlers

from ...settings import specs_of
from ...settings.scenery import Scenery
from ..registration import registration
from ..runtime import runtime
from .settings import scenery_of

_PATHS = [name for name, spec in specs_of(Scenery).items() if spec.kind == "path"]


class MovedPaths(list[tuple[Any, str, str]]):
    """During a save: the group, the name and the earlier value of each path that was changed."""


@handlers.persistent
def _before_save(filepath: str = "", *_: Any) -> None:
    runtime[MovedPaths].clear()
    if not (filepath and bpy.data.filepath):
        return
    folder = os.path.dirname(os.path.abspath(filepath))
    for settings in (scenery_of(scene) for scene in bpy.data.scenes if scene.is_editable):
        for name in _PATHS:
            path = getattr(settings, name)
            target = bpy.path.abspath(path)
            # If it leads somewhere from the new folder too, the files were copied along.
            if os.path.exists(target) and not os.path.exists(bpy.path.abspath(path, start=folder)):
                with suppress(ValueError):  # It is on another drive, and stays absolute.
                    target = bpy.path.relpath(target, start=folder).replace("\\", "/")
                setattr(settings, name, target)
                runtime[MovedPaths].append((settings, name, path))


@handlers.persistent
def _after_save(filepath: str = "", *_: Any) -> None:
    """After Save Copy, or a failure, the open file is where it was."""
    while runtime[MovedPaths]:
        settings, name, path = runtime[MovedPaths].pop()
        if os.path.abspath(filepath) != os.path.abspath(bpy.data.filepath):
            setattr(settings, name, path)


register, unregister = registration(
    hooks=((handlers.save_pre, _before_save), (handlers.save_post, _after_save), (handlers.save_post_fail, _after_save))
)
