"""Which findings are new since an earlier audit, and which were fixed."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import NamedTuple

from .intent import Known
from .nearness import Nearby
from .report import Finding, Report

_DRIFT = 1.5  # How far a finding may move and still be the same one, as for a mark.


class Changes(NamedTuple):
    new: Sequence[int] = ()  # Indices of the report's findings.
    fixed: Sequence[Finding] = ()

    @property
    def tally(self) -> str:
        """Such as "1 new, 2 fixed"."""
        return ", ".join(f"{len(found)} {word}" for word, found in zip(self._fields, self, strict=True) if found)


def changes_since(earlier: Sequence[Finding], tags: Changes, report: Report) -> Generator[None, None, Changes]:
    """A hole that has grown is new. What a partial report lacks may not have been found yet, so it is not fixed.

    `tags` are those of the earlier findings. They stay through edits that change none, so there is time to read them.
    """
    old = yield from _found_in(report.findings, earlier, all)
    kept = (yield from _found_in(earlier, report.findings, any)) if report.is_conclusive else range(len(earlier))
    changes = Changes(
        [index for index in range(len(report.findings)) if index not in old],
        [finding for index, finding in enumerate(earlier) if index not in kept],
    )
    if changes.tally:
        return changes
    still_new = yield from _found_in(report.findings, [earlier[index] for index in tags.new], any)
    return Changes(sorted(still_new), tags.fixed)


def _found_in(
    findings: Sequence[Finding], others: Sequence[Finding], enough: Callable[[Iterable[bool]], bool]
) -> Generator[None, None, set[int]]:
    """The indices of those with `enough` of their points near the others'. It pauses even within a long edge."""
    places: dict[tuple[str, str], Nearby] = {}
    for known in map(Known.of, others):
        nearby = places.setdefault((known.kind, known.subject), Nearby([], _DRIFT, _DRIFT))
        for point in known.extent:
            nearby.add(point)
            yield
    found = set()
    for index, known in enumerate(map(Known.of, findings)):
        if alike := places.get((known.kind, known.subject)):
            are_near = []
            for point in known.extent:
                are_near.append(point in alike)
                yield
            if known.subject or enough(are_near):
                found.add(index)
    return found
