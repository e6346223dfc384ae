"""The last result. It stays out of the file, which an audit must not change."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import Any

import bpy
from bpy.app import handlers
from bpy.types import Context, Scene

from ...audit.captions import captions
from ...audit.changes import Changes, changes_since
from ...audit.colouring import Colouring, by_access, by_player, by_seconds
from ...audit.evidence import Evidence, evidence_of
from ...audit.fingerprint import Fingerprint
from ...audit.floor_tiles import FloorFaces, FloorTile, floor_tiles
from ...audit.report import Finding
from ...audit.task import Progress, Result, Rival
from ...audit.timetable import Row, timetable
from ...collision import World
from ...motion.simulation import Simulation
from ...settings import Settings
from ...worker.store import Store
from ..gpu.space import redraw_viewports
from ..registration import registration
from ..runtime import runtime
from .intended import apply_marks, marking
from .properties import PanelState, panel_state


class SceneAudit:
    def __init__(self, result: Result, scene_id: int, store: Store, world: World) -> None:
        """`world` is the level that the result is drawn on."""
        self.result, self.scene_id, self.store = result, scene_id, store
        self.report, self.comparison, self.scale = result.report, result.comparison, result.scale
        self.level_changed = self.settings_changed = False
        self.faces = FloorFaces(world)
        self.floor: list[FloorTile] = []
        self.compared: tuple[list[FloorTile], Colouring] | None = None
        self._evidence: tuple[Finding, Evidence] | None = None
        self.changes = Changes()
        # The findings and changes of the last audit that ran to its end, to compare the next one with.
        self.settled: tuple[Sequence[Finding], Changes] | None = None

    @cached_property
    def by_access(self) -> Colouring:
        return by_access(self.report.reached)

    @cached_property
    def by_seconds(self) -> Colouring:
        return by_seconds(self.report.reached)

    @cached_property
    def timetable(self) -> list[Row]:
        return timetable(self.report)

    def simulation(self, finding: Finding) -> Simulation:
        return Simulation(self.faces.world, Settings(**finding.route.settings))

    def evidence(self, finding: Finding) -> Evidence:
        if self._evidence is None or self._evidence[0] is not finding:
            self._evidence = finding, evidence_of(finding, self.simulation(finding))
        return self._evidence[1]

    @property
    def outcome(self) -> str:
        """Such as "Fail: 2 errors, 1 note"."""
        return self.report.headline.capitalize()

    @property
    def out_of_date(self) -> str:
        if self.level_changed:
            return f"The level {'and settings have' if self.settings_changed else 'has'} changed since this audit."
        return "The settings have changed since this audit." if self.settings_changed else ""

    def compare_with(self, now: Fingerprint) -> None:
        own = self.result.fingerprint
        self.level_changed, self.settings_changed = now.level != own.level, now.player != own.player


@dataclass
class Running:
    scene_id: int
    rival: Rival | None
    is_live: bool
    progress: Progress = Progress("Reading the level")  # noqa: RUF009
    is_stopping: bool = False


class Audits:
    running: Running | None = None
    last: SceneAudit | None = None
    trouble: tuple[int, str] | None = None  # A scene's session_uid, and why its last audit did not end.
    asked: Fingerprint | None = None  # Of the last audit that was started.


def last_audit(scene: Scene) -> SceneAudit | None:
    last = runtime[Audits].last
    return last if last and last.scene_id == scene.session_uid else None


def trouble_of(scene: Scene) -> str:
    trouble = runtime[Audits].trouble
    return trouble[1] if trouble and trouble[0] == scene.session_uid else ""


def chosen_finding(context: Context) -> Finding | None:
    audit, index = last_audit(context.scene), panel_state(context).footfall_finding
    findings = audit.report.findings if audit else []
    return findings[index] if 0 <= index < len(findings) else None


def chosen_goal(context: Context) -> Row | None:
    audit, index = last_audit(context.scene), panel_state(context).footfall_goal
    return audit.timetable[index] if audit and 0 <= index < len(audit.timetable) else None


def publish(audit: SceneAudit) -> Generator[None, None, None]:
    """Makes it the last audit. The list gets its findings, and after them those that were fixed."""
    last = runtime[Audits].last
    last = last if last and last.scene_id == audit.scene_id else None
    audit.settled = last.settled if last else None
    if audit.settled:
        audit.changes = yield from changes_since(*audit.settled, audit.report)
    if not audit.result.is_cut_short:
        audit.settled = audit.report.findings, audit.changes
    if last and last.faces.world is audit.faces.world:
        audit.faces = last.faces
    if not bpy.app.background:
        yield from _lay_floor(audit)
    for scene in [each for each in bpy.data.scenes if each.session_uid == audit.scene_id]:
        yield from marking(scene, audit.report, audit.scale)
    if last and last.result.fingerprint == audit.result.fingerprint:
        audit.level_changed, audit.settings_changed = last.level_changed, last.settings_changed
    names = captions([*audit.report.findings, *audit.changes.fixed])
    yield
    manager, findings = panel_state(bpy.context), audit.report.findings
    chosen = _same_finding(last.report.findings if last else [], manager.footfall_finding, findings)
    runtime[Audits].last = audit
    manager.footfall_findings.clear()
    for name in names:
        manager.footfall_findings.add().name = name
    manager.footfall_finding = chosen
    _list_goals(manager, audit.timetable)
    if bool(audit.comparison) != bool(last and last.comparison):
        manager.footfall_audit_overlay = "COMPARISON" if audit.comparison else "ACCESS"
    elif not audit.comparison and manager.footfall_audit_overlay == "COMPARISON":
        manager.footfall_audit_overlay = "ACCESS"
    redraw_viewports()


def _list_goals(manager: PanelState, rows: Sequence[Row]) -> None:
    """The chosen goal stays chosen, wherever its time now puts it."""
    before, names = [each.name for each in manager.footfall_goals], [row.goal.name for row in rows]
    chosen = before[manager.footfall_goal] if 0 <= manager.footfall_goal < len(before) else None
    manager.footfall_goals.clear()
    for name in names:
        manager.footfall_goals.add().name = name
    manager.footfall_goal = names.index(chosen) if chosen in names else 0


def _lay_floor(audit: SceneAudit) -> Generator[None, None, None]:
    audit.floor = yield from floor_tiles(audit.report.reached, audit.faces)
    if audit.comparison:
        spots, colouring = by_player(audit.comparison)
        audit.compared = (yield from floor_tiles(spots, audit.faces)), colouring


def _same_finding(earlier: Sequence[Finding], index: int, findings: Sequence[Finding]) -> int:
    if not 0 <= index < len(earlier):
        return 0
    alike = [at for at, each in enumerate(findings) if each.kind == earlier[index].kind]
    return min(alike, key=lambda at: dist(findings[at].position, earlier[index].position), default=0)


@handlers.persistent
def _apply_marks(*_: Any) -> None:
    for scene in bpy.data.scenes:
        if audit := last_audit(scene):
            apply_marks(scene, audit.report, audit.scale)


@handlers.persistent
def _forget(*_: Any) -> None:
    audits = runtime[Audits]
    audits.last = audits.trouble = audits.asked = None


register, unregister = registration(
    hooks=((handlers.load_pre, _forget), (handlers.undo_post, _apply_marks), (handlers.redo_post, _apply_marks)),
)
