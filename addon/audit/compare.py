"""What only one of two players reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..settings import Settings
from ..vectors import Vec3
from .cache import AuditCache
from .input import AuditInput
from .lazy import new_audit
from .nearness import CELL, Nearby, area_of, middle_of
from .report import Report, Spots

if TYPE_CHECKING:
    from .run import Audit

_LEAST_CELLS = 3  # Fewer are the chance of where a jump landed.


class Region(NamedTuple):
    position: Vec3
    area: float
    spots: Spots


class Side(NamedTuple):
    name: str
    complete: bool
    goals: list[str]  # That only this player reaches.
    regions: list[Region]  # The same, largest first.
    is_known: bool = True  # Not if the other's audit is partial: what that has not reached, it may yet reach.

    @property
    def area(self) -> float:
        return sum(region.area for region in self.regions)

    @property
    def summary(self) -> str:
        """Such as "12 m², Exit"."""
        if not self.is_known:
            return "not known, since the other player's audit is partial"
        return ", ".join([f"{'' if self.complete else 'at least '}{self.area:,.0f} m²", *self.goals])


Comparison = tuple[Side, Side]


class Job:
    """An audit, and if there is a rival, the same audit with the rival's settings and the difference."""

    def __init__(
        self,
        audit_input: AuditInput,
        name: str = "",
        rival: tuple[str, Settings] | None = None,
        caches: Sequence[AuditCache | None] = (None, None),
    ) -> None:
        """`caches` has one for each player."""
        self.audit_input = audit_input
        self.comparison: Comparison | None = None
        self._names = (name, rival[0] if rival and rival[0] != name else f"{name} (other)")
        self._rival = (replace(audit_input, settings=rival[1]), caches[1]) if rival else None
        if self._rival:
            new_audit(self._rival[0])  # Refuses bad input now. The real one's time budget must not start yet.
        self.audits: list[Audit] = [new_audit(audit_input, caches[0])]  # Those that have begun.
        self.players = 2 if rival else 1
        self._is_stopped = False

    @property
    def current(self) -> "Audit":
        return self.audits[-1]

    @property
    def progress(self) -> float:
        return sum(audit.progress for audit in self.audits) / self.players

    @property
    def report(self) -> Report:
        assert self.audits[0].report, "the steps have not been run to their end"
        return self.audits[0].report

    def stop(self) -> None:
        self._is_stopped = True
        self.current.stop()

    def steps(self) -> Iterator[None]:
        yield from self.current.steps()
        if not self._rival:
            return
        self.audits.append(new_audit(*self._rival))
        if self._is_stopped:
            self.current.stop()
        yield from self.current.steps()
        other = self.current.report
        assert other
        # A thinner player gets that much closer to every wall, which is no news.
        radii = [audit.audit_input.settings.capsule_radius for audit in self.audits]
        reach = 1.2 * CELL + abs(radii[0] - radii[1]) * 1.5
        own = _side(self._names[0], self.report, other, reach)
        yield
        self.comparison = own, _side(self._names[1], other, self.report, reach)


def _side(name: str, own: Report, other: Report, reach: float) -> Side:
    if not other.complete:
        return Side(name, own.complete, [], [], is_known=False)
    shared, spots = Nearby(other.reached.positions.tolist(), reach, CELL), own.reached
    positions = [(x, y, z) for x, y, z in spots.positions.tolist()]
    alone = [index for index, position in enumerate(positions) if position not in shared]
    regions = []
    for cluster in Nearby([positions[index] for index in alone], 2 * CELL, 2 * CELL).clusters():
        kept = [alone[index] for index in cluster]
        points = [positions[index] for index in kept]
        if (area := area_of(points)) >= _LEAST_CELLS * CELL**2:
            within = Spots(spots.positions[kept], spots.slopes[kept], spots.access[kept], spots.lips[kept])
            regions.append(Region(points[middle_of(points)], area, within))
    goals = [
        mine.goal.name for mine, theirs in zip(own.goals, other.goals, strict=True) if mine.route and not theirs.route
    ]
    return Side(name, own.complete, goals, sorted(regions, key=lambda region: -region.area))
