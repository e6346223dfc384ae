"""The pieces that the panels are made of."""

import textwrap
from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..addon.blender.accessors import preferences, properties_of
from ..addon.blender.panel_values import is_converted
from ..addon.blender.scene_settings import has_effect
from ..addon.blender.units import display_scale
from ..addon.settings import SettingSpec


class Sidebar:
    bl_space_type: Any = "VIEW_3D"
    bl_region_type: Any = "UI"
    bl_category = "Footfall"


class SubPanel(Sidebar):
    bl_parent_id = "FOOTFALL_PT_settings"
    bl_options: Any = {"DEFAULT_CLOSED"}


def setting_row(layout: UILayout, context: Context, spec: SettingSpec) -> None:
    own = properties_of(context.scene)
    holder = preferences() if spec.personal else own.shown if is_converted(spec) else own
    column = layout.column(align=True)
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
