"""Audits in a background process, which is kept between audits so that each starts at once."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from ..audit.fingerprint import Digests
from ..audit.task import Progress, Request
from ..errors import InputError
from ..formats.audit_result import read_result
from .local import Event
from .mailbox import Mailbox
from .plugins import loaded_plugins
from .requests import write_request
from .store import Store

_PACKAGE = __name__.removesuffix(".addon.worker.background")
_POLL_SECONDS = 0.03


class WorkerError(Exception):
    """The process has ended, or cannot be talked to. The message says how."""


class BackgroundWorker:
    def __init__(self, blender: str, digests: Digests) -> None:
        """`blender` is the program, or empty for this Python. Raises OSError if it cannot be started."""
        self.folder = Path(tempfile.mkdtemp(prefix="footfall-audit-"))  # Only this user can read or write it.
        self._digests, self._number, self._is_sent, self._is_stopped = digests, 0, False, False
        self._outbox, self._inbox = Mailbox(self.folder / "requests"), Mailbox(self.folder / "answers")
        self.has_started, self.plugins = False, loaded_plugins()
        program = [sys.executable, "-P"]
        if blender:
            program = [blender, "--background", "--factory-startup", "--threads", "1", "--python"]
        command = [*program, str(Path(__file__).with_name("boot.py")), "--", _PACKAGE, str(self.folder)]
        # Its own temporary files go with the folder, and its crash log does not replace Blender's.
        variables = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.folder)) | {"OPENBLAS_NUM_THREADS": "1"}
        try:
            for name in ("requests", "answers"):
                (self.folder / name).mkdir()
            plugins = [(each.path, each.source) for each in self.plugins]
            (self.folder / "plugins.json").write_text(json.dumps(plugins))
            self._log = tempfile.TemporaryFile()  # noqa: SIM115
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=self._log, stderr=self._log, env=os.environ | variables,
                start_new_session=True, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )  # fmt: skip
        except OSError:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def audit(self, request: Request, store: Store) -> Generator[Event, None, None]:
        """As `LocalWorker.audit`, but no step takes more than a few milliseconds."""
        self._number += 1
        self._is_sent = self._is_stopped = False
        try:
            with self._outbox.sending(self._number, "audit") as path:
                yield from write_request(path, request, store, self._digests)
            self._is_sent = True
            if self._is_stopped:
                self.stop()
            yield from self._answers()
        except OSError as error:
            raise WorkerError(f"its temporary folder cannot be used: {error.strerror}") from None
        finally:
            self._tell("drop")

    def stop(self) -> None:
        self._is_stopped = True
        self._tell("stop")

    def close(self) -> None:
        with self._log, self.process:
            self.process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _tell(self, kind: str) -> None:
        if self._is_sent:
            with suppress(OSError):  # The next look for answers says so.
                self._outbox.send(self._number, kind)

    def _answers(self) -> Generator[Event, None, None]:
        while True:
            status = self.process.poll()  # First, so that its last answers are still read.
            with closing(self._inbox.receive()) as messages:
                for number, kind, path in messages:
                    self.has_started = True
                    if number != self._number:
                        continue
                    if kind == "done":
                        return
                    if kind == "refused":
                        raise InputError(path.read_text("utf-8"))
                    if kind == "progress":
                        yield Progress(*json.loads(path.read_text("utf-8")))
                    elif result := (yield from read_result(path)):
                        yield result
                    else:
                        raise WorkerError("its result cannot be read. If Footfall was updated, restart Blender")
            if status is not None:
                last_line = self.log.strip().rpartition("\n")[2][:200]
                raise WorkerError(last_line if status == 70 else f"it ended with status {status}")
            yield _POLL_SECONDS
