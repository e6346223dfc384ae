"""A list that only grows, and keeps its older part in a temporary file, so that a long walk's memory stays flat."""

import pickle
import tempfile
import weakref
from typing import IO, Generic, TypeVar

T = TypeVar("T")

MAX_IN_MEMORY = 2000


class Spool(Generic[T]):
    def __init__(self, recent: list[T]) -> None:
        """The owner appends to `recent`, and may change its last item."""
        self.recent = recent
        self._file: IO[bytes] | None = None
        self._ends: list[int] = [0]  # Of each batch in the file.

    def trim(self) -> None:
        if len(self.recent) % MAX_IN_MEMORY or not self.recent:
            return
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115  Closed when the spool is freed.
                weakref.finalize(self, self._file.close)
            batch = pickle.dumps(self.recent[:-1])
            self._file.seek(self._ends[-1])
            if self._file.write(batch) == len(batch):
                self._ends.append(self._ends[-1] + len(batch))
                del self.recent[:-1]
        except OSError:
            pass  # With no room on disk it stays in memory.

    def everything(self) -> list[T]:
        items: list[T] = []
        if self._file:
            for start in self._ends[:-1]:
                self._file.seek(start)
                items += pickle.load(self._file)
        return items + self.recent
