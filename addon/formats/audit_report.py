"""The audit report file, and reading an earlier one as a baseline."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from .. import values
from ..arrays import Array
from ..audit.compare import Side
from ..audit.intent import Known, subject_of
from ..audit.lazy import finding_kinds
from ..audit.report import ACCESS, Finding, GoalTime, Report
from ..vectors import Vec3
from .document import Reader, reading
from .files import MEGABYTE, json_text, read_json
from .route import route_content
from .writing import write_text

FORMAT = "footfall.audit"
VERSION = 1
_MOST_BYTES = 500 * MEGABYTE
_AT_ONCE = 20_000
_FARTHEST = 1e9
_KEYS = (
    "verdict",
    "complete",
    "ticks",
    "spawn",
    "warnings",
    "goals",
    "times",
    "findings",
    "comparison",
    "reached",
    "access",
)
_FINDING_KEYS = (
    "kind", "severity", "position", "object", "measured", "limit", "message", "goal", "intended", "in_baseline",
    "extent", "jumps", "route",
)  # fmt: skip


def write_report(path: Path, report: Report, comparison: tuple[Side, Side] | None = None) -> None:
    names = np.array([json.dumps(name) for name in ACCESS], object)
    parts = [report.reached[at : at + _AT_ONCE] for at in range(0, len(report.reached), _AT_ONCE)]
    content: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "verdict": report.verdict,
        "complete": report.complete,
        "ticks": report.ticks,
        "spawn": report.spawn,
        "warnings": report.warnings,
        "goals": [
            {
                "name": goal.name,
                "position": goal.position,
                "reached": bool(route),
                **_figures(next((each for each in report.times if each.goal == goal.name), None)),
                "route": route and route_content(route),
            }
            for goal, route in report.goals
        ],
        "times": [{"spawn": each.spawn, "goal": each.goal, **_figures(each)} for each in report.times],
        "findings": [_finding_content(finding) for finding in report.findings],
        **({"comparison": [_side_content(side) for side in comparison]} if comparison else {}),
        "reached": (_points_text(part.positions) for part in parts),
        "access": (", ".join(names[part.access].tolist()) for part in parts),
    }
    write_text(path, json_text(content, ("goals", "times", "findings", "comparison")), FORMAT)


def _points_text(points: Array) -> str:
    """Most lie on a grid, so each number is spelt out once."""
    texts = np.empty(points.shape, object)
    for axis, form in enumerate(("[{}, ", "{}, ", "{}], ")):
        numbers, index = np.unique(points[:, axis].round(3) + 0.0, return_inverse=True)
        texts[:, axis] = np.array(list(map(form.format, numbers.tolist())), object)[index]
    return "".join(texts.ravel().tolist()).removesuffix(", ")


def read_baseline(path: Path) -> tuple[list[Known], list[str]]:
    """The findings of an earlier report, and the warnings from reading it."""
    with reading(path) as reader:
        findings = reader.document(read_json(path, _MOST_BYTES), FORMAT, VERSION, _KEYS).get("findings")
        if not isinstance(findings, list):
            raise values.refusal("findings", findings, "a list of findings")
        return [_known(reader, f"findings[{index}]", each) for index, each in enumerate(findings)], reader.warnings


def _known(reader: Reader, where: str, content: Any) -> Known:
    finding = reader.fields(where, content, _FINDING_KEYS)
    kind = values.text(f"{where}.kind", finding.get("kind")).strip().lower()
    if kind not in finding_kinds():
        raise values.refusal(f"{where}.kind", finding["kind"], "one of " + ", ".join(finding_kinds()))
    goal, name = (values.text(f"{where}.{key}", finding.get(key) or "") for key in ("goal", "object"))
    extent = finding.get("extent") or []
    if not isinstance(extent, list):
        raise values.refusal(f"{where}.extent", extent, "a list of positions")
    points = [values.position(f"{where}.extent[{index}]", point, _FARTHEST) for index, point in enumerate(extent)]
    points = points or [values.position(f"{where}.position", finding.get("position"), _FARTHEST)]
    jumps = _jumps(where, finding, len(points))
    return Known(kind, points, subject_of(kind, goal, name), jumps, finding.get("jumps") is None)


def _jumps(where: str, finding: dict[str, Any], count: int) -> list[int]:
    """A report that does not list them has a route, which is the easiest."""
    if (jumps := finding.get("jumps")) is None:
        route = finding.get("route")
        steps = route.get("steps") if isinstance(route, dict) else None
        steps = steps if isinstance(steps, list) else []
        return [sum(isinstance(step, dict) and step.get("jump") is True for step in steps)] * count
    if not (isinstance(jumps, list) and len(jumps) == count and all(isinstance(each, int | float) for each in jumps)):
        raise values.refusal(f"{where}.jumps", jumps, "a list with a number for each point of the extent")
    return jumps


def _figures(time: GoalTime | None) -> dict[str, float]:
    return {"seconds": round(time.seconds, 2), "metres": round(time.metres, 2)} if time else {}


def _finding_content(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "position": _rounded(finding.position),
        "object": finding.object or None,
        "measured": None if finding.measured is None else round(finding.measured, 3),
        "limit": None if finding.limit is None else round(finding.limit, 3),
        "message": finding.message,
        "goal": finding.goal or None,
        "intended": finding.intended,
        "in_baseline": finding.in_baseline,
        "extent": [_rounded(point) for point in finding.extent],
        "jumps": finding.jumps,
        "route": route_content(finding.route),
    }


def _side_content(side: Side) -> dict[str, Any]:
    regions = [
        {"position": _rounded(position), "area": area, "reached": [_rounded(spot.position) for spot in spots]}
        for position, area, spots in side.regions
    ]
    return {
        "name": side.name,
        "complete": side.complete,
        "known": side.is_known,
        "goals": side.goals,
        "regions": regions,
    }


def _rounded(point: Vec3) -> list[float]:
    return [round(part, 3) + 0.0 for part in point]
