"""The background process: it answers requests until Blender ends."""

import gc
import json
import os
import shutil
import time
import traceback
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from ..audit.batch import batch_work
from ..audit.task import Progress, Result
from ..errors import InputError
from ..formats.audit_result import write_result
from .lifeline import parent_has_ended
from .local import Event, LocalWorker
from .mailbox import Mailbox
from .plugins import plugins_fault, run_plugin
from .requests import RequestReader

_POLL_SECONDS = 0.025


def serve(folder: Path) -> NoReturn:
    try:
        import_module("bpy")  # For mathutils. Under plain Python this takes a second, which is best spent now.
        for path, source in json.loads((folder / "plugins.json").read_text()):
            run_plugin(path, source)
        server = _Server(folder)
        with batch_work():
            while not parent_has_ended():
                server.read_messages()
                server.work()
        shutil.rmtree(folder, ignore_errors=True)
    except BaseException:
        traceback.print_exc()
        os._exit(70)
    os._exit(0)  # The bpy module can hang in the interpreter's shutdown.


class _Server:
    def __init__(self, folder: Path) -> None:
        self._inbox, self._outbox = Mailbox(folder / "requests"), Mailbox(folder / "answers")
        self._worker, self._reader = LocalWorker(), RequestReader()
        self._number = 0
        self._events: Iterator[Event] | None = None
        self._outbox.send(0, "ready")

    def read_messages(self) -> None:
        for number, kind, path in self._inbox.receive():
            if kind == "audit":
                if self._events:
                    self._end()
                self._number, self._events = number, self._worker.audit(*self._reader.read(path))
                self._step()  # So that there is a task for a stop that is already waiting.
            elif kind == "stop":
                self._worker.stop()
            else:
                self._end()

    def work(self) -> None:
        if not self._events:
            time.sleep(_POLL_SECONDS)
        deadline = time.monotonic() + _POLL_SECONDS
        while self._events and time.monotonic() < deadline:
            self._step()

    def _step(self) -> None:
        try:
            self._answer(next(self._events or iter(())))
        except StopIteration:
            self._outbox.send(self._number, "done")
            self._end()
        except InputError as error:
            self._events = None
            self._outbox.send(self._number, "refused", str(error))
        except Exception as error:
            if not (fault := plugins_fault(error)):
                raise
            self._events = None
            self._outbox.send(self._number, "refused", fault)

    def _end(self) -> None:
        """Earlier audits' arrays are held by cycles, which batch work seldom looks for."""
        self._events = None
        gc.collect()

    def _answer(self, event: Event) -> None:
        """While Blender is too busy to read, nothing piles up for it but the final result."""
        if isinstance(event, Progress) and len(self._outbox.waiting()) < 3:
            self._outbox.send(self._number, "progress", json.dumps(event))
        elif isinstance(event, Result) and (
            event.is_final or not any(each.kind == "result" for each in self._outbox.waiting())
        ):
            with self._outbox.sending(self._number, "result") as path:
                write_result(path, event)
