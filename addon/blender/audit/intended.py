"""Findings that are marked as intended. They are kept in Blender units, so they hold at any scale."""

from collections.abc import Generator

from bpy.types import Scene

from ... import values
from ...audit.intent import Known, is_among, overlaps
from ...audit.report import Finding, Report
from ...audit.slices import finish
from ...errors import InputError
from ..scene_settings import require_editable
from .properties import FootfallIntended, audit_settings


def apply_marks(scene: Scene, report: Report, scale: float) -> None:
    finish(marking(scene, report, scale))


def marking(scene: Scene, report: Report, scale: float) -> Generator[None, None, None]:
    """The same with pauses. The scene is read before the first."""
    known = [_read(mark, scale) for mark in audit_settings(scene).intended]
    for finding in report.findings:
        finding.is_marked = is_among(finding, known)
        yield


def set_intended(scene: Scene, finding: Finding, scale: float, intended: bool) -> None:
    require_editable(scene, "nothing in it can be marked")
    if finding.in_volume:
        raise InputError("This finding lies in an intended volume; move or delete the volume, and audit again")
    marks = audit_settings(scene).intended
    if intended:
        mark: FootfallIntended = marks.add()
        known = Known.of(finding)
        mark.kind, mark.subject = known.kind, known.subject
        points = known.extent[:1] if known.subject else known.extent
        mark.extent = ";".join(",".join(f"{part / scale:.7g}" for part in point) for point in points)
        mark.jumps = ",".join(map(str, known.jumps[: len(points)]))
        return
    for index in reversed(range(len(marks))):
        if overlaps(finding, _read(marks[index], scale)):
            marks.remove(index)


def _read(mark: FootfallIntended, scale: float) -> Known:
    field = "scene.footfall.audit.intended: a point"
    points = (values.numbers(field, point, 3, -1e15, 1e15) for point in mark.extent.split(";") if point)
    jumps = [int(count) for count in mark.jumps.split(",") if count.isdecimal()]
    return Known(mark.kind, [(x * scale, y * scale, z * scale) for x, y, z in points], mark.subject, jumps, not jumps)
