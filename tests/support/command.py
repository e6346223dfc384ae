"""Runs the footfall command in a process of its own."""

import signal
import subprocess
import sys
from pathlib import Path

PROGRAM = [sys.executable, "-c", "from footfall.addon.cli import main; main()"]


def footfall(*arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def is_searching(pid):
    """An audit catches SIGTERM once it has read its level."""
    caught = Path(f"/proc/{pid}/status").read_text().partition("SigCgt:")[2].split()[0]
    return int(caught, 16) >> (signal.SIGTERM - 1) & 1
