"""What collides, and what was skipped and why."""

from typing import Any

from bpy.types import ID, Context, Panel, UILayout

from ..addon.blender.accessors import properties_of
from ..addon.blender.level.cache import LevelCache
from ..addon.blender.level.collision_marks import COLLISION
from ..addon.blender.level.reader import last_level
from ..addon.blender.runtime import runtime
from ..operators import ids
from .main import scale_rows
from .rows import Sidebar, SubPanel, paragraph

_MOST_NAMES = 12
_MOST_NOTICES = 5


class FOOTFALL_PT_collision(Sidebar, Panel):
    bl_label = "Collision"

    def draw(self, context: Context) -> None:
        layout, level = self.layout, last_level(context.scene)
        row = layout.row(align=True)
        row.prop(context.window_manager, "footfall_show_collision", toggle=True, icon="MOD_WIREFRAME")
        row.operator(ids.LEVEL_CHECK, text="", icon="FILE_REFRESH")
        if level is None:
            paragraph(layout, context, "Walk or refresh to list what is skipped.")
            return
        notices = level.missing + level.warnings
        for notice in notices[:_MOST_NOTICES]:
            paragraph(layout.box(), context, f"{notice}.", "ERROR")
        if len(notices) > _MOST_NOTICES:
            layout.label(text=f"and {len(notices) - _MOST_NOTICES} more warnings")
        column = layout.column(align=True)
        column.active = not runtime[LevelCache].is_stale
        column.label(text=f"{level.triangle_count:,} triangles collide")
        column.label(text="Skipped:" if level.skipped else "Nothing was skipped")
        for index, (reason, names) in enumerate(level.skipped.items()):
            _draw_skipped(layout, f"footfall_skipped_{index}", reason, names)


def _draw_skipped(layout: UILayout, identity: str, reason: str, names: list[str]) -> None:
    header, body = layout.panel(identity, default_closed=True)
    header.label(text=f"{reason} ({len(names)})")
    if body:
        column = body.column(align=True)
        for name in names[:_MOST_NAMES]:
            column.label(text=name, icon="OBJECT_DATA", translate=False)
        if len(names) > _MOST_NAMES:
            column.label(text=f"and {len(names) - _MOST_NAMES} more")
        body.operator(ids.SELECT_SKIPPED, text="Select", icon="RESTRICT_SELECT_OFF").reason = reason


class FOOTFALL_PT_collision_marks(SubPanel, Panel):
    bl_label = "Opt Out and Layers"
    bl_parent_id = "FOOTFALL_PT_collision"

    def draw(self, context: Context) -> None:
        layout, active = self.layout, context.active_object
        layout.operator(ids.COLLISION_SET)
        if active:
            _draw_marks(layout, active, "OBJECT_DATA")
            if active.active_material:
                _draw_marks(layout, active.active_material, "MATERIAL")
        if context.collection and not context.collection.is_embedded_data:
            _draw_marks(layout, context.collection, "OUTLINER_COLLECTION")


def _draw_marks(layout: UILayout, holder: ID, icon: Any) -> None:
    column = layout.box().column()
    column.label(text=holder.name, icon=icon, translate=False)
    column.prop(holder, "footfall_collision", text="")
    layers = column.column()
    layers.active = COLLISION.get(holder) != "NONE"
    layers.prop(holder, "footfall_layer_toggles", text="")


class FOOTFALL_PT_collision_level(SubPanel, Panel):
    bl_label = "Level"
    bl_parent_id = "FOOTFALL_PT_collision"

    def draw(self, context: Context) -> None:
        self.layout.prop(properties_of(context.scene), "only_collection")
        self.layout.prop(properties_of(context.scene), "use_godot_rules")
        scale_rows(self.layout, context)


CLASSES = (FOOTFALL_PT_collision, FOOTFALL_PT_collision_marks, FOOTFALL_PT_collision_level)
