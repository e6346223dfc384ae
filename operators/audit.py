"""Running an audit, and saving its report."""

from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator

from ..addon.blender.audit.results import Audits, SceneAudit, last_audit
from ..addon.blender.gpu.space import redraw_viewports
from ..addon.blender.runtime import runtime
from ..addon.blender.scene_presets import user_path
from ..addon.blender.scene_settings import PROFILE_ITEMS, read_settings
from ..addon.blender.walk.session import running_session
from ..addon.errors import InputError
from ..addon.formats.audit_page import write_page
from ..addon.formats.audit_report import write_report
from ..addon.formats.engines import import_preset, profile_preset
from ..addon.formats.preset import Preset
from . import audit_findings, ids
from .paths import beside_blend, path_property
from .reporting import Reporting, Result

_SLICE_SECONDS = 0.04
_REDRAW_SLICES = 8  # A redraw of a heavy viewport costs more than a slice.


class AuditShell(Reporting, Operator):
    """Runs in slices between the interface's events, or at once when a script calls it."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("An audit is already running")
        return runtime[Audits].running is None

    def invoke(self, context: Context, event: Event) -> Result:
        return self.execute(context)

    def begin(self, context: Context, audit: SceneAudit, in_slices: bool) -> Result:
        if not in_slices or bpy.app.background:
            audit.advance(inf)
            return self._finish(context, audit)
        runtime[Audits].running = self._audit = audit
        self._slices = 0
        self._timer = context.window_manager.event_timer_add(0.001, window=context.window)
        context.window_manager.modal_handler_add(self)
        redraw_viewports()
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Result:
        if runtime[Audits].running is not self._audit or (event.type == "ESC" and event.value == "PRESS"):
            self.cancel(context)
            self.report({"INFO"}, "The audit was cancelled")
            return {"CANCELLED"}
        if event.type != "TIMER" or running_session():
            return {"PASS_THROUGH"}
        try:
            ended = self._audit.advance(_SLICE_SECONDS)
        except BaseException:
            self.cancel(context)
            raise
        if ended:
            self.cancel(context)
            return self._finish(context, self._audit)
        self._slices += 1
        if self._slices % _REDRAW_SLICES == 0:
            _redraw_sidebars(context)
        return {"PASS_THROUGH"}

    def cancel(self, context: Context) -> None:
        context.window_manager.event_timer_remove(self._timer)
        if runtime[Audits].running is self._audit:
            runtime[Audits].running = None
        redraw_viewports()

    def _finish(self, context: Context, audit: SceneAudit) -> Result:
        audit.publish(context)
        report = audit.job.report
        self.report({"INFO" if report.verdict == "pass" else "WARNING"}, audit.outcome)
        return {"FINISHED"}


def _redraw_sidebars(context: Context) -> None:
    for area in context.screen.areas:
        for region in area.regions if area.type == "VIEW_3D" else ():
            if region.type == "UI":
                region.tag_redraw()


class FOOTFALL_OT_audit(AuditShell):
    bl_idname = ids.AUDIT
    bl_label = "Audit Level"
    bl_description = "Explore from the spawn marker, and list where the player falls out, is trapped or is just stopped"

    def run(self, context: Context) -> Result:
        return self.begin(context, SceneAudit(context), self.options.is_invoke)


def _comparison(context: Context, rival: Preset) -> SceneAudit:
    return SceneAudit(context, replace(rival, settings=replace(read_settings(context.scene), **rival.changes)))


class FOOTFALL_OT_audit_compare_profile(AuditShell):
    bl_idname = ids.COMPARE_PROFILE
    bl_label = "Compare with Engine's Player"
    bl_description = "Audit with the scene's settings and with this player, and show what only one of them reaches"

    if TYPE_CHECKING:
        profile: str
    else:
        profile: EnumProperty(name="Engine", description="The other player", items=PROFILE_ITEMS)

    def run(self, context: Context) -> Result:
        return self.begin(context, _comparison(context, profile_preset(self.profile)), self.options.is_invoke)


class FOOTFALL_OT_audit_compare(AuditShell):
    bl_idname = ids.AUDIT_COMPARE
    bl_label = "Compare with Preset"
    bl_description = "Audit with the scene's settings and with a preset's, and show what only one of them reaches"

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("The other player's preset file", remembered=True)
        filter_glob: StringProperty(default="*.json;*.prop", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> Result:
        self._chosen_by_hand = True
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> Result:
        audit = _comparison(context, import_preset(user_path(self.filepath)))
        if not getattr(self, "_chosen_by_hand", False):
            return self.begin(context, audit, in_slices=False)
        # The file browser frees this operator when it closes, so another must carry on.
        runtime[Audits].waiting = audit
        bpy.ops.footfall.audit_continue("INVOKE_DEFAULT")  # type: ignore[attr-defined]
        return {"FINISHED"}


class FOOTFALL_OT_audit_continue(AuditShell):
    bl_idname = ids.AUDIT_CONTINUE
    bl_label = "Audit Level"
    bl_description = "Run the comparison that has just been set up"
    bl_options = {"INTERNAL"}

    def run(self, context: Context) -> Result:
        audit, runtime[Audits].waiting = runtime[Audits].waiting, None
        if audit is None:
            raise InputError("No comparison has been set up")
        return self.begin(context, audit, in_slices=True)


class FOOTFALL_OT_audit_export(Reporting, Operator):
    bl_idname = ids.AUDIT_EXPORT
    bl_label = "Save Report"
    bl_description = "Save the last audit as a page with a map (.html), or as a report that can be a baseline (.json)"

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: path_property("An .html or .json file", remembered=True)
        filter_glob: StringProperty(default="*.html;*.json", options={"HIDDEN"})
        check_existing: bpy.props.BoolProperty(default=True, options={"HIDDEN"})

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("Audit the level first")
        return last_audit(context.scene) is not None

    def invoke(self, context: Context, event: Event) -> Result:
        self.filepath = self.filepath or beside_blend("audit.html")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        path, job = user_path(self.filepath), last_audit(context.scene).job
        if path.suffix.lower() == ".json":
            write_report(path, job.report, job.comparison)
        elif path.suffix.lower() == ".html":
            write_page(path, bpy.path.basename(bpy.data.filepath) or context.scene.name, job.report, job.comparison)
        else:
            raise InputError(f"{path.name}: the name must end in .html or .json")
        self.report({"INFO"}, f"Saved {path.name}")


CLASSES = (
    FOOTFALL_OT_audit, FOOTFALL_OT_audit_compare, FOOTFALL_OT_audit_continue, FOOTFALL_OT_audit_export,
    FOOTFALL_OT_audit_compare_profile, *audit_findings.CLASSES,
)  # fmt: skip
