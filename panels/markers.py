"""The Markers panel, and the menu that adds markers."""

from typing import Any

from bpy.types import Context, Menu, Object, Panel, UILayout

from ..addon.blender.level.cache import LevelCache
from ..addon.blender.level.marker_reading import mark_warnings, warning_of
from ..addon.blender.level.reader import last_level
from ..addon.blender.level.rules import is_animated
from ..addon.blender.markers import MARKERS
from ..addon.blender.markers.placed import Placed
from ..addon.blender.marks import Mark, Target
from ..addon.blender.runtime import runtime
from ..addon.blender.units import metres_per_unit
from ..operators import ids
from ..operators.markers import KINDS
from .rows import Sidebar, paragraph

_COLUMNS = {
    "Mission": ("SPAWN", "GOAL", "EXIT", "KEY", "LOCK", "CHECKPOINT"),
    "Ways": ("PAD", "TELEPORT", "WATER", "LADDER_VOLUME"),
    "Links": ("LADDER", "LIFT", "TELEPORTER"),
}


def _draw_kinds(layout: UILayout, operator: str) -> UILayout:
    """Returns the last column."""
    row, listed = layout.row(), {kind for kinds in _COLUMNS.values() for kind in kinds}
    for title, kinds in {**_COLUMNS, "Areas": [kind for kind in KINDS if kind not in listed]}.items():
        if title != "Links":
            column = row.column()
        column.label(text=title)
        column.separator()
        for marker, (kind, label, _) in map(KINDS.__getitem__, kinds):
            icon: Any = marker.icon
            column.operator(operator, text=label, icon=icon).kind = kind
    return column


class FOOTFALL_MT_mark_selection(Menu):
    bl_label = "Mark Selection As"

    def draw(self, context: Context) -> None:
        _draw_kinds(self.layout, ids.MARK_SELECTION)


class FOOTFALL_MT_markers(Menu):
    bl_label = "Add Marker"

    def draw(self, context: Context) -> None:
        column = _draw_kinds(self.layout, ids.MARKER_ADD)
        column.separator()
        column.menu("FOOTFALL_MT_mark_selection", icon="RESTRICT_SELECT_OFF")
        column.operator(ids.MARK_LIFT, icon="ANIM")


class FOOTFALL_PT_audit_markers(Sidebar, Panel):
    bl_label = "Markers"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, active = self.layout, context.active_object
        row = layout.row(align=True)
        row.menu("FOOTFALL_MT_markers", icon="ADD")
        row.prop(context.window_manager, "footfall_show_markers", text="", icon="OVERLAY")
        if active:
            column = layout.box().column()
            column.label(text=active.name, icon="OBJECT_DATA", translate=False)
            _draw_marks(column, context, active)
            if is_animated(active):
                column.operator(ids.MARK_LIFT, icon="ANIM")
        row = layout.row(align=True)
        row.operator(ids.MISSION_ADD, text="Sample Mission")
        row.operator(ids.GYM_ADD, text="Test Gym")


def marks_to_show(each: Object) -> list[Mark[Any]]:
    """Those of the markers that it is, and then the switch of each other one."""
    own = [mark for marker in MARKERS if marker.is_on(each) for mark in marker.marks]
    if each.footfall_collision == "AUTO":  # type: ignore[attr-defined]  # Its collection may make it a volume.
        own += [mark for marker in MARKERS if marker.mode for mark in marker.marks if mark.stored(each) is not None]
    return list(dict.fromkeys([*own, *(marker.marks[0] for marker in MARKERS if not marker.mode)]))


def _draw_marks(layout: UILayout, context: Context, active: Object) -> None:
    placed, level = Placed(active, context.scene, metres_per_unit(context.scene)), last_level(context.scene)
    warnings = [*mark_warnings(active), *(warning_of(marker, placed) for marker in MARKERS if marker.is_on(active))]
    if level and not runtime[LevelCache].is_stale:
        warnings += [each for each in level.warnings if f'"{active.name}"' in each]
    for warning in filter(None, dict.fromkeys(warnings)):
        paragraph(layout, context, f"{warning}.", "ERROR")
    layout.use_property_split, layout.use_property_decorate = True, False
    if active.type != "EMPTY" or active.empty_display_type == "CUBE" or active.get("footfall_collision"):
        layout.prop(active, "footfall_collision")
    for mark in marks_to_show(active):
        if isinstance(mark, Target) and isinstance(mark.stored(active), str):
            layout.prop_search(active, f'["{mark.name}"]', context.scene, "objects", text=mark.label)
        else:
            layout.prop(active, mark.name)


CLASSES = (FOOTFALL_MT_mark_selection, FOOTFALL_MT_markers, FOOTFALL_PT_audit_markers)
