"""Thin panels and menu entries: layout only."""

from bpy.types import Context

from ..addon.blender.preferences import FootfallPreferences
from ..addon.blender.registration import registration
from . import audit, collision, debugging, groups, keys, main, menus, routes, scenery, weather

_CLASSES = (
    *main.CLASSES,
    *groups.CLASSES,
    *keys.CLASSES,
    *audit.CLASSES,
    *collision.CLASSES,
    *weather.CLASSES,
    *scenery.CLASSES,
    *routes.CLASSES,
    *debugging.CLASSES,
)


def _draw_preferences(self: FootfallPreferences, context: Context) -> None:
    for draw in (weather.draw_preferences, keys.draw_keys, keys.draw_gamepad):
        draw(self.layout, context)


register, unregister = registration(
    classes=_CLASSES,
    properties=[(FootfallPreferences, "draw", _draw_preferences)],
    hooks=(*menus.ENTRIES, *scenery.ENTRIES),
)
