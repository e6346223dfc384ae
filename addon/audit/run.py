"""One audit from start to end, in slices short enough to run between two redraws."""

from collections import deque
from collections.abc import Generator

from ..motion.route import Route
from ..vectors import Vec3, point_text
from .cache import AuditCache, cache_key
from .checks import KINDS
from .checks.check import CandidateFinding, FindingKind
from .checks.fall import FALL, falls
from .explore.exploration import Exploration
from .explore.graph import Work
from .explore.rollout import Rollout
from .explore.routes import Routes
from .explore.search import Doubts, Search
from .explore.search_node import SearchNode
from .explore.targets import Target
from .input import AuditInput, Goal
from .movers import is_moving, mover_warnings
from .nearness import CELL
from .proof import Prover
from .report import Finding, GoalResult, GoalTime, Report
from .spots import reached_spots, spots_so_far, walls

_MOST_SEARCHES = 12
_HIGH_SPAWN = 50.0


class Audit:
    """Iterate over `steps` to the end, and `report` is there."""

    def __init__(self, audit_input: AuditInput, cache: AuditCache | None = None) -> None:
        """With the cache of an earlier audit, only what has changed since is worked out again."""
        self.audit_input, self.cache = audit_input, cache or AuditCache(keeps_tiles=False)
        self.cache.begin(cache_key(audit_input))
        self.exploration = Exploration(audit_input, self.cache)
        self.report: Report | None = None
        self.stage = self.exploration.stage
        self._progress = 0.0
        self._interim: tuple[Search, Routes, Prover] | None = None

    @property
    def progress(self) -> float:
        """An estimate from 0 to 1 that never goes back."""
        self._progress = max(self._progress, 0.8 * self.exploration.progress)
        return self._progress

    @property
    def places(self) -> int:
        """An estimate."""
        return round(self.exploration.graph.area / CELL**2)

    def stop(self) -> None:
        """Ends the search as if its budget were spent. The remaining steps make a partial report."""
        self.exploration.is_stopped = True

    def interim(self) -> Report:
        """The places and falls so far. It may be asked for between two steps, and does not change the result."""
        found, ticks = self.exploration, self.exploration.bot.ticks
        report = Report(found.input.spawn, False, found.ticks, spots_so_far(found), [])
        if self._interim is None or self._interim[0] is not found.search:
            self._interim = found.search, found.new_routes(Doubts())[0], Prover(found)
        _, routes, prover = self._interim
        routes = found.new_routes(Doubts())[0] if found.graph.locked or len(found.graph.roots) > 1 else routes
        for candidate in sorted(filter(None, falls(found, routes)), key=_ease):
            deque(_add_finding(report, prover, FALL, candidate), maxlen=0)
        found.bot.ticks = ticks
        return report

    def run(self) -> Report:
        for _ in self.steps():
            pass
        assert self.report
        return self.report

    def steps(self) -> Work:
        found = self.exploration
        for _ in range(_MOST_SEARCHES):
            doubts = len(found.doubts)
            for _ in found.steps():
                self.stage = found.stage
                yield
            ticks = found.ticks
            self.stage, self._progress = "Finding routes", max(self._progress, 0.85)
            candidates = yield from _detect(found)
            goal_ends = yield from _goal_routes(found)
            # A route has shown that the search trusted a move that cannot be made, so it is run again without.
            if len(found.doubts) == doubts or found.spent >= 1:
                break
        spots = yield from reached_spots(found)
        report = Report(found.input.spawn, found.complete, ticks, spots, walls(found))
        if found.spent >= 1 and not found.complete:
            why = "The audit was stopped" if found.is_stopped else "The budget ran out"
            more = "" if found.is_stopped else ". A larger budget explores further"
            report.warnings.append(f"{why} before the search ended{more}")
        elif not found.complete:
            report.warnings.append("Ground far below the level was too large to explore")
        if (drop := found.input.spawn[2] - found.start.state.position[2]) > _HIGH_SPAWN:
            report.warnings.append(f"The spawn is {drop:,.0f} m above the ground, so every route begins with a fall")
        if len(found.doubts) > doubts:
            _leave_unchecked(
                report, "No route was found to some of what the search reached, so findings may be missing"
            )
        for name in found.field.geometry.volumes.unknown:
            _leave_unchecked(report, f'The audit does not know what the volumes of the kind "{name}" do')
        for name in found.bot.moveset.unusable:
            _leave_unchecked(report, f'The ability "{name}" declares no manoeuvres, so the audit could not use it')

        self.stage, prover = "Checking routes", Prover(found)
        for number, (kind, candidate) in enumerate(candidates):
            self._progress = 0.9 + 0.1 * number / len(candidates)
            yield from _add_finding(report, prover, kind, candidate)
        yield from _add_goals(report, prover, found, goal_ends)
        report.warnings += [*mover_warnings(found.input), *found.input.missing, *found.input.warnings]
        report.level_is_whole = not found.input.missing
        if report.complete:
            self.cache.drop_unused()
        self.report, self._progress = report, 1.0


def _goal_routes(found: Exploration) -> Generator[None, None, dict[tuple[int, Goal], SearchNode | None]]:
    """By spawn and goal, wherever there should be one. An audit that was cut short times only the first spawn."""
    ends = {}
    for spawn in range(len(found.graph.roots) if found.complete else 1):
        for target in found.targets:
            if (goal := target.goal) and (plans := found.journeys.plans_to(spawn, target)):
                plans = found.journeys.plans_to(spawn, target, frozenset(goal.needs)) + plans
                routes = (found.journeys.touch(spawn, plan, target) for plan in dict.fromkeys(plans))
                ends[spawn, goal] = next(filter(None, routes), None) or (None if spawn else _easiest(found, target))
                yield
    return ends


def _easiest(found: Exploration, target: Target) -> SearchNode | None:
    """By the search's own tree. If that fails too, the search learns which move it should not have trusted."""
    for touch in found.goals.touches[target]:
        at = found.routes.to(touch.start)
        if at and (end := found.goals.go_to(Rollout(found.bot, at), target, touch.move)):
            return end
        if at:
            found.goals.doubt(target, touch)
    return None


def _add_goals(
    report: Report, prover: Prover, found: Exploration, ends: dict[tuple[int, Goal], SearchNode | None]
) -> Work:
    report.spawns, routes = found.input.spawns, dict[Goal, Route]()
    for (spawn, goal), node in ends.items():
        if proof := (yield from prover.prove(node)) if node else None:
            seconds, metres = proof.route.ticks * found.bot.motor.dt, proof.metres
            report.times.append(
                GoalTime(report.spawns[spawn].name, goal.name, seconds, metres, proof.route, proof.path)
            )
            routes.setdefault(goal, proof.route)
        else:
            _note_failed_replay(report, f"goal {goal.name}")
    report.goals = [GoalResult(goal, routes.get(goal)) for goal in found.input.goals]


def _add_finding(report: Report, prover: Prover, kind: FindingKind, candidate: CandidateFinding) -> Work:
    node = candidate.node
    proof = yield from prover.prove(node)
    if proof is None:
        _note_failed_replay(report, f"{kind.title.lower()} at {point_text(candidate.position)}")
        return
    approach = candidate.approach or (node.state.position, node.commands[-1].heading if node.commands else 0.0)
    report.findings.append(Finding(
        kind.name, candidate.position, candidate.object, candidate.message, proof[0], candidate.extent, approach,
        candidate.measured, candidate.limit, candidate.goal, proof[1], candidate.intended, candidate.further_jumps,
    ))  # fmt: skip


def _detect(found: Exploration) -> Generator[None, None, list[tuple[FindingKind, CandidateFinding]]]:
    candidates = []
    for kind in KINDS.values():
        own = []
        for candidate in kind.detect(found):
            if candidate and not (kind.severity == "note" and is_moving(found.input, candidate.object)):
                own.append(candidate)
            yield
        own.sort(key=_ease)
        candidates += [(kind, each) for each in own]
    return candidates


def _ease(candidate: CandidateFinding) -> tuple[int, int, Vec3]:
    return candidate.node.jumps, candidate.node.ticks, candidate.position


def _note_failed_replay(report: Report, what: str) -> None:
    _leave_unchecked(report, f"The route to the {what} did not replay, so it is left out. This is a fault in Footfall")


def _leave_unchecked(report: Report, why: str) -> None:
    report.complete = False
    report.warnings.append(why)
