"""Starts Godot on an exported level, and notices if it fails."""

import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import bpy
from bpy.app import timers
from bpy.types import Scene

from ..errors import InputError
from .accessors import preferences
from .gpu.space import redraw_viewports
from .level_export import LevelExport
from .runtime import runtime

_NAMES = ("godot", "godot4", "Godot", "org.godotengine.Godot")
_ADVICE = "Install Godot 4.4 or later from godotengine.org, and choose it in Footfall's preferences or put it on PATH"
_POLL = 0.5  # Seconds.


@dataclass
class GodotState:
    # Where each scene was last exported for Godot, by its session_uid. It is not kept in the .blend, because a
    # stranger's file could then name a project whose scripts Play in Godot would run.
    folders: dict[int, Path] = field(default_factory=dict)
    game: subprocess.Popen[bytes] | None = None
    problem: str = ""


def find_godot() -> str:
    if chosen := getattr(preferences(), "godot_path", ""):
        path = Path(bpy.path.abspath(chosen)).expanduser()
        program = shutil.which(path / "Contents" / "MacOS" / "Godot" if path.suffix == ".app" else path)
        if not program:
            raise InputError(f"{path} is not a program. Choose Godot in Footfall's preferences, or clear that field")
        return str(program)
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    raise InputError(f"Godot was not found. {_ADVICE}")


def play_folder(scene: Scene) -> Path:
    return runtime[GodotState].folders.get(scene.session_uid) or Path(bpy.app.tempdir, "footfall-godot")


def start_godot(program: str, export: LevelExport) -> None:
    """Takes the place of the game that it started before."""
    state = runtime[GodotState]
    if state.game and state.game.poll() is None:
        state.game.terminate()
    try:
        with _log().open("wb") as log:
            state.game = subprocess.Popen(
                [program, "--path", str(export.project), export.scene], cwd=export.project,
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True,
            )  # fmt: skip
    except OSError as error:
        raise InputError(f"{program} could not be started: {error.strerror}. {_ADVICE}") from None
    state.problem = ""
    if not timers.is_registered(_watch):
        timers.register(_watch, first_interval=_POLL)


def stop_watching() -> None:
    if timers.is_registered(_watch):
        timers.unregister(_watch)


def _log() -> Path:
    return Path(bpy.app.tempdir, "footfall-godot.log")


def _watch() -> float | None:
    state = runtime[GodotState]
    if state.game and (status := state.game.poll()) is None:
        return _POLL
    if state.game and status:
        state.problem = f"Godot ended with status {status}. It must be 4.4 or later. Its output is in {_log()}"
        redraw_viewports()
    state.game = None
    return None
