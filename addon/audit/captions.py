"""A few words for each finding, by which it is told from the others in a list."""

from collections import Counter
from collections.abc import Sequence
from math import atan2, hypot, tau

from ..vectors import Vec3, subtract
from .lazy import finding_kinds
from .nearness import area_of, open_span
from .report import Finding

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_OTHER_STOREY = 1.5  # Metres.


def captions(findings: Sequence[Finding]) -> list[str]:
    """An object is named only where its name tells the finding apart, which that of a one-mesh level does not."""
    counts = Counter(finding.object for finding in findings if finding.object)
    return [_caption(each, counts[each.object] == 1 and len(counts) > 1) for each in findings]


def whereabouts(position: Vec3, spawn: Vec3) -> str:
    """Such as "12 m NE ↑". North is +Y."""
    east, north, up = subtract(position, spawn)
    way = _COMPASS[round(atan2(east, north) / tau * 8) % 8]
    across = f"{hypot(east, north):.0f} m {way}" if hypot(east, north) >= 1 else "spawn"
    return across + (" ↑" if up > _OTHER_STOREY else " ↓" if up < -_OTHER_STOREY else "")


def _caption(finding: Finding, has_own_object: bool) -> str:
    title = finding_kinds()[finding.kind].title
    if finding.goal:
        return f"{finding.goal}: {title.removeprefix('Goal ').lower()}"
    if finding.measured is not None and finding.limit is not None:
        figure = f"{finding.measured:.0f}°" if finding.kind == "slope_too_steep" else f"{finding.measured:.2f} m"
        return f"{title.split()[0]} {figure}"
    if finding.kind == "fall":
        span = open_span(finding.extent, finding.jumps)
        title = f"{'Jump' if min(finding.jumps) else 'Fall'} " + (f"off {span:.0f} m edge" if span >= 2.5 else "out")
    elif len(finding.extent) > 1:
        title += f" {max(area_of(finding.extent), 1):,.0f} m²"
    return f"{title}, {finding.object}" if has_own_object else title
