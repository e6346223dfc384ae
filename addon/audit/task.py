"""An audit that someone is waiting for: it tells how far it is and what it has found, and can be stopped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from ..settings import Settings
from .cache import AuditCache
from .compare import Comparison, Job
from .fingerprint import Fingerprint
from .input import AuditInput
from .report import Report

if TYPE_CHECKING:
    from .run import Audit

_SECONDS_BETWEEN_PROGRESS = 0.25
_SECONDS_BETWEEN_INTERIMS = 0.7
_INTERIM_SHARE = 0.1  # The most of its time that an audit spends on them.
_LEAST_TO_JUDGE_BY = 0.03  # Of the progress.


class Rival(NamedTuple):
    name: str
    changes: dict[str, Any]  # To the scene's settings.


@dataclass(frozen=True)
class Request:
    audit_input: AuditInput
    fingerprint: Fingerprint
    name: str = ""  # Of the player.
    rival: Rival | None = None
    seconds: float = inf  # For each player's search.
    ticks_done: tuple[int, ...] = ()  # Of an earlier result for the same. Catching up with it takes no `seconds`.
    first_interim: float = inf  # Seconds from the start.
    may_recall: bool = False  # Whether the result of a recent audit of the same will do, as after an undo.

    @property
    def players(self) -> list[Settings]:
        own = self.audit_input.settings
        return [own, replace(own, **self.rival.changes)] if self.rival else [own]

    def is_behind(self, result: "Result") -> bool:
        """Whether a result knows less than the earlier one, and so must not take its place."""
        return result.is_cut_short and sum(result.ticks) < sum(self.ticks_done)


class Progress(NamedTuple):
    stage: str
    share: float = 0.0
    places: int = 0
    seconds_left: float | None = None
    is_limit: bool = False  # Whether that is what is left of the budget, and not an estimate.


@dataclass
class Result:
    report: Report
    fingerprint: Fingerprint
    scale: float
    ticks: tuple[int, ...]  # For each player whose audit has begun.
    rival: Rival | None = None
    comparison: Comparison | None = None
    is_cut_short: bool = True  # Whether to go on would explore further.
    is_final: bool = False


class Task:
    def __init__(self, request: Request, caches: Sequence[AuditCache]) -> None:
        self._request, audit_input = request, request.audit_input
        self._job = Job(audit_input, request.name, request.rival and (request.rival.name, request.players[1]), caches)
        self._seconds = [0.0] * self._job.players  # Spent of each player's budget.
        self._elapsed = 0.0  # Pauses count for neither.
        self._is_stopped = False

    def stop(self) -> None:
        self._is_stopped = True
        self._job.stop()

    def steps(self) -> Iterator[Progress | Result | None]:
        """The last is the final result."""
        job, request, last = self._job, self._request, monotonic()
        progress_due, interim_due, done = 0.0, request.first_interim, (*request.ticks_done, 0, 0)
        for _ in job.steps():
            player, took = len(job.audits) - 1, monotonic() - last
            self._elapsed += took
            self._seconds[player] += took * (job.current.exploration.ticks >= done[player])
            if self._seconds[player] >= request.seconds:
                job.current.stop()
            if self._elapsed >= progress_due:
                progress_due = self._elapsed + _SECONDS_BETWEEN_PROGRESS
                yield self._progress()
            elif self._elapsed >= interim_due:
                started, own = monotonic(), job.audits[0]
                yield self._result(own.report or own.interim())
                wait = max(_SECONDS_BETWEEN_INTERIMS, (monotonic() - started) / _INTERIM_SHARE)
                interim_due = inf if own.report else self._elapsed + wait
            else:
                yield None
            last = monotonic()
        is_cut_short = any(map(self._is_cut_short, job.audits, self._seconds))
        if self._seconds[0] >= request.seconds:  # To the audit, that was a stop like any other.
            job.report.warnings = [
                each.replace("The audit was stopped", "The budget ran out") for each in job.report.warnings
            ]
        yield replace(self._result(job.report), comparison=job.comparison, is_cut_short=is_cut_short, is_final=True)

    def _is_cut_short(self, audit: "Audit", seconds: float) -> bool:
        report, request = audit.report, self._request
        if report is None or report.complete:
            return False
        return self._is_stopped or seconds >= request.seconds or report.ticks >= request.audit_input.budget.ticks

    def _result(self, report: Report) -> Result:
        request, ticks = self._request, tuple(audit.exploration.ticks for audit in self._job.audits)
        return Result(report, request.fingerprint, request.audit_input.scale or 1.0, ticks, request.rival)

    def _progress(self) -> Progress:
        job, budget = self._job, self._request.seconds
        allowed = sum(max(0.0, budget - spent) for spent in self._seconds[len(job.audits) - 1 :])
        share = float(job.progress)
        estimate = self._elapsed * (1 - share) / share if share >= _LEAST_TO_JUDGE_BY and self._elapsed > 1 else inf
        left = min(estimate, allowed)
        if self._is_stopped or not 0 < left < inf:
            return Progress(job.current.stage, share, job.current.places)
        share = max(share, 0.8 * self._elapsed / (self._elapsed + allowed))
        return Progress(job.current.stage, share, job.current.places, left, allowed < estimate)
