"""The audit page's map, as SVG in the plan's units. Every name goes through `escape`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise

import numpy as np

from ..arrays import Array
from ..audit.colouring import Colouring
from ..audit.floor_tiles import cell_size, floor_heights
from ..audit.outlines import Line, border_of_cells, chained, corners_of
from ..audit.plan import Band, Plan
from ..audit.report import Finding, Report, Spots
from ..audit.route_lines import route_lines
from ..audit.timetable import seconds_text, timetable
from ..vectors import Vec3

Layers = Mapping[str, tuple[Spots, Colouring]]
_SPREAD = 0.4  # Of a cell: the stroke that takes a colour on toward the wall.
_BEYOND_A_BAND = 0.3  # Metres. A place colours the faces this far above and below it, as on stairs.


def map_of(report: Report, plan: Plan, layers: Layers) -> str:
    width, height = plan.units(plan.high).tolist()
    margin = max(width, height) // 25 + 1
    parts = [*_storeys(plan, layers), *_routes(report, plan), *_pins(report, plan)]
    box = f"{-margin} {-height - margin} {width + 2 * margin} {height + 2 * margin}"
    return f'<svg viewBox="{box}" data-unit="{plan.unit}" aria-label="Map from above">{"".join(parts)}</svg>'


def tone(finding: Finding) -> str:
    return "known" if finding.intended or finding.in_baseline else finding.severity


def _storeys(plan: Plan, layers: Layers) -> Iterator[str]:
    """Colours go over all the floors of their storey, so that a low roof does not hide the room beneath it."""
    has_level = any(len(band.floor) for storey in plan.storeys for band in storey.bands)
    for number, storey in enumerate(plan.storeys):
        bands = {
            f"b{number}-{index}": band for index, band in enumerate(storey.bands) if len(band.floor) or not has_level
        }
        yield f'<g class="storey" data-storey="{number}"><defs>'
        for name, band in bands.items():
            yield f'<path id="{name}" d="{_path(chained(band.floor))}"/>'
            yield f'<clipPath id="in-{name}"><use href="#{name}"/></clipPath>'
        yield "</defs>"
        for name, band in bands.items():
            light = round(np.clip(36 + 7 * (band.low - storey.height), 22, 56))
            yield f'<use class="floor" href="#{name}" fill="hsl(220 7% {light}%)"/>'
        for layer, (spots, colouring) in layers.items():
            yield f'<g class="colours" data-layer="{layer}">'
            for name, band in bands.items():
                if regions := "".join(_regions(plan, band, spots, colouring)):
                    clip = f' clip-path="url(#in-{name})"' if has_level else ""
                    yield f'<use class="rim" href="#{name}"/><g{clip}>{regions}</g>'
            yield "</g>"
        yield f'<path class="wall" d="{_path(chained(storey.walls))}"/></g>'


def _regions(plan: Plan, band: Band, spots: Spots, colouring: Colouring) -> Iterator[str]:
    gaps = np.abs(floor_heights(spots) - (band.low + band.high) / 2)
    own = np.flatnonzero((gaps < (band.high - band.low) / 2 + _BEYOND_A_BAND) & (colouring.values >= 0))
    own, cell = own[np.argsort(gaps[own], kind="stable")], cell_size(spots)
    cells = np.floor(spots.positions[own, :2] / cell).astype(np.int64)
    nearest = np.unique(cells @ (1, 1 << 32), return_index=True)[1]
    cells, values = cells[nearest], np.minimum(colouring.values[own[nearest]], len(colouring.keys) - 1).astype(int)
    for value in np.unique(values).tolist():
        lines = (_rounded(plan, line, cell) for line in chained(border_of_cells(cells[values == value])))
        colour, width = colouring.keys[value][1], _SPREAD * cell / plan.unit
        yield f'<path color="{colour}" stroke-width="{width:.0f}" d="{_path(lines)}"/>'


def _rounded(plan: Plan, line: Line, cell: float) -> Line:
    """Through the middles of the cells' sides, which turns a stepped edge into a slanted one."""
    middles = corners_of([(ax + bx, ay + by) for (ax, ay), (bx, by) in pairwise([*line, line[1]])])
    return [(x, y) for x, y in plan.units(np.array(middles) * cell / 2).tolist()]


def _routes(report: Report, plan: Plan) -> Iterator[str]:
    for number, finding in enumerate(report.findings, 1):
        for storey in sorted(set(map(plan.storey_of, finding.extent))):
            dots = "".join(f"M{_at(plan, each)}h.1" for each in finding.extent if plan.storey_of(each) == storey)
            link = f'data-item="{number}" data-on="{storey}"'
            yield f'<path class="extent {tone(finding)} {finding.kind}" {link} d="{dots}"/>'
        yield _route(plan, finding.path, str(number))
    for number, row in enumerate(timetable(report), 1):
        yield from (_route(plan, time.path, f"goal-{number}") for time in row.times if time)


def _route(plan: Plan, path: Sequence[Vec3], item: str) -> str:
    lines = ([(x, y) for x, y in plan.units(each).tolist()] for each in route_lines(path))
    return f'<path class="route" data-item="{item}" d="{_path(lines)}"/>'


def _pins(report: Report, plan: Plan) -> Iterator[str]:
    for name, position in [each[:2] for each in report.spawns] or [("Spawn", report.spawn)]:
        yield _pin(plan, position, "spawn", name, f'<circle r="9"/><text>S</text>{_caption(name)}')
    rows = timetable(report)
    for number, row in enumerate(rows, 1):
        figure = seconds_text(time.seconds) if (time := row.times[0]) else row.blank
        caption = _caption(f"{row.goal.name}: {figure}", is_shy=len(rows) > 8)
        look = "goal" if row.is_reached else "error"
        yield _pin(
            plan, row.goal.position, look, row.goal.name, f'<path d="M0-8l8 8-8 8-8-8z"/>{caption}', f"goal-{number}"
        )
    for number, finding in reversed(list(enumerate(report.findings, 1))):
        x = 24 * report.pin_slots[number - 1]
        shape = f'<circle cx="{x}" r="11"/><text x="{x}">{number}</text>'
        yield _pin(plan, finding.position, tone(finding), finding.message, shape, str(number))


def _caption(text: str, is_shy: bool = False) -> str:
    return f'<text class="caption{" shy" * is_shy}" y="-19">{escape(text)}</text>'


def _pin(plan: Plan, point: Vec3, look: str, hint: str, shape: str, item: str = "") -> str:
    link = f'data-on="{plan.storey_of(point)}"' + f' data-item="{item}"' * bool(item)
    return (
        f'<g class="pin {look}" transform="translate({_at(plan, point)})" {link}>'
        f"<title>{escape(hint)}</title><g>{shape}</g></g>"
    )


def _path(lines: Iterable[Line]) -> str:
    return "".join(
        f"M{line[0][0]} {-line[0][1]}l" + " ".join(f"{bx - ax} {ay - by}" for (ax, ay), (bx, by) in pairwise(line))
        for line in map(corners_of, lines)
        if len(line) > 1
    )


def _at(plan: Plan, point: Vec3 | Array) -> str:
    x, y = plan.units(np.array(point)).tolist()
    return f"{x} {-y}"
