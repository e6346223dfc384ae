"""The rows that take the level into an engine."""

from bpy.types import Context, UILayout

from ..addon.blender.accessors import preferences
from ..addon.blender.godot import GodotState
from ..addon.blender.runtime import runtime
from ..operators import ids
from .rows import paragraph


def level_rows(layout: UILayout, context: Context) -> None:
    column = layout.column(align=True)
    column.operator(ids.LEVEL_EXPORT, icon="EXPORT")
    column.operator(ids.GODOT_PLAY, icon="PLAY")
    if problem := runtime[GodotState].problem:
        box = layout.box()
        paragraph(box, context, problem, "ERROR")
        if holder := preferences():
            box.prop(holder, "godot_path", text="")


def draw_preferences(layout: UILayout, _: Context) -> None:
    if holder := preferences():
        layout.prop(holder, "godot_path", placeholder="The one on PATH")
