"""Running an audit, and saving its report."""

from typing import TYPE_CHECKING

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, Operator, Scene

from ..addon.audit.fingerprint import player_digest
from ..addon.audit.task import Rival
from ..addon.blender.accessors import properties_of
from ..addon.blender.audit.results import Audits, SceneAudit, last_audit
from ..addon.blender.audit.runs import audit_now, start_audit, stop_audit
from ..addon.blender.runtime import runtime
from ..addon.blender.scene_presets import user_path
from ..addon.blender.scene_settings import PROFILE_ITEMS, read_settings
from ..addon.errors import InputError
from ..addon.formats.audit_page import write_page
from ..addon.formats.audit_report import write_report
from ..addon.formats.engines import import_preset, profile_preset
from ..addon.formats.preset import Preset
from ..addon.settings import Settings
from . import audit_findings, ids
from .paths import beside_blend, path_property
from .reporting import Reporting, Result


class AuditShell(Reporting, Operator):
    """Starts an audit in the background, or runs it to its end when a script calls it."""

    def invoke(self, context: Context, event: Event) -> Result:
        return self.execute(context)

    def begin(self, context: Context, rival: Rival | None, by_hand: bool, go_on: bool = False) -> None:
        if by_hand and not bpy.app.background:
            start_audit(context, rival, go_on=go_on)
        else:
            audit = audit_now(context, rival, go_on)
            self.report({"INFO" if audit.report.verdict == "pass" else "WARNING"}, audit.outcome)


class FOOTFALL_OT_audit(AuditShell):
    bl_idname = ids.AUDIT
    bl_label = "Audit Level"
    bl_description = "Explore from the spawn marker, and list where the player falls out, is trapped or is just stopped"

    def run(self, context: Context) -> None:
        self.begin(context, None, self.options.is_invoke)


def _rival(preset: Preset) -> Rival:
    return Rival(preset.name, preset.changes)


class FOOTFALL_OT_audit_compare_profile(AuditShell):
    bl_idname = ids.COMPARE_PROFILE
    bl_label = "Compare with Engine's Player"
    bl_description = "Audit with the scene's settings and with this player, and show what only one of them reaches"

    if TYPE_CHECKING:
        profile: str
    else:
        profile: EnumProperty(name="Engine", description="The other player", items=PROFILE_ITEMS)

    def run(self, context: Context) -> None:
        self.begin(context, _rival(profile_preset(self.profile)), self.options.is_invoke)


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

    def run(self, context: Context) -> None:
        self.begin(context, _rival(import_preset(user_path(self.filepath))), getattr(self, "_chosen_by_hand", False))


class FOOTFALL_OT_audit_continue(AuditShell):
    bl_idname = ids.AUDIT_CONTINUE
    bl_label = "Continue Audit"
    bl_description = "Go on exploring from where the audit stopped, with a new budget"

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("No audit has been cut short")
        audit = last_audit(context.scene)
        return audit is not None and audit.result.is_cut_short and not runtime[Audits].running

    def run(self, context: Context) -> None:
        self.begin(context, last_audit(context.scene).result.rival, self.options.is_invoke, go_on=True)


class FOOTFALL_OT_audit_stop(Reporting, Operator):
    bl_idname = ids.AUDIT_STOP
    bl_label = "Stop Audit"
    bl_description = "Stop exploring and report what was found. Press it again not to wait for the report"

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("No audit is running")
        return runtime[Audits].running is not None

    def invoke(self, context: Context, event: Event) -> Result:
        if event.type == "ESC" and runtime[Audits].running.is_live:  # Nobody waits for that one: Escape is not for it.
            return {"PASS_THROUGH"}
        return self.execute(context)

    def run(self, context: Context) -> None:
        stop_audit()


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
        path, audit = user_path(self.filepath), last_audit(context.scene)
        if path.suffix.lower() == ".json":
            write_report(path, audit.report, audit.comparison)
        elif path.suffix.lower() == ".html":
            title = bpy.path.basename(bpy.data.filepath) or context.scene.name
            write_page(path, title, audit.report, audit.comparison, audit.faces.world, _player(context.scene, audit))
        else:
            raise InputError(f"{path.name}: the name must end in .html or .json")
        self.report({"INFO"}, f"Saved {path.name}")


def _player(scene: Scene, audit: SceneAudit) -> tuple[str, Settings] | None:
    """The scene's, unless that has changed since. A route also holds its player."""
    if player_digest(settings := read_settings(scene)) == audit.result.fingerprint.player:
        return properties_of(scene).preset_name, settings
    routes = [*(each.route for each in audit.report.findings), *(each.route for each in audit.report.times)]
    return ("Earlier settings", Settings(**routes[0].settings)) if routes else None


CLASSES = (
    FOOTFALL_OT_audit, FOOTFALL_OT_audit_compare, FOOTFALL_OT_audit_continue, FOOTFALL_OT_audit_export,
    FOOTFALL_OT_audit_compare_profile, FOOTFALL_OT_audit_stop, *audit_findings.CLASSES,
)  # fmt: skip
