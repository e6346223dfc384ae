"""Audits each level in a child process. Children are polled, since Blender allows no background threads."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

import bpy

from .audit_request import Request
from .console import show_progress

_POLL_SECONDS = 0.05


def audit_in_processes(arguments: Sequence[str], request: Request) -> int:
    """Prints the results in the order of the levels, and returns the worst exit status."""
    levels, worst, printed = request.levels, 0, 0
    children: list[subprocess.Popen[bytes]] = []
    logs: list[tuple[IO[bytes], IO[bytes]]] = []
    with ExitStack() as cleanup:
        while printed < len(levels):
            running = sum(child.poll() is None for child in children)
            if running < request.jobs and len(children) < len(levels):
                err, out = cleanup.enter_context(TemporaryFile()), cleanup.enter_context(TemporaryFile())
                command = [*_program(), "audit", f"--job={len(children)}", *arguments[1:]]
                children.append(subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err))
                logs.append((err, out))
                cleanup.callback(children[-1].wait)
                cleanup.callback(children[-1].kill)
            elif (status := children[printed].poll()) is not None:
                show_progress("")
                for log, stream in zip(logs[printed], (sys.stderr, sys.stdout), strict=True):
                    with log:
                        log.seek(0)
                        print(log.read().decode(stream.encoding, "replace"), end="", file=stream, flush=True)
                if status not in (0, 1, 2):
                    print(f"footfall: {levels[printed].level}: its process ended with status {status}", file=sys.stderr)
                worst, printed = max(worst, status if status in (0, 1, 2) else 70), printed + 1
            else:
                show_progress(f"{len(children) - running} of {len(levels)} levels audited")
                time.sleep(_POLL_SECONDS)
    return worst


def _program() -> list[str]:
    if bpy.app.binary_path:  # Empty in the bpy module.
        return [bpy.app.binary_path, "--command", "footfall"]
    # Without -P, a folder named footfall in the working directory would shadow the package.
    return [sys.executable, "-P", "-c", f"from {__package__} import main; main()"]
