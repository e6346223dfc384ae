"""Standard output and standard error. Neither may end the command by being closed."""

import errno
import io
import os
import shutil
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from ..errors import InputError


def prepare_streams() -> None:
    """Makes both streams UTF-8, since a pipe on Windows would take the code page. A closed one discards its text."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGPIPE) != signal.SIG_IGN:
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # Python does this for itself, but Blender does not.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:  # Else the next file opened would become the stream.
        pass
    os.close(descriptor)
    for name, descriptor in (("stdout", 1), ("stderr", 2)):
        if (stream := getattr(sys, name)) is None:
            stream = open(descriptor, "w", closefd=False)  # noqa: SIM115
            setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def print_result(text: str, end: str = "\n") -> None:
    """A reader that stops early, as `head` does, is no fault. A full disk is."""
    try:
        _write(sys.stdout, text + end)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
            raise InputError(f"cannot write to standard output: {error.strerror}") from None


def print_message(text: str, end: str = "\n") -> None:
    with suppress(OSError):  # There is nowhere left to report it.
        _write(sys.stderr, text + end)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print_message(f"footfall: warning: {warning}")


def complain(error: InputError) -> None:
    print_message("footfall: " + " ".join(str(error).splitlines()))


def show_progress(text: str) -> None:
    """Overwrites one line of a terminal. A log gets nothing."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print_message(f"\r{printable(text)[:width]:{width}}", end="\r")


def printable(text: str) -> str:
    """Escapes control characters, so that an object's name cannot move the cursor or start a line."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def discard(descriptor: int) -> None:
    """Points a file descriptor at the null device."""
    with open(os.devnull, "w") as sink:
        os.dup2(sink.fileno(), descriptor)


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        discard(stream.fileno())  # What is still buffered would fail again at every flush.
        raise
