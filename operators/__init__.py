"""Thin operators: check the context, call addon/, report."""

import bpy

from ..addon.blender.godot import stop_watching
from . import added, audit, keys, level, level_export, markers, presets, routes, scenery, walk, weather
from .shortcut import add_shortcut, remove_shortcut
from .unloading import is_registered, unload

_MODULES = (walk, routes, presets, added, level, level_export, markers, keys, audit, weather, scenery)
_CLASSES: list[type] = [each for module in _MODULES for each in module.CLASSES]


def register() -> None:
    for each in _CLASSES:
        if not is_registered(each):  # See `unload`.
            bpy.utils.register_class(each)
    add_shortcut()


def unregister() -> None:
    remove_shortcut()
    stop_watching()
    for each in reversed(_CLASSES):
        unload(each)
