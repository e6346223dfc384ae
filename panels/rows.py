"""The pieces that the panels are made of."""

import textwrap
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..addon.blender.accessors import preferences, properties_of
from ..addon.blender.panel_values import is_converted
from ..addon.blender.scene_settings import has_effect
from ..addon.blender.units import display_scale
from ..addon.settings import SettingSpec

_LOST: Any = "UNLINKED"


class Sidebar:
    bl_space_type: Any = "VIEW_3D"
    bl_region_type: Any = "UI"
    bl_category = "Footfall"


class SubPanel(Sidebar):
    bl_parent_id = "FOOTFALL_PT_settings"
    bl_options: Any = {"DEFAULT_CLOSED"}


def setting_row(layout: UILayout, context: Context, spec: SettingSpec, is_lost: bool = False) -> None:
    """One that `is_lost` on the way to the engine gets the mark that `lost_note` explains."""
    own = properties_of(context.scene)
    holder = preferences() if spec.personal else own.shown if is_converted(spec) else own
    marked = layout.row(align=True) if is_lost else layout
    column = marked.column(align=True)
    if is_lost:
        marked.label(text="", icon=_LOST)
    column.active = has_effect(context.scene, own, spec)
    if spec.kind == "choice":
        row = column.split(factor=0.4)
        row.label(text=spec.label)
        row.prop(holder, spec.name, text="")
    elif spec.kind in ("mask", "vector"):
        column.label(text=spec.label)
        column.prop(holder, spec.name, text="")
    else:
        column.prop(holder, spec.name)


def lost_note(layout: UILayout, notes: Iterable[str]) -> None:
    if note := next(filter(None, notes), ""):
        layout.label(text=note, icon=_LOST, translate=False)


def length_row(layout: UILayout, context: Context, label: str, metres: float) -> None:
    """A figure that follows from the settings."""
    scene = context.scene
    system = scene.unit_settings.system
    text = f"{metres:.2f} m"
    if system == "IMPERIAL" or display_scale(scene) != 1:
        text = bpy.utils.units.to_string(system, "LENGTH", metres, precision=3)
    row = layout.split(factor=0.7)
    row.label(text=label)
    value = row.row()
    value.alignment = "RIGHT"
    value.label(text=text)


def paragraph(layout: UILayout, context: Context, text: str, icon: Any = "NONE") -> None:
    """Labels do not wrap by themselves."""
    width = context.region.width / context.preferences.system.ui_scale if context.region else 280
    column = layout.column(align=True)
    column.scale_y = 0.85
    for index, line in enumerate(textwrap.wrap(text, max(16, int((width - 90) / 6.2)))):
        column.label(text=line, icon=icon if index == 0 or icon == "NONE" else "BLANK1", translate=False)
