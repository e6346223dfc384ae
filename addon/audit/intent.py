"""Findings that are already known: marked as intended by the designer, or listed in a baseline."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from ..vectors import Vec3
from .lazy import finding_kinds
from .nearness import Nearby, span_of
from .report import Finding

_DRIFT = 1.5  # How far a finding may move between audits and still be the same one.
_SPARSE_DRIFT = 3.0
_GROWTH, _SPAN_ERROR = 1.2, 0.5  # How much wider it may measure, as a factor and then in metres.
_MANY_JUMPS = 3  # Beyond this a route's count says more about the search than about the level.


class Known(NamedTuple):
    """Enough of a finding to recognise it in a later audit."""

    kind: str
    extent: Sequence[Vec3]
    subject: str = ""
    jumps: Sequence[int] = ()  # To each point of the extent. Without them, no finding counts as easier.
    is_sparse: bool = False  # From version 0.1, which listed fewer ways over an edge, and a wall by its foot.

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        return cls(finding.kind, finding.extent, subject_of(finding.kind, finding.goal, finding.object), finding.jumps)

    def points_within(self, jumps: int) -> list[Vec3]:
        """Those that take at most this many jumps."""
        counts = self.jumps or [0] * len(self.extent)
        return [point for point, count in zip(self.extent, counts, strict=False) if min(count, _MANY_JUMPS) <= jumps]


def subject_of(kind: str, goal: str, object_name: str) -> str:
    """The name by which a finding is known, for the kinds that are not known by their place."""
    return {"goal": goal, "object": object_name, "place": ""}[finding_kinds()[kind].identity]


def is_among(finding: Finding, known: Iterable[Known]) -> bool:
    """A fault that has become larger, or an error that has become easier to run into, counts as new."""
    own = Known.of(finding)
    alike = [each for each in known if (each.kind, each.subject) == (own.kind, own.subject)]
    if own.subject or not alike:
        return bool(alike)
    is_sparse = finding.kind == "fall" and any(each.is_sparse for each in alike)
    if not (is_sparse or _covered(own.extent, [point for each in alike for point in each.extent], False)):
        return False
    if finding.severity == "note":
        return True
    fewest = min(own.jumps)
    easiest = own.points_within(fewest)
    before = [point for each in alike if overlaps(finding, each) for point in each.points_within(fewest)]
    if not _covered(easiest, before, is_sparse):
        return False
    # Leaps cross an edge at too few places to measure it by.
    is_measured = finding.kind != "fall" or not fewest
    return not is_measured or span_of(easiest) <= _GROWTH * span_of(before) + _SPAN_ERROR


def _nearby(points: Sequence[Vec3], is_sparse: bool) -> Nearby:
    return Nearby(points, _SPARSE_DRIFT, inf) if is_sparse else Nearby(points, _DRIFT, _DRIFT)


def _covered(points: Sequence[Vec3], known: Sequence[Vec3], is_sparse: bool) -> bool:
    nearby = _nearby(known, is_sparse)
    return all(point in nearby for point in points)


def overlaps(finding: Finding, known: Known) -> bool:
    own = Known.of(finding)
    if (own.kind, own.subject) != (known.kind, known.subject):
        return False
    nearby = _nearby(known.extent, known.is_sparse and known.kind == "fall")
    return bool(own.subject) or any(point in nearby for point in own.extent)
