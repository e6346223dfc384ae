"""Keeps one background process ready while the audit is in use, and says when it cannot be used."""

import time

import bpy

from ...audit.fingerprint import Digests, registered_abilities
from ...worker.background import BackgroundWorker
from ...worker.local import LocalWorker
from ...worker.plugins import loaded_plugins
from ..registration import registration
from ..runtime import runtime
from .results import Audits
from .timing import start_timer

_IDLE_SECONDS = 600.0
_CHECK_SECONDS = 30.0


class Workers:
    def __init__(self) -> None:
        self.local = LocalWorker()
        self.background: BackgroundWorker | None = None
        self.cannot_start = ""  # Why not.
        self.wanted_at = 0.0


def choose_worker() -> BackgroundWorker | LocalWorker:
    workers = runtime[Workers]
    workers.wanted_at = time.monotonic()
    if why_not_in_background():
        return workers.local
    if workers.background and not (workers.background.is_alive and workers.background.plugins == loaded_plugins()):
        close_worker()
    if workers.background is None:
        try:
            workers.background = BackgroundWorker(bpy.app.binary_path, runtime[Digests])
        except OSError as error:
            workers.cannot_start = error.strerror or str(error)
            return workers.local
        start_timer(_close_if_idle, _CHECK_SECONDS, persistent=True)
    return workers.background


def why_not_in_background() -> str:
    in_files = [each.name for plugin in loaded_plugins() for each in plugin.abilities]
    if names := [name for name in registered_abilities() if name not in in_files]:
        return f'the ability "{names[0]}" exists only there'
    reason = runtime[Workers].cannot_start
    return reason and f"a background process did not start ({reason})"


def warm_up() -> None:
    """For a panel to call, so that the process is there by the time its button is pressed."""
    workers = runtime[Workers]
    workers.wanted_at = time.monotonic()
    if workers.background is None and not why_not_in_background():
        start_timer(_start, 0.5)


def close_worker() -> None:
    workers = runtime[Workers]
    if workers.background:
        workers.background.close()
        workers.background = None


def _start() -> None:
    choose_worker()


def _close_if_idle() -> float | None:
    if runtime[Audits].running:
        runtime[Workers].wanted_at = time.monotonic()
    if time.monotonic() - runtime[Workers].wanted_at < _IDLE_SECONDS:
        return _CHECK_SECONDS
    close_worker()
    return None


register, unregister = registration(timers=(_start, _close_if_idle), cleanup=close_worker)
