"""The Audit panel: the button, its progress, the findings, and the markers that the audit reads."""

from typing import Any

from bpy.types import Context, Menu, Object, Panel, Scene, UILayout, UIList

from ..addon.audit.report import Finding
from ..addon.blender.audit.properties import audit_settings, panel_state
from ..addon.blender.audit.results import Audits, SceneAudit, chosen_finding, last_audit
from ..addon.blender.level.marker_reading import mark_warnings
from ..addon.blender.level.rules import instanced_collections
from ..addon.blender.markers import MARKERS
from ..addon.blender.markers.placed import Placed
from ..addon.blender.markers.spawn import SPAWN
from ..addon.blender.marks import Target
from ..addon.blender.runtime import runtime
from ..addon.blender.units import metres_per_unit
from ..operators import ids
from .rows import Sidebar, SubPanel, paragraph

_VERDICT_ICONS = {"pass": "CHECKMARK", "fail": "CANCEL", "inconclusive": "QUESTION"}


def _icon_of(finding: Finding) -> Any:
    return "CHECKMARK" if finding.intended else "ERROR" if finding.severity == "error" else "INFO"


class FOOTFALL_UL_findings(UIList):
    def draw_item(  # type: ignore[override]
        self, context: Context, layout: UILayout, _data: Any, item: Any, _icon: int, _own: Any, _name: str, index: int
    ) -> None:
        audit = last_audit(context.scene)
        if audit and index < len(audit.job.report.findings):
            finding = audit.job.report.findings[index]
            layout.active = not finding.intended
            layout.label(text=f"{index + 1}  {item.name}", icon=_icon_of(finding), translate=False)


class FOOTFALL_MT_compare(Menu):
    bl_label = "Compare With"
    bl_description = "Audit with a second player too, and show what only one of them reaches"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator_enum(ids.COMPARE_PROFILE, "profile")
        self.layout.separator()
        self.layout.operator(ids.AUDIT_COMPARE, text="Preset File...", icon="FILEBROWSER")


class FOOTFALL_PT_audit(Sidebar, Panel):
    bl_label = "Audit"

    def draw(self, context: Context) -> None:
        layout, audit = self.layout, last_audit(context.scene)
        if running := runtime[Audits].running:
            layout.progress(factor=running.job.progress, text=running.job.current.stage)
            layout.label(text=f"{running.job.current.places:,} places. Esc cancels")
        elif not _has_spawn(context.scene):
            layout.operator(ids.SPAWN_ADD, text="Add a Spawn to Audit From", icon="ADD")
        else:
            row = layout.row(align=True)
            row.scale_y = 1.4
            row.operator(ids.AUDIT, icon="VIEWZOOM")
            row.menu("FOOTFALL_MT_compare", text="", icon="ARROW_LEFTRIGHT")
            row.operator(ids.AUDIT_EXPORT, text="", icon="EXPORT")
        if audit:
            _draw_summary(layout, context, audit)
            _draw_findings(layout, context)


def _draw_summary(layout: UILayout, context: Context, audit: SceneAudit) -> None:
    report, comparison = audit.job.report, audit.job.comparison
    paragraph(layout, context, audit.outcome, _VERDICT_ICONS[report.verdict])
    partial = "" if report.is_conclusive else "This audit is partial, so there may be more to find."
    for notice in filter(None, (audit.out_of_date(context.scene), partial, *report.warnings)):
        paragraph(layout.box(), context, notice, "ERROR")
    row = layout.row(align=True)
    for choice in ("NONE", "ACCESS", "COMPARISON")[: 3 if comparison else 2]:
        row.prop_enum(context.window_manager, "footfall_audit_overlay", choice)
    for side in comparison or ():
        paragraph(layout, context, f"Only {side.name}: " + ", ".join([f"{side.area:,.0f} m²", *side.goals]))
    reached = sum(result.route is not None for result in report.goals)
    if report.goals:
        layout.label(text=f"Goals reached: {reached} of {len(report.goals)}")


def _draw_findings(layout: UILayout, context: Context) -> None:
    manager = panel_state(context)
    if manager.footfall_findings:
        layout.template_list("FOOTFALL_UL_findings", "", manager, "footfall_findings", manager, "footfall_finding")
    if finding := chosen_finding(context):
        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator(ids.FINDING_FRAME, icon="ZOOM_SELECTED")
        row.operator(ids.FINDING_WATCH, icon="PLAY")
        column.operator(ids.FINDING_WALK, icon="USER")
        column.operator(ids.FINDING_INTEND, icon="CHECKBOX_HLT" if finding.intended else "CHECKBOX_DEHLT")
        paragraph(layout, context, f"{finding.message}.")


class FOOTFALL_PT_audit_markers(SubPanel, Panel):
    bl_label = "Goals, Links and Volumes"
    bl_parent_id = "FOOTFALL_PT_audit"

    def draw(self, context: Context) -> None:
        layout, active = self.layout, context.active_object
        layout.operator_menu_enum(ids.MARKER_ADD, "kind", icon="ADD")
        if active:
            column = layout.box().column()
            column.label(text=active.name, icon="OBJECT_DATA", translate=False)
            if active.type != "EMPTY":
                column.prop(active, "footfall_collision", text="")
            _draw_marks(column, context, active)
        layout.prop(audit_settings(context.scene), "budget")


def _draw_marks(layout: UILayout, context: Context, active: Object) -> None:
    warnings = list(mark_warnings(active))
    for marker in MARKERS:
        is_on = marker.is_on(active)
        for mark in marker.marks if is_on else marker.marks[: not marker.mode]:
            if isinstance(mark, Target) and isinstance(mark.stored(active), str):
                layout.prop_search(active, f'["{mark.name}"]', context.scene, "objects", text=mark.label)
            else:
                layout.prop(active, mark.name)
        if is_on:
            warnings.append(marker.warning(Placed(active, context.scene, metres_per_unit(context.scene))))
    for warning in filter(None, warnings):
        paragraph(layout, context, f"{warning}.", "ERROR")


def _has_spawn(scene: Scene) -> bool:
    if any(map(SPAWN.get, scene.objects)):
        return True
    return any(SPAWN.get(each) for kit in instanced_collections(list(scene.objects)) for each in kit.all_objects)


CLASSES = (FOOTFALL_UL_findings, FOOTFALL_MT_compare, FOOTFALL_PT_audit, FOOTFALL_PT_audit_markers)
