"""Messages in one direction between two processes, as files. Unlike a pipe, this never blocks on any system."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Message(NamedTuple):
    request: int  # The number of the request that it is about.
    kind: str
    path: Path  # The reader removes it.


class Mailbox:
    def __init__(self, folder: Path) -> None:
        self._folder, self._sent = folder, 0

    @contextmanager
    def sending(self, request: int, kind: str) -> Iterator[Path]:
        """Gives a path to write to. The message is delivered if the block ends well."""
        draft = self._folder / f"draft-{os.urandom(4).hex()}"
        try:
            yield draft
            self._sent += 1
            draft.rename(self._folder / f"{self._sent:09}.{request}.{kind}")
        finally:
            draft.unlink(missing_ok=True)

    def send(self, request: int, kind: str, text: str = "") -> None:
        with self.sending(request, kind) as path:
            path.write_text(text, "utf-8", "replace")

    def waiting(self) -> list[Message]:
        """Oldest first."""
        names = sorted(name for name in os.listdir(self._folder) if name[0].isdigit())
        return [Message(int(name.split(".")[1]), name.split(".")[2], self._folder / name) for name in names]
