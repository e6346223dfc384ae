"""Entries in Blender's own menus."""

from typing import Any

from bpy import types
from bpy.types import Context, Menu

from ..operators import ids


def _import(menu: Menu, _: Context) -> None:
    menu.layout.operator(ids.PRESET_IMPORT, text="Footfall Preset (.json, .prop)")


def _export(menu: Menu, _: Context) -> None:
    menu.layout.operator(ids.PRESET_EXPORT, text="Footfall Preset (.json, .tscn, .prop)")


def _add(menu: Menu, _: Context) -> None:
    menu.layout.separator()
    menu.layout.operator(ids.SPAWN_ADD, icon="EMPTY_ARROWS")
    menu.layout.menu("FOOTFALL_MT_markers", text="Footfall Marker", icon="EMPTY_DATA")
    menu.layout.operator(ids.GYM_ADD, icon="MOD_BUILD")
    menu.layout.operator(ids.MISSION_ADD, icon="KEY_HLT")


def _navigation(menu: Menu, _: Context) -> None:
    menu.layout.operator(ids.WALK, text="Footfall Walk")


ENTRIES: tuple[tuple[Any, Any], ...] = (
    (types.TOPBAR_MT_file_import, _import),
    (types.TOPBAR_MT_file_export, _export),
    (types.VIEW3D_MT_add, _add),
    (types.VIEW3D_MT_view_navigation, _navigation),
)
