"""Findings that are already known: marked as intended by the designer, or listed in a baseline."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..vectors import Vec3
from .checks import KINDS
from .nearness import Nearby
from .report import Finding

_DRIFT = 1.5  # How far a finding may move between audits and still be the same one.


class Known(NamedTuple):
    """Enough of a finding to recognise it in a later audit."""

    kind: str
    extent: Sequence[Vec3]
    subject: str = ""

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        return cls(finding.kind, finding.extent, subject_of(finding.kind, finding.goal, finding.object))


def subject_of(kind: str, goal: str, object_name: str) -> str:
    """The name by which a finding is known, for the kinds that are not known by their place."""
    return {"goal": goal, "object": object_name, "place": ""}[KINDS[kind].identity]


def is_among(finding: Finding, known: Iterable[Known]) -> bool:
    """A hole or a trap that has grown well past what was known counts as new."""
    own = Known.of(finding)
    alike = [each for each in known if (each.kind, each.subject) == (own.kind, own.subject)]
    if own.subject or not alike:
        return bool(alike)
    nearby = Nearby([point for each in alike for point in each.extent], _DRIFT, _DRIFT)
    return all(point in nearby for point in own.extent)


def overlaps(finding: Finding, known: Known) -> bool:
    own = Known.of(finding)
    if (own.kind, own.subject) != (known.kind, known.subject):
        return False
    nearby = Nearby(known.extent, _DRIFT, _DRIFT)
    return bool(own.subject) or any(point in nearby for point in own.extent)
