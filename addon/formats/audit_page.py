"""The audit as one HTML page that needs no other file. Every name goes through `escape`."""

import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from ..audit.captions import captions, whereabouts
from ..audit.colouring import Colouring, by_access, by_player, by_seconds
from ..audit.compare import Comparison, Side
from ..audit.plan import Plan
from ..audit.report import Finding, Report
from ..audit.timetable import Row, metres_text, seconds_text, spawn_names, timetable
from ..collision import World
from ..settings import Settings
from ..vectors import point_text
from .audit_page_map import map_of, tone
from .audit_page_style import SCRIPT, STYLE
from .route import route_content
from .writing import PAGE, write_text


def write_page(
    path: Path, title: str, report: Report, comparison: Comparison | None = None, world: World | None = None,
    player: tuple[str, Settings] | None = None,
) -> None:  # fmt: skip
    """Without a `world`, the map has the reached floor alone."""
    notices = [
        *([] if report.is_conclusive else ["This report is partial: there may be more to find."]),
        *report.warnings,
    ]
    plan, spots = Plan(report, world or World(())), report.reached
    layers = {"Compared": by_player(comparison)} if comparison else {}
    layers |= {"Reached": (spots, by_access(spots)), "Time": (spots, by_seconds(spots))}
    storeys = [
        _choice("storey", str(number), f"{number + 1}: {storey.height:z.1f} m", number == plan.storey_of(report.spawn))
        for number, storey in enumerate(plan.storeys)
    ]
    colours = [_choice("layer", name, name, index == 0) for index, name in enumerate([*layers, "Plain"])]
    named = zip(report.findings, captions(report.findings), strict=True)
    entries = "".join(_entry(report, number, *each) for number, each in enumerate(named, 1))
    page = f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}: Footfall audit</title><style>{STYLE}</style></head>
<body><section id="view"><nav><span{" hidden" * (len(storeys) < 2)}>Storey {"".join(storeys)}</span>
<span>Floor {"".join(colours)}</span><button id="fit">Fit</button></nav>
{map_of(report, plan, layers)}
<footer>{"".join(_legend(name, colouring) for name, (_, colouring) in layers.items())}
<span class="end"><i id="bar"></i><output></output></span><span>+Y is up. Scroll to zoom, drag to move.</span>
</footer></section>
<main><h1>{escape(title)}</h1><p><b>{report.headline.capitalize()}</b>.
{len(report.reached):,} places reached.</p>{_player(*player) if player else ""}
{"".join(f'<p class="notice">{escape(notice)}</p>' for notice in notices)}{"".join(map(_side, comparison or ()))}
<h2>Findings</h2>{entries or "<p>None.</p>"}{_goals(report)}
</main><script>{SCRIPT}</script></body></html>
"""
    write_text(path, page.encode("utf-8", "replace").decode(), PAGE)  # A file's name need not be valid Unicode.


def _choice(group: str, value: str, label: str, is_chosen: bool) -> str:
    return f'<label><input type="radio" name="{group}" value="{value}"{" checked" * is_chosen}>{label}</label>'


def _legend(layer: str, colouring: Colouring) -> str:
    keys = "".join(f'<span><i style="background:{colour}"></i>{escape(name)}</span>' for name, colour in colouring.keys)
    return f'<span class="legend" data-layer="{layer}">{escape(colouring.title)}{keys}</span>'


def _player(name: str, settings: Settings) -> str:
    figures = [
        f"{settings.standing_height:.2f} m tall", f"radius {settings.capsule_radius:.2f} m",
        f"steps {settings.step_limit:.2f} m", f"slopes {settings.max_ground_angle:.0f}°",
        f"walks {settings.walk_speed:.1f} m/s", *["no jump"] * (not settings.use_jump),
    ]  # fmt: skip
    return f'<p id="player">Player: <b>{escape(name)}</b> <small>{", ".join(figures)}</small></p>'


def _entry(report: Report, number: int, finding: Finding, caption: str) -> str:
    status = " (intended)" if finding.intended else " (in the baseline)" if finding.in_baseline else ""
    route = quote(json.dumps(route_content(finding.route), separators=(",", ":")), safe=":,[]{}")
    return (
        f'<article class="{tone(finding)}" data-item="{number}" tabindex="0"><h3><b>{number}</b> {escape(caption)}'
        f"{status} <small>{whereabouts(finding.position, report.spawn)}</small></h3><p>{escape(finding.message)}.</p>"
        f'<small>At {point_text(finding.position)} m. <a download="{number:03}-{finding.kind}.json" '
        f'href="data:application/json,{route}">Save the route</a></small></article>\n'
    )


def _goals(report: Report) -> str:
    names = spawn_names(report)
    heads = ["Goal", *(f"From {name}" for name in names), *["Spread"] * (len(names) > 1)]
    rows = "".join(_goal(*each) for each in enumerate(timetable(report), 1))
    head = "".join(f"<th>{escape(each)}</th>" for each in heads)
    return f'<h2>Goals</h2><div class="wide"><table><tr>{head}</tr>{rows}</table></div>' if rows else ""


def _goal(number: int, row: Row) -> str:
    cells = [
        f'<td class="{"quickest" * (time is row.quickest and row.spread is not None)}">{seconds_text(time.seconds)} '
        f"<small>{metres_text(time.metres)}</small></td>"
        if time
        else f'<td class="none">{row.blank}</td>'
        for time in row.times
    ]
    cells += [f"<td>{'' if row.spread is None else seconds_text(row.spread)}</td>"] * (len(cells) > 1)
    return f'<tr data-item="goal-{number}" tabindex="0"><th>{escape(row.goal.name)}</th>{"".join(cells)}</tr>\n'


def _side(side: Side) -> str:
    items = [f"Goal {escape(name)}" for name in side.goals]
    items += [f"{region.area:.1f} m² around {point_text(region.position)}" for region in side.regions]
    listed = "".join(
        f"<li>{item}</li>" for item in items or ["Nothing" if side.is_known else side.summary.capitalize()]
    )
    return f"<h2>Reached only by {escape(side.name)}</h2><ul>{listed}</ul>"
