"""Printing to standard output and standard error."""

import shutil
import sys
from collections.abc import Iterable

from ..errors import InputError


def print_utf8(text: str) -> None:
    """Ignores the console's code page."""
    sys.stdout.buffer.write(text.encode(errors="replace"))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"footfall: warning: {warning}", file=sys.stderr)


def complain(error: InputError) -> None:
    print("footfall:", " ".join(str(error).splitlines()), file=sys.stderr)


def show_progress(text: str) -> None:
    """Overwrites one line of a terminal. A log gets nothing."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{printable(text)[:width]:{width}}\r", end="", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Escapes control characters, so that an object's name cannot move the cursor or start a line."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
