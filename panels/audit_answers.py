"""The parts of the Audit panel that say how long each goal takes, and from where an object is seen."""

from math import inf
from typing import Any

from bpy.types import Context, Panel, UILayout, UIList

from ..addon.audit.timetable import metres_text, seconds_text, spawn_names
from ..addon.blender.audit.properties import panel_state
from ..addon.blender.audit.results import SceneAudit, chosen_goal, last_audit
from ..addon.blender.audit.sight import current_sight, sight_target
from ..operators import ids
from .rows import paragraph


def right_label(layout: UILayout, text: str) -> UILayout:
    end = layout.row()
    end.alignment = "RIGHT"
    end.label(text=text, translate=False)
    return end


class FOOTFALL_UL_goals(UIList):
    def draw_item(  # type: ignore[override]
        self, context: Context, layout: UILayout, _data: Any, item: Any, _icon: int, _own: Any, _name: str, index: int
    ) -> None:
        audit = last_audit(context.scene)
        if audit and index < len(audit.timetable):
            row = audit.timetable[index]
            layout.label(text=item.name, translate=False)
            time = row.times[0]
            text = f"{seconds_text(time.seconds)}   {metres_text(time.metres)}" if time else row.blank
            right_label(layout, text).alert = time is None


class FOOTFALL_PT_timetable(Panel):
    bl_label = "Spawns Against Goals"
    bl_description = "The time from each spawn to each goal, which shows whether the map is fair"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"

    def draw(self, context: Context) -> None:
        if (audit := last_audit(context.scene)) is None:
            return
        names, rows = spawn_names(audit.report), audit.timetable
        self.layout.ui_units_x = 11 + 4.5 * len(names)
        table = self.layout.row()
        column = _column(table, "Goal", 7)
        for row in rows:
            column.label(text=row.goal.name, translate=False)
        for index, name in enumerate(names):
            column = _column(table, name, 4.5)
            for row in rows:
                time = row.times[index]
                icon: Any = "SOLO_ON" if row.spread is not None and time is row.quickest else "BLANK1"
                column.label(text=seconds_text(time.seconds) if time else "none", icon=icon)
        column = _column(table, "Spread", 3)
        for row in rows:
            column.label(text="" if row.spread is None else seconds_text(row.spread))


def _column(table: UILayout, heading: str, width: float) -> UILayout:
    column = table.column(align=True)
    column.ui_units_x = width
    column.label(text=heading, translate=False)
    column.separator(type="LINE")
    return column


def draw_times(layout: UILayout, context: Context, audit: SceneAudit) -> None:
    manager, names = panel_state(context), spawn_names(audit.report)
    if not audit.timetable:
        paragraph(layout, context, "Add a goal to get its time and its route.", "INFO")
        return
    rows = min(len(audit.timetable), 5)
    layout.template_list("FOOTFALL_UL_goals", "", manager, "footfall_goals", manager, "footfall_goal", rows=rows)
    goal, column = chosen_goal(context), layout.column(align=True)
    for name, time in zip(names, goal.times if goal else (), strict=False):
        row = column.row(align=True)
        row.enabled = time is not None
        text = f"{name}: {seconds_text(time.seconds)}, {metres_text(time.metres)}" if time else f"{name}: no route"
        watch: Any = row.operator(
            ids.GOAL_WATCH, text=text if len(names) > 1 else "Watch", icon="PLAY", translate=False
        )
        watch.spawn = name
    if len(names) > 1:
        layout.popover("FOOTFALL_PT_timetable")


def draw_sight(layout: UILayout, context: Context, audit: SceneAudit) -> None:
    layout.prop_search(context.window_manager, "footfall_sight_target", context.scene, "objects", text="")
    target, sight = sight_target(context), current_sight(context, audit)
    if target is None:
        name = panel_state(context).footfall_sight_target
        text = f"The scene has no {name}." if name else "Select or name an object, to see from where it is visible."
        paragraph(layout, context, text, "INFO")
    elif sight is None:
        paragraph(layout, context, f"Looking for {target.name}...", "TIME")
    else:
        paragraph(layout, context, f"{target.name} is visible from {sight.share:.0%} of the reached floor.", "HIDE_OFF")
        if sight.range < inf:
            text = f"In this weather, with {sight.range:.0f} m of sight: {sight.share_in_range:.0%}."
            paragraph(layout, context, text, "OUTLINER_OB_VOLUME")


CLASSES = (FOOTFALL_UL_goals, FOOTFALL_PT_timetable)
