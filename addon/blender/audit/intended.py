"""Findings that are marked as intended. They are kept in Blender units, so they hold at any scale."""

from typing import TYPE_CHECKING, Any

from bpy.types import Scene

from ... import values
from ...audit.report import Finding, Report
from ...errors import InputError
from ..scene_settings import require_editable

if TYPE_CHECKING:
    from ...audit.intent import Known


def apply_marks(scene: Scene, report: Report, scale: float) -> None:
    from ...audit.intent import is_among

    known = [_read(mark, scale) for mark in scene.footfall.audit.intended]
    for finding in report.findings:
        finding.is_marked = is_among(finding, known)


def set_intended(scene: Scene, finding: Finding, scale: float, intended: bool) -> None:
    from ...audit.intent import Known, overlaps

    require_editable(scene, "nothing in it can be marked")
    if finding.in_volume:
        raise InputError("This finding lies in an intended volume; move or delete the volume, and audit again")
    marks = scene.footfall.audit.intended
    if intended:
        mark, known = marks.add(), Known.of(finding)
        mark.kind, mark.subject = known.kind, known.subject
        points = known.extent[:1] if known.subject else known.extent
        mark.extent = ";".join(",".join(f"{part / scale:.7g}" for part in point) for point in points)
        return
    for index in reversed(range(len(marks))):
        if overlaps(finding, _read(marks[index], scale)):
            marks.remove(index)


def _read(mark: Any, scale: float) -> "Known":
    from ...audit.intent import Known

    field = "scene.footfall.audit.intended: a point"
    points = (values.numbers(field, point, 3, -1e15, 1e15) for point in mark.extent.split(";") if point)
    return Known(mark.kind, [(x * scale, y * scale, z * scale) for x, y, z in points], mark.subject)
