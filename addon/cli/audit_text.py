"""The audit's result as a few lines of text."""

from ..audit.compare import Side
from ..audit.report import Report, counted
from ..audit.timetable import metres_text, seconds_text, spawn_names, timetable
from ..vectors import point_text
from .console import printable

_MOST_LISTED = 20
_MOST_REGIONS = 5


def summary(name: str, report: Report, comparison: tuple[Side, Side] | None) -> str:
    lines = [f"{name}: {report.tally}; {counted(len(report.reached), 'place')} reached in {report.ticks:,} ticks"]
    if report.verdict != "inconclusive":
        lines[0] += f"; {report.verdict}"
    if not report.is_conclusive:
        lines.append("  This audit is partial, so there may be more to find. Its warnings say why.")
    listed = [each for each in enumerate(report.findings, 1) if not (each[1].intended or each[1].in_baseline)]
    for number, finding in listed[:_MOST_LISTED]:
        lines.append(
            f"  {number}. {finding.severity} {finding.kind} at {point_text(finding.position)}: {finding.message}"
        )
    if len(listed) > _MOST_LISTED:
        lines.append(f"  and {len(listed) - _MOST_LISTED} more, which --report and --html list")
    if reached := [goal.name for goal, route in report.goals if route]:
        lines.append("  Goals reached: " + ", ".join(reached))
    lines += _times(report)
    for side in comparison or ():
        lines.append(f"  Only {side.name} reaches: {side.summary}")
        lines += [f"    {area:.1f} m² around {point_text(at)}" for at, area, _ in side.regions[:_MOST_REGIONS]]
    return "\n".join(map(printable, lines))


def _times(report: Report) -> list[str]:
    if not report.times:
        return []
    names, rows = spawn_names(report), [row for row in timetable(report) if row.quickest]
    table = [["Time to", *(f"from {name}" for name in names), "spread" * (len(names) > 1)]]
    for row in rows[:_MOST_LISTED]:
        cells = [f"{seconds_text(each.seconds)}, {metres_text(each.metres)}" if each else "-" for each in row.times]
        table.append([row.goal.name, *cells, "" if row.spread is None else seconds_text(row.spread)])
    table = [list(map(printable, row)) for row in table]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    lines = ["   ".join([f"  {name:{first}}", *map(str.rjust, cells, widths)]).rstrip() for name, *cells in table]
    return lines + [f"  and {len(rows) - _MOST_LISTED} more, which --html lists"] * (len(rows) > _MOST_LISTED)
