"""Messages in one direction between two processes, as files. Unlike a pipe, this never blocks on any system."""

import os
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..formats.sharing import retrying


class Message(NamedTuple):
    request: int  # The number of the request that it is about.
    kind: str
    path: Path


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
            retrying(draft.rename, self._folder / f"{self._sent:09}.{request}.{kind}")
        finally:
            draft.unlink(missing_ok=True)

    def send(self, request: int, kind: str, text: str = "") -> None:
        with self.sending(request, kind) as path:
            path.write_text(text, "utf-8", "replace")

    def receive(self) -> Generator[Message, None, None]:
        """Each is removed when the reader is done with it, or gives up."""
        for message in self.waiting():
            retrying(message.path.open, "rb").close()  # The sender's rename may not have let go of it yet.
            try:
                yield message
            finally:
                with suppress(FileNotFoundError):
                    retrying(message.path.unlink)

    def waiting(self) -> list[Message]:
        """Oldest first."""
        names = sorted(name for name in os.listdir(self._folder) if name[0].isdigit())
        return [Message(int(name.split(".")[1]), name.split(".")[2], self._folder / name) for name in names]
