"""Audits each level in a child process. Children are polled, since Blender allows no background threads."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import bpy

from .console import show_progress
from .signals import exiting_on_sigterm, signals_deferred

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 3.0  # For interrupted children to save their caches.


class Child:
    """The audit of one level. Its standard input is the pipe by which it notices that its parent has ended."""

    def __init__(self, command: list[str], stdin: int, cleanup: ExitStack) -> None:
        self.status: int | None = None
        self.out = self.err = ""
        self._logs = cleanup.enter_context(TemporaryFile()), cleanup.enter_context(TemporaryFile())  # noqa: SIM115
        self._process = subprocess.Popen(command, stdin=stdin, stdout=self._logs[0], stderr=self._logs[1])

    def end(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0.0, deadline - time.monotonic()))
        self._process.kill()
        self._process.wait()

    def is_running(self) -> bool:
        with signals_deferred():  # An exception inside `poll` can leave its lock held, and `wait` would never return.
            if self.status is None and self._process.poll() is not None:
                self.status, self.out, self.err = self._process.returncode, *map(_read_and_close, self._logs)
        return self.status is None


@contextmanager
def children(arguments: Sequence[str], levels: Sequence[Path], at_once: int) -> Iterator[Iterator[Child]]:
    """Gives the finished children in the order of the levels. None of them outlives the block."""
    commands = [[*_program(), "audit", f"--job={level}", *arguments[1:]] for level in levels]
    started: list[Child] = []
    with exiting_on_sigterm(), ExitStack() as cleanup:
        read_end, write_end = os.pipe()
        cleanup.callback(os.close, read_end)
        try:
            yield _in_order(commands, at_once, started, partial(Child, stdin=read_end, cleanup=cleanup))
        finally:
            with signals_deferred():
                os.close(write_end)
                deadline = time.monotonic() + _GRACE_SECONDS
                for child in started:
                    child.end(deadline)


def _in_order(
    commands: list[list[str]], at_once: int, started: list[Child], start: Callable[[list[str]], Child]
) -> Iterator[Child]:
    for index in range(len(commands)):
        while True:
            running = sum(child.is_running() for child in started[index:])
            if running < at_once and len(started) < len(commands):
                with signals_deferred():
                    started.append(start(commands[len(started)]))
            elif started[index].is_running():
                show_progress(f"{len(started) - running} of {len(commands)} levels audited")
                time.sleep(_POLL_SECONDS)
            else:
                break
        show_progress("")
        yield started[index]


def _read_and_close(log: IO[bytes]) -> str:
    with log:
        log.seek(0)
        return log.read().decode(errors="replace")


def _program() -> list[str]:
    if bpy.app.binary_path:  # Empty in the bpy module.
        return [bpy.app.binary_path, "--command", "footfall"]
    # Without -P, a folder named footfall in the working directory would shadow the package.
    return [sys.executable, "-P", "-c", f"from {__package__} import main; main()"]
