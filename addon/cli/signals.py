"""Lets the command clean up after SIGTERM and Ctrl+C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_Handler = Callable[[int, object], object]


@contextmanager
def exiting_on_sigterm() -> Iterator[None]:
    """Python handles signals only between its own instructions, so this is not for long calls into Blender."""
    with _handling([signal.SIGTERM], lambda *_: sys.exit(143)):
        yield


@contextmanager
def signals_deferred() -> Iterator[None]:
    """A handler's exception can come after any instruction, even between starting a process and recording it."""
    caught: list[int] = []
    raising = [each for each in (signal.SIGINT, signal.SIGTERM) if callable(signal.getsignal(each))]
    with _handling(raising, lambda number, _: caught.append(number)):
        yield
    if caught:
        signal.raise_signal(caught[0])


@contextmanager
def _handling(numbers: list[signal.Signals], handler: _Handler) -> Iterator[None]:
    with ExitStack() as restore:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            restore.callback(signal.signal, number, signal.signal(number, handler))
        yield
