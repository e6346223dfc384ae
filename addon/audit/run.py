"""One audit from start to end, in slices short enough to run between two redraws."""

from ..vectors import point_text
from .checks import KINDS
from .checks.check import CandidateFinding, FindingKind
from .explore.exploration import Exploration
from .explore.search import Work
from .input import AuditInput
from .proof import prove
from .report import Finding, GoalResult, Report
from .spots import reached_spots

_HIGH_SPAWN = 50.0


class Audit:
    """Iterate over `steps` to the end, and `report` is there."""

    def __init__(self, audit_input: AuditInput) -> None:
        self.audit_input = audit_input
        self.exploration = Exploration(audit_input)
        self.report: Report | None = None
        self.stage = self.exploration.stage
        self.progress = 0.0  # An estimate from 0 to 1 that never goes back.

    @property
    def places(self) -> int:
        return len(self.exploration.graph.places)

    def run(self) -> Report:
        for _ in self.steps():
            pass
        assert self.report
        return self.report

    def steps(self) -> Work:
        found = self.exploration
        for _ in found.steps():
            self.stage, self.progress = found.stage, 0.8 * min(found.progress, 1.0)
            yield
        self.stage, self.progress = "Measuring", 0.85
        report = Report(found.input.spawn, found.complete, found.bot.ticks, reached_spots(found), found.walker.walls)
        if not found.complete:
            report.warnings.append("The budget ran out before the search ended. A larger budget explores further")
        if (drop := found.input.spawn[2] - found.graph.position(0)[2]) > _HIGH_SPAWN:
            report.warnings.append(f"The spawn is {drop:,.0f} m above the ground, so every route begins with a fall")
        for name in found.bot.moveset.unusable:
            _leave_unchecked(report, f'The ability "{name}" declares no manoeuvres, so the audit could not use it')
        candidates: list[tuple[FindingKind, CandidateFinding]] = []
        for kind in KINDS.values():
            own = []
            for candidate in kind.detect(found):
                own += [candidate] if candidate else []
                yield
            own.sort(key=lambda each: (each.node.jumps, each.node.ticks, each.position))
            candidates += [(kind, each) for each in own]

        self.stage = "Replaying routes"
        for number, (kind, candidate) in enumerate(candidates):
            self.progress = 0.9 + 0.1 * number / len(candidates)
            yield from self._add_finding(report, kind, candidate)
        for goal in found.input.goals:
            node = found.goals.reached.get(goal.name)
            proof = (yield from prove(found, node)) if node else None
            if node and not proof:
                _note_failed_replay(report, f"goal {goal.name}")
            report.goals.append(GoalResult(goal, proof[0] if proof else None))
        report.warnings += [*found.input.missing, *found.input.warnings]
        report.level_is_whole = not found.input.missing
        self.report, self.progress = report, 1.0

    def _add_finding(self, report: Report, kind: FindingKind, candidate: CandidateFinding) -> Work:
        node = candidate.node
        proof = yield from prove(self.exploration, node)
        if proof is None:
            _note_failed_replay(report, f"{kind.title.lower()} at {point_text(candidate.position)}")
            return
        approach = candidate.approach or (node.state.position, node.commands[-1].heading if node.commands else 0.0)
        report.findings.append(Finding(
            kind.name, candidate.position, candidate.object, candidate.message, proof[0], candidate.extent, approach,
            candidate.measured, candidate.limit, candidate.goal, proof[1], candidate.intended, candidate.further_jumps,
        ))  # fmt: skip


def _note_failed_replay(report: Report, what: str) -> None:
    _leave_unchecked(report, f"The route to the {what} did not replay, so it is left out. This is a fault in Footfall")


def _leave_unchecked(report: Report, why: str) -> None:
    report.complete = False
    report.warnings.append(why)
