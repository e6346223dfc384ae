"""The running audit and the last result. They stay out of the file, which an audit must not change."""

import time
import zlib
from collections.abc import Hashable
from typing import Any
from weakref import WeakKeyDictionary

import bpy
from bpy.app import handlers
from bpy.types import Context, Scene

from ...audit.checks import TITLES
from ...audit.compare import Job
from ...audit.input import AuditInput
from ...audit.report import Finding
from ...collision import Body, Mesh
from ...errors import InputError
from ...formats.preset import Preset
from ...settings import Settings, specs_of
from ..accessors import properties_of
from ..gpu.space import redraw_viewports
from ..level.cache import LevelCache
from ..level.reader import current_level, read_level
from ..level.reveal import is_tool_running
from ..registration import registration
from ..runtime import runtime
from ..scene_settings import read_settings
from .audit_input import read_audit_input
from .intended import apply_marks
from .properties import panel_state

_QUIET_SECONDS = 0.5


class SceneAudit:
    def __init__(self, context: Context, rival: Preset | None = None) -> None:
        scene = context.scene
        level = read_level(scene, context.view_layer)
        audit_input = read_audit_input(scene, level, read_settings(scene))
        self.job = Job(audit_input, properties_of(scene).preset_name, (rival.name, rival.settings) if rival else None)
        self.scale, self.scene_id = level.scale, scene.session_uid
        self.level_changed, self._checked_revision = False, -1
        self._checksums: WeakKeyDictionary[Mesh, int] = WeakKeyDictionary()
        self._fingerprint = self._fingerprint_of(audit_input)
        self._steps = self.job.steps()

    @property
    def outcome(self) -> str:
        """Such as "Fail: 2 errors, 1 note"."""
        return self.job.report.headline.capitalize()

    def advance(self, seconds: float) -> bool:
        """True once the audit has ended."""
        deadline = time.perf_counter() + seconds
        return all(time.perf_counter() < deadline for _ in self._steps)

    def publish(self, context: Context) -> None:
        runtime[Audits].last = self
        manager = panel_state(context)
        manager.footfall_findings.clear()
        for finding in self.job.report.findings:
            manager.footfall_findings.add().name = f"{TITLES[finding.kind]}: {finding.goal or finding.object}"
        manager.footfall_finding = 0
        manager.footfall_audit_overlay = "COMPARISON" if self.job.comparison else "ACCESS"
        _apply_marks()

    def out_of_date(self, scene: Scene) -> str:
        """Says what has changed since. A panel may not read the level, so a timer does that a moment later."""
        if self._checked_revision != runtime[LevelCache].revision and not bpy.app.timers.is_registered(_check_level):
            bpy.app.timers.register(_check_level, first_interval=_QUIET_SECONDS)
        try:
            settings_changed = _movement(read_settings(scene)) != _movement(self.job.audit_input.settings)
        except InputError:
            settings_changed = True
        if self.level_changed:
            return f"The level {'and settings have' if settings_changed else 'has'} changed since this audit."
        return "The settings have changed since this audit." if settings_changed else ""

    def check_level(self, context: Context) -> None:
        scene = context.scene
        level = current_level(scene, context.view_layer)
        self._checked_revision = runtime[LevelCache].revision
        try:
            audit_input = read_audit_input(scene, level, self.job.audit_input.settings)
            self.level_changed = self._fingerprint_of(audit_input) != self._fingerprint
        except InputError:
            self.level_changed = True

    def _fingerprint_of(self, audit_input: AuditInput) -> int:
        """By content, so that selecting things, or undoing an edit, leaves the result current."""
        intended = tuple(box.matrix.tobytes() for box in audit_input.intended)
        bodies = frozenset(map(self._content, audit_input.world.bodies))
        volumes = tuple(tuple(map(self._content, volume.parts)) for volume in audit_input.volumes)
        return hash((bodies, audit_input.spawn, tuple(audit_input.goals), volumes, intended, *audit_input.missing))

    def _content(self, part: Hashable) -> Hashable:
        if not isinstance(part, Body):
            return part
        if (mesh := part.mesh) not in self._checksums:
            self._checksums[mesh] = zlib.crc32(mesh.corners.tobytes(), zlib.crc32(mesh.points.tobytes()))
        return self._checksums[mesh], part.layers, part.matrix.tobytes()


class Audits:
    waiting: SceneAudit | None = None  # Set up by one operator, for another to run.
    running: SceneAudit | None = None
    last: SceneAudit | None = None


def last_audit(scene: Scene) -> SceneAudit | None:
    last = runtime[Audits].last
    return last if last and last.scene_id == scene.session_uid else None


def chosen_finding(context: Context) -> Finding | None:
    audit, index = last_audit(context.scene), panel_state(context).footfall_finding
    findings = audit.job.report.findings if audit else []
    return findings[index] if 0 <= index < len(findings) else None


def _movement(settings: Settings) -> list[Any]:
    specs = specs_of(Settings).values()
    return [getattr(settings, spec.name) for spec in specs if not spec.personal and spec.group != "Camera"]


def _check_level() -> float | None:
    context = bpy.context
    if is_tool_running():
        return _QUIET_SECONDS
    if audit := last_audit(context.scene):
        audit.check_level(context)
        redraw_viewports()
    return None


@handlers.persistent
def _apply_marks(*_: Any) -> None:
    for scene in bpy.data.scenes:
        if audit := last_audit(scene):
            apply_marks(scene, audit.job.report, audit.scale)


@handlers.persistent
def _forget(*_: Any) -> None:
    runtime[Audits].running = runtime[Audits].last = None


register, unregister = registration(
    hooks=((handlers.load_pre, _forget), (handlers.undo_post, _apply_marks), (handlers.redo_post, _apply_marks)),
    timers=(_check_level,),
)
