"""Audits in this process. The background process is one of these behind a mailbox."""

from collections.abc import Generator
from time import monotonic

from ..audit.fingerprint import registered_abilities
from ..audit.task import Progress, Request, Result, Task
from ..formats.audit_cache import CacheFiles
from .store import Store

_SECONDS_BETWEEN_SAVES = 3.0
_SAVING_SHARE = 0.03  # The most of its time that an audit spends on them.
_MOST_RECENT, _MOST_RECENT_PLACES = 16, 2_500_000

Event = Progress | Result | float | None  # A number is seconds to wait. At None the caller may pause.


class LocalWorker:
    def __init__(self) -> None:
        self._caches = CacheFiles(None, "")
        self._task: Task | None = None
        self._recent: list[Result] = []  # Newest first.

    def audit(self, request: Request, store: Store) -> Generator[Event, None, None]:
        """To close the generator is to drop the audit. What it has learned is kept."""
        if self._caches.place != store:
            self._caches = CacheFiles(*store)
        if request.may_recall and (result := self._recall(request)):
            self._task = None
            yield result
            store.keep(result)
            return
        self._task = Task(request, self._caches.load(request.players))
        due = monotonic() + _SECONDS_BETWEEN_SAVES
        for event in self._task.steps():
            yield event
            is_end = isinstance(event, Result) and event.is_final
            if is_end or monotonic() > due:
                started = monotonic()
                self._caches.save()
                due = monotonic() + max(_SECONDS_BETWEEN_SAVES, (monotonic() - started) / _SAVING_SHARE)
            if isinstance(event, Result) and is_end and not request.is_behind(event):
                store.keep(event)
                self._remember(event)

    def stop(self) -> None:
        if self._task:
            self._task.stop()

    def _recall(self, request: Request) -> Result | None:
        asked = request.fingerprint, request.rival
        return next((each for each in self._recent if (each.fingerprint, each.rival) == asked), None)

    def _remember(self, result: Result) -> None:
        if not (result.is_cut_short or registered_abilities()):
            self._recent = [result, *self._recent][:_MOST_RECENT]
            while sum(len(each.report.reached) for each in self._recent) > _MOST_RECENT_PLACES:
                self._recent.pop()
