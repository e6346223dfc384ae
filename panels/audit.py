"""The Audit panel: the button, its progress, the findings, and the markers that the audit reads."""

from math import ceil
from typing import Any

from bpy.types import Context, Menu, Panel, Scene, UILayout, UIList

from ..addon.audit.captions import whereabouts
from ..addon.audit.input import DEFAULT_TICKS
from ..addon.audit.report import Finding, counted
from ..addon.blender.audit.following import wake
from ..addon.blender.audit.properties import audit_settings, panel_state
from ..addon.blender.audit.results import Audits, Running, SceneAudit, chosen_finding, last_audit, trouble_of
from ..addon.blender.audit.workers import warm_up, why_not_in_background
from ..addon.blender.level.rules import instanced_collections
from ..addon.blender.markers.spawn import SPAWN
from ..addon.blender.runtime import runtime
from ..operators import ids
from . import audit_answers
from .audit_answers import draw_sight, draw_times, right_label
from .rows import Sidebar, paragraph

_MENDED_BY_A_RAMP = ("stairs_blocked", "step_too_high")
_VERDICT_ICONS = {"pass": "CHECKMARK", "fail": "CANCEL", "inconclusive": "QUESTION"}


def _icon_of(finding: Finding) -> Any:
    return "CHECKMARK" if finding.intended else "ERROR" if finding.severity == "error" else "INFO"


class FOOTFALL_UL_findings(UIList):
    def draw_item(  # type: ignore[override]
        self, context: Context, layout: UILayout, _data: Any, item: Any, _icon: int, _own: Any, _name: str, index: int
    ) -> None:
        audit = last_audit(context.scene)
        if audit is None:
            return
        findings = audit.report.findings
        if index >= len(findings):
            layout.label(text=item.name, icon="CHECKMARK", translate=False)
            right_label(layout, "Fixed")
            return
        finding = findings[index]
        layout.active = not finding.intended
        layout.label(text=f"{index + 1} {item.name}", icon=_icon_of(finding), translate=False)
        if index in audit.changes.new:
            right_label(layout, "New").alert = True
        elif not finding.goal:
            right_label(layout, whereabouts(finding.position, audit.report.spawn))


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
        layout, scene, running = self.layout, context.scene, runtime[Audits].running
        wake()
        if running or _has_spawn(scene):
            warm_up()
            _draw_controls(layout, context, running)
        else:
            layout.operator(ids.SPAWN_ADD, text="Add a Spawn to Audit From", icon="ADD")
        if trouble := trouble_of(scene):
            box = layout.box()
            box.alert = True
            paragraph(box, context, trouble, "ERROR")
        if audit := last_audit(scene):
            is_running = running is not None and running.scene_id == audit.scene_id
            _draw_summary(layout, context, audit, is_running)
            answers = {"TIME": draw_times, "SIGHT": draw_sight}
            answers.get(panel_state(context).footfall_audit_overlay, _draw_findings)(layout, context, audit)
            if not (is_running and audit.result.is_cut_short):
                _draw_notices(layout, context, audit)


def _draw_controls(layout: UILayout, context: Context, running: Running | None) -> None:
    """Equally tall whether or not an audit runs, so that with Live on the list stays under the pointer."""
    row = layout.row(align=True)
    row.scale_y = 1.4
    if running:
        row.progress(factor=running.progress.share, text=_progress_text(running))
        row.operator(ids.AUDIT_STOP, text="", icon="X" if running.is_stopping else "PAUSE")
    else:
        row.operator(ids.AUDIT, icon="VIEWZOOM")
        row.menu("FOOTFALL_MT_compare", text="", icon="ARROW_LEFTRIGHT")
        row.operator(ids.AUDIT_EXPORT, text="", icon="EXPORT")
    row, settings = layout.split(factor=0.33, align=True), audit_settings(context.scene)
    row.prop(context.window_manager, "footfall_audit_live", toggle=True)
    row.prop(settings, "time_budget")
    if settings.budget != DEFAULT_TICKS:
        layout.prop(settings, "budget")
    if reason := why_not_in_background():
        paragraph(layout, context, f"Audits run inside Blender and may slow it, since {reason}.", "INFO")


def _progress_text(running: Running) -> str:
    stage, _, _, seconds, is_limit = running.progress
    if running.is_stopping:
        return "Stopping"
    if seconds is None:
        return stage
    left = (
        f"{ceil(seconds / 60)} min" if seconds > 90 else f"{ceil(seconds / 5) * 5 if seconds > 10 else ceil(seconds)} s"
    )
    return f"{'Up to' if is_limit else 'About'} {left} left"


def _draw_summary(layout: UILayout, context: Context, audit: SceneAudit, is_running: bool) -> None:
    report, comparison = audit.report, audit.comparison
    if is_running and audit.result.is_cut_short:
        found = f"{counted(len(report.findings), 'finding')}, {counted(len(report.reached), 'place')}"
        paragraph(layout, context, f"So far: {found}", "TIME")
    else:
        paragraph(layout, context, audit.outcome, "TIME" if is_running else _VERDICT_ICONS[report.verdict])
    if report.warnings and audit.result.is_final:
        layout.label(text=f"{counted(len(report.warnings), 'warning')}, listed below", icon="ERROR")
    if audit.changes.tally:
        layout.label(text=f"Last change: {audit.changes.tally}", icon="BLANK1")
    if audit.out_of_date and not (is_running and runtime[Audits].asked != audit.result.fingerprint):
        paragraph(layout.box(), context, audit.out_of_date, "ERROR")
    if audit.result.is_cut_short and not is_running:
        layout.operator(ids.AUDIT_CONTINUE, text="Continue", icon="PLAY")
    row = layout.row(align=True)
    for choice in ("NONE", "ACCESS", "TIME", "SIGHT"):
        row.prop_enum(context.window_manager, "footfall_audit_overlay", choice)
    row.prop(context.window_manager, "footfall_audit_through", text="", icon="XRAY")
    if comparison:
        layout.prop_enum(context.window_manager, "footfall_audit_overlay", "COMPARISON")
    for side in comparison or ():
        paragraph(layout, context, f"Only {side.name}: {side.summary}")


def _draw_notices(layout: UILayout, context: Context, audit: SceneAudit) -> None:
    """Last, so that many of them cannot push the findings out of view."""
    is_final = audit.result.is_final
    for notice in audit.report.warnings if is_final else ["This audit did not end, so there may be more to find"]:
        paragraph(layout.box(), context, notice, "ERROR")


def _draw_findings(layout: UILayout, context: Context, audit: SceneAudit) -> None:
    manager = panel_state(context)
    if rows := min(len(manager.footfall_findings), 4):
        layout.template_list(
            "FOOTFALL_UL_findings", "", manager, "footfall_findings", manager, "footfall_finding", rows=rows
        )
    if finding := chosen_finding(context):
        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator(ids.FINDING_FRAME, icon="ZOOM_SELECTED")
        row.operator(ids.FINDING_WATCH, icon="PLAY")
        row = column.row(align=True)
        row.operator(ids.FINDING_SELECT, icon="FACESEL")
        row.operator(ids.FINDING_WALK, text="Start Here", icon="USER")
        if finding.kind in _MENDED_BY_A_RAMP:
            cover: Any = column.operator(ids.COVER_WITH_RAMP, icon="IPO_LINEAR")
            cover.position = finding.position
        column.operator(ids.FINDING_INTEND, icon="CHECKBOX_HLT" if finding.intended else "CHECKBOX_DEHLT")
        paragraph(layout, context, f"{finding.message}.")
    elif 0 <= (index := manager.footfall_finding - len(audit.report.findings)) < len(audit.changes.fixed):
        paragraph(layout, context, f"No longer so: {audit.changes.fixed[index].message}.")


def _has_spawn(scene: Scene) -> bool:
    if any(map(SPAWN.get, scene.objects)):
        return True
    return any(SPAWN.get(each) for kit in instanced_collections(list(scene.objects)) for each in kit.all_objects)


CLASSES = (FOOTFALL_UL_findings, FOOTFALL_MT_compare, FOOTFALL_PT_audit, *audit_answers.CLASSES)
