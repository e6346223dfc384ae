"""The running audit and the last result. They stay out of the file, which an audit must not change."""

import time
import zlib
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import bpy
from bpy.app import handlers
from bpy.types import Context, Scene

from ...audit.checks import TITLES
from ...audit.report import Finding
from ...collision import Body, Mesh
from ...errors import InputError
from ...formats.preset import Preset
from ...settings import Settings, specs_of
from ..gpu.space import redraw_viewports
from ..level.cache import LevelCache
from ..level.reader import last_level, read_level
from ..registration import registration
from ..runtime import runtime
from ..scene_settings import read_settings
from ..windows import is_running
from .audit_input import link_warnings, read_audit_input
from .intended import apply_marks

if TYPE_CHECKING:
    from ...audit.input import AuditInput

_QUIET_SECONDS = 0.5
_CHECKSUMS: WeakKeyDictionary[Mesh, int] = WeakKeyDictionary()


class SceneAudit:
    waiting: "SceneAudit | None" = None
    running: "SceneAudit | None" = None
    last: "SceneAudit | None" = None

    def __init__(self, context: Context, rival: Preset | None = None) -> None:
        from ...audit.compare import Job  # Here, so that enabling the add-on does not load the search.

        scene = context.scene
        level = read_level(scene, context.view_layer)
        audit_input = read_audit_input(scene, level, read_settings(scene))
        self.job = Job(audit_input, scene.footfall.preset_name, (rival.name, rival.settings) if rival else None)
        self.scale, self.scene_id = level.scale, scene.session_uid
        self.level_changed, self._checked_revision = False, -1
        self._warnings, self._fingerprint = link_warnings(scene), _fingerprint(audit_input)
        self._steps = self.job.steps()

    def advance(self, seconds: float) -> bool:
        """True once the audit has ended."""
        deadline = time.perf_counter() + seconds
        return all(time.perf_counter() < deadline for _ in self._steps)

    def publish(self, context: Context) -> None:
        SceneAudit.last = self
        self.job.report.warnings += self._warnings
        manager = context.window_manager
        manager.footfall_findings.clear()
        for finding in self.job.report.findings:
            manager.footfall_findings.add().name = f"{TITLES[finding.kind]}: {finding.goal or finding.object}"
        manager.footfall_finding = 0
        manager.footfall_audit_overlay = "COMPARISON" if self.job.comparison else "ACCESS"
        _apply_marks()

    def out_of_date(self, scene: Scene) -> str:
        """For a panel, which may not read the level itself and so has that done a moment later."""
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
        level = (not runtime[LevelCache].is_stale and last_level(scene)) or read_level(scene, context.view_layer)
        self._checked_revision = runtime[LevelCache].revision
        try:
            self.level_changed = (
                _fingerprint(read_audit_input(scene, level, self.job.audit_input.settings)) != self._fingerprint
            )
        except InputError:
            self.level_changed = True


def last_audit(scene: Scene) -> SceneAudit | None:
    last = SceneAudit.last
    return last if last and last.scene_id == scene.session_uid else None


def chosen_finding(context: Context) -> Finding | None:
    audit, index = last_audit(context.scene), context.window_manager.footfall_finding
    findings = audit.job.report.findings if audit else []
    return findings[index] if 0 <= index < len(findings) else None


def _movement(settings: Settings) -> list[Any]:
    specs = specs_of(Settings).values()
    return [getattr(settings, spec.name) for spec in specs if not spec.personal and spec.group != "Camera"]


def _fingerprint(audit_input: "AuditInput") -> Hashable:
    """By content, so that selecting things, or undoing an edit, leaves the result current."""
    volumes = tuple(volume.matrix.tobytes() for volume in audit_input.intended)
    shapes = frozenset(map(_shape, audit_input.world.bodies))
    parts = (
        tuple(_shape(part) if isinstance(part, Body) else part for part in each.parts) for each in audit_input.volumes
    )
    return hash((shapes, audit_input.spawn, tuple(audit_input.goals), tuple(parts), volumes))


def _shape(body: Body) -> Hashable:
    mesh = body.mesh
    if mesh not in _CHECKSUMS:
        _CHECKSUMS[mesh] = zlib.crc32(mesh.corners.tobytes(), zlib.crc32(mesh.points.tobytes()))
    return _CHECKSUMS[mesh], body.layers, body.matrix.tobytes()


def _check_level() -> float | None:
    context = bpy.context
    # Reading reveals hidden proxies for a moment, which must not happen under a running tool.
    if is_running("TRANSFORM", "FOOTFALL"):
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
    SceneAudit.running = SceneAudit.last = None


register, unregister = registration(
    hooks=(
        (handlers.load_pre, _forget), (handlers.undo_post, _apply_marks),
        (handlers.redo_post, _apply_marks),
    ),
    timers=(_check_level,), cleanup=_forget,
)  # fmt: skip
