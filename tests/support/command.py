"""Runs the footfall command in a process of its own."""

import subprocess
import sys

PROGRAM = [sys.executable, "-c", "from footfall.addon.cli import main; main()"]


def footfall(*arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
