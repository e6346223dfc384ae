"""Thin operators: check the context, call addon/, report."""

import bpy

from . import audit, keys, level, presets, routes, scenery, walk, weather
from .unloading import is_registered, unload

_CLASSES: tuple[type, ...] = (
    *walk.CLASSES,
    *routes.CLASSES,
    *presets.CLASSES,
    *level.CLASSES,
    *keys.CLASSES,
    *audit.CLASSES,
    *weather.CLASSES,
    *scenery.CLASSES,
)


def register() -> None:
    for each in _CLASSES:
        if not is_registered(each):  # See `unload`.
            bpy.utils.register_class(each)
    keys.add_shortcut()


def unregister() -> None:
    keys.remove_shortcut()
    for each in reversed(_CLASSES):
        unload(each)
