"""What only one of two players reaches."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..settings import Settings
from ..vectors import Vec3
from .input import AuditInput
from .nearness import CELL, Nearby, area_of, middle_of
from .report import Report, Spot
from .run import Audit

_LEAST_CELLS = 3  # Fewer are the chance of where a jump landed.


class Region(NamedTuple):
    position: Vec3
    area: float
    spots: list[Spot]


class Side(NamedTuple):
    name: str
    complete: bool
    goals: list[str]  # That only this player reaches.
    regions: list[Region]  # The same, largest first.

    @property
    def area(self) -> float:
        return sum(region.area for region in self.regions)


class Job:
    """An audit, and if there is a rival, the same audit with the rival's settings and the difference."""

    def __init__(self, audit_input: AuditInput, name: str = "", rival: tuple[str, Settings] | None = None) -> None:
        self.audit_input = audit_input
        self.comparison: tuple[Side, Side] | None = None
        self._names = (name, rival[0] if rival and rival[0] != name else f"{name} (other)")
        self._audits = [Audit(audit_input), *([Audit(replace(audit_input, settings=rival[1]))] if rival else [])]
        self.current = self._audits[0]

    @property
    def progress(self) -> float:
        return sum(audit.progress for audit in self._audits) / len(self._audits)

    @property
    def report(self) -> Report:
        assert self._audits[0].report, "the steps have not been run to their end"
        return self._audits[0].report

    def steps(self) -> Iterator[None]:
        for audit in self._audits:
            self.current = audit
            yield from audit.steps()
        if len(self._audits) == 2 and (other := self._audits[1].report):
            # A thinner player gets that much closer to every wall, which is no news.
            radii = [audit.audit_input.settings.capsule_radius for audit in self._audits]
            reach = 1.2 * CELL + abs(radii[0] - radii[1]) * 1.5
            own = _side(self._names[0], self.report, other, reach)
            yield
            self.comparison = own, _side(self._names[1], other, self.report, reach)


def _side(name: str, own: Report, other: Report, reach: float) -> Side:
    shared = Nearby([spot.position for spot in other.reached], reach, CELL)
    spots = [spot for spot in own.reached if spot.position not in shared]
    regions = []
    for cluster in Nearby([spot.position for spot in spots], 2 * CELL, 2 * CELL).clusters():
        points = [spots[index].position for index in cluster]
        if area_of(points) >= _LEAST_CELLS * CELL**2:
            regions.append(Region(points[middle_of(points)], area_of(points), [spots[index] for index in cluster]))
    goals = [
        mine.goal.name for mine, theirs in zip(own.goals, other.goals, strict=True) if mine.route and not theirs.route
    ]
    return Side(name, own.complete, goals, sorted(regions, key=lambda region: -region.area))
