"""Footfall: walk a Blender scene with a game's capsule controller.

This file imports only inside its functions, so that the command line and the plain-Python layers work without bpy.
"""

import gc
from types import ModuleType


def _load() -> tuple[ModuleType, ...]:
    was_collecting = gc.isenabled()
    gc.disable()  # Importing makes no garbage, yet sets off a search of all Blender's objects for some.
    try:
        from . import operators, panels
        from .addon import blender
        from .addon.cli import extension
    finally:
        if not gc.get_freeze_count():  # Moves the new objects to the oldest generation, without a search.
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
    return blender, operators, panels, extension


def register() -> None:
    for part in _load():
        part.register()


def unregister() -> None:
    for part in reversed(_load()):
        part.unregister()


def glTF2_pre_export_callback(_settings: object) -> None:
    """The glTF exporter calls these two by name. They keep the weather preview out of its file."""
    from .addon.blender.weather import lifecycle

    lifecycle.suspend()


def glTF2_post_export_callback(_settings: object) -> None:
    from .addon.blender.weather import lifecycle

    lifecycle.resume()


def glTF2ExportUserExtension() -> object:
    """The glTF exporter calls this by name. It writes the marks as words."""
    from .addon.blender.level.exporting import GltfExtension

    return GltfExtension()
