"""The audit as one HTML page that needs no other file. Every name goes through `escape`."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from math import floor
from pathlib import Path
from urllib.parse import quote

from ..audit.compare import Side
from ..audit.lazy import finding_kinds
from ..audit.nearness import CELL, cell_of
from ..audit.report import ACCESS, COMPARED_COLOURS, Finding, Report, Spot
from ..vectors import Vec3, point_text, to_world
from .audit_page_style import SCRIPT, STYLE
from .route import route_content
from .writing import PAGE, write_text

_BAND = 0.5  # The height slider's step.
_SCALE_BARS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def write_page(path: Path, title: str, report: Report, comparison: tuple[Side, Side] | None = None) -> None:
    notices = [
        *([] if report.is_conclusive else ["This report is partial: there may be more to find."]),
        *report.warnings,
    ]
    keys = [
        *ACCESS.values(),
        *((f"Only {side.name}", COMPARED_COLOURS[index]) for index, side in enumerate(comparison or ())),
    ]
    bands = [_band(spot.position) for spot in report.reached] or [0]
    goals = "".join(
        f"<li>{escape(goal.name)}: {'reached' if route else '<b>not reached</b>'}</li>" for goal, route in report.goals
    )
    page = f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}: Footfall audit</title><style>{STYLE}</style></head>
<body><section id="view">{_map(report, comparison)}
<footer>{"".join(f'<span><i style="background:{colour}"></i>{escape(name)}</span>' for name, colour in keys)}
<label>Floors up to <input id="height" type="range" min="{min(bands)}" max="{max(bands)}" value="{max(bands)}"
data-step="{_BAND}"> <output></output></label><span>Scroll to zoom, drag to move. Higher floors are lighter.</span>
</footer></section>
<main><h1>{escape(title)}</h1><p><b>{report.headline.capitalize()}</b>.
{len(report.reached):,} places reached.</p>
{"".join(f'<p class="notice">{escape(notice)}</p>' for notice in notices)}
{f"<h2>Goals</h2><ul>{goals}</ul>" if goals else ""}{"".join(map(_side, comparison or ()))}
<h2>Findings</h2>{"".join(_entry(*each) for each in enumerate(report.findings, 1)) or "<p>None.</p>"}
</main><script>{SCRIPT}</script></body></html>
"""
    write_text(path, page.encode("utf-8", "replace").decode(), PAGE)  # A file's name need not be valid Unicode.


def _entry(number: int, finding: Finding) -> str:
    status = " (intended)" if finding.intended else " (in the baseline)" if finding.in_baseline else ""
    route = quote(json.dumps(route_content(finding.route), separators=(",", ":")), safe=":,[]{}")
    return (
        f'<article class="{_tone(finding)}" data-finding="{number}" tabindex="0">'
        f"<h3><b>{number}</b> {finding_kinds()[finding.kind].title}{status}</h3><p>{escape(finding.message)}.</p>"
        f'<small>At {point_text(finding.position)} m. <a download="{number:03}-{finding.kind}.json" '
        f'href="data:application/json,{route}">Save the route</a></small></article>\n'
    )


def _side(side: Side) -> str:
    items = [f"Goal {escape(name)}" for name in side.goals]
    items += [f"{region.area:.1f} m² around {point_text(region.position)}" for region in side.regions]
    listed = "".join(
        f"<li>{item}</li>" for item in items or ["Nothing" if side.is_known else side.summary.capitalize()]
    )
    return f"<h2>Reached only by {escape(side.name)}</h2><ul>{listed}</ul>"


def _map(report: Report, comparison: tuple[Side, Side] | None) -> str:
    only = [[spot for region in side.regions for spot in region.spots] for side in comparison or ()]
    points = [spot.position for spots in (report.reached, *only) for spot in spots]
    points += [report.spawn, *(each.goal.position for each in report.goals)]
    xs, ys, _ = zip(*points, strict=True)
    size = max(max(xs) - min(xs), max(ys) - min(ys), 8.0)
    margin, unit = 0.06 * size, size / 75
    left, top, width, height = min(xs) - margin, -max(ys) - margin, max(xs) - min(xs), max(ys) - min(ys)
    bar = next((length for length in _SCALE_BARS if length > size / 12), _SCALE_BARS[-1])
    base = top + height + 1.7 * margin
    parts = [*_floors(report, only)]
    for number, finding in enumerate(report.findings, 1):
        dots = "".join(f"M{_at(point)}h.01" for point in finding.extent)
        parts.append(
            f'<g class="{_tone(finding)}" data-finding="{number}"><path class="extent {finding.kind}" d="{dots}"/>'
            f'<polyline class="route" points="{" ".join(map(_at, finding.path))}"/></g>'
        )
    parts.append(_pin(report.spawn, "S", "spawn", "Spawn"))
    parts += [_pin(goal.position, "G", "goal" if route else "error", goal.name) for goal, route in report.goals]
    for number, finding in reversed(list(enumerate(report.findings, 1))):
        link, slot = f' data-finding="{number}"', report.pin_slots[number - 1]
        parts.append(_pin(finding.position, str(number), _tone(finding), finding.message, link, slot))
    parts.append(
        f'<path class="bar" d="M{left + margin:.2f},{base:.2f}h{bar}"/><text class="bar" font-size="{1.3 * unit:.3f}" '
        f'x="{left + margin + bar + unit / 2:.2f}" y="{base:.2f}">{bar} m; +Y is up</text>'
    )
    box = f"{left:.2f} {top:.2f} {width + 2 * margin:.2f} {height + 2 * margin:.2f}"
    return f'<svg viewBox="{box}" style="--pin:{unit / 10:.4f}" aria-label="Map from above">{"".join(parts)}</svg>'


def _floors(report: Report, only: list[list[Spot]]) -> Iterator[str]:
    """From the lowest up, so that each floor covers those below it."""
    fills: dict[int, dict[str, list[Spot]]] = {}
    for spot in report.reached:
        if spot.lip is None:  # Its cell lies over the drop, and would hide a small hole.
            fills.setdefault(_band(spot.position), {}).setdefault(ACCESS[spot.access][1], []).append(spot)
    for colour, spots in zip(COMPARED_COLOURS, only, strict=False):
        for spot in spots:
            fills.setdefault(_band(spot.position), {}).setdefault(colour, []).append(spot)
    walls: dict[int, list[str]] = {}
    for point, heading in report.walls:
        dx, dy = to_world(0.3, 0.0, heading)
        walls.setdefault(_band(point), []).append(
            f"M{_at((point[0] - dx, point[1] - dy, 0))}l{2 * dx:.2f},{-2 * dy:.2f}"
        )
    low, high = min(fills, default=0), max(fills, default=0)
    for band in sorted({*fills, *walls}):
        light = 1 - 0.45 * min(1.0, (high - band) / max(high - low, 8))
        shapes = "".join(
            f'<path fill="{_dimmed(colour, min(light, 1.0))}" d="{_cells(spots)}"/>'
            for colour, spots in sorted(fills.get(band, {}).items(), key=lambda item: item[0] in COMPARED_COLOURS)
        )
        yield f'<g data-band="{band}">{shapes}<path class="wall" d="{"".join(walls.get(band, ()))}"/></g>'


def _cells(spots: Iterable[Spot]) -> str:
    cells = sorted({cell_of(spot.position) for spot in spots})
    return "".join(f"M{column * CELL:.1f},{-row * CELL:.1f}h{CELL}v-{CELL}h-{CELL}z" for column, row in cells)


def _pin(point: Vec3, label: str, tone: str, hint: str, attributes: str = "", slot: int = 0) -> str:
    return (
        f'<g class="pin {tone}" transform="translate({_at(point)})"{attributes}><title>{escape(hint)}</title>'
        f'<g><circle cx="{24 * slot}" r="11"/><text x="{24 * slot}">{label}</text></g></g>'
    )


def _dimmed(colour: str, light: float) -> str:
    return "#" + "".join(f"{round(part * light):02x}" for part in bytes.fromhex(colour[1:]))


def _tone(finding: Finding) -> str:
    return "known" if finding.intended or finding.in_baseline else finding.severity


def _band(point: Vec3) -> int:
    return floor(point[2] / _BAND + 0.1)


def _at(point: Vec3) -> str:
    return f"{point[0]:.2f},{-point[1]:.2f}"
