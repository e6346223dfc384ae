"""Thin panels and menu entries: layout only."""

from bpy.types import Context

from ..addon.blender.preferences import FootfallPreferences
from ..addon.blender.registration import registration
from . import audit, collision, debugging, groups, keys, main, markers, menus, routes, scenery, weather

_MODULES = (
    main,
    groups,
    keys,
    audit,
    weather,
    markers,
    collision,
    scenery,
    routes,
    debugging,
)  # In the sidebar's order.
_CLASSES = [each for module in _MODULES for each in module.CLASSES]


def _draw_preferences(self: FootfallPreferences, context: Context) -> None:
    for draw in (weather.draw_preferences, keys.draw_keys, keys.draw_gamepad):
        draw(self.layout, context)


register, unregister = registration(
    classes=_CLASSES,
    properties=[(FootfallPreferences, "draw", _draw_preferences)],
    hooks=(*menus.ENTRIES, *scenery.ENTRIES),
)
