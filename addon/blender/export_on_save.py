"""Writes a scene's preset for its engine whenever the .blend is saved, so that the game's copy is never stale."""

import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
from bpy.app import handlers, timers
from bpy.types import Scene

from ..errors import InputError
from ..formats.engines.dialects import EXTENSIONS
from ..formats.engines.exporting import Export, plan_export, repeat_export
from .accessors import properties_of
from .gpu.space import redraw_viewports
from .registration import registration
from .runtime import runtime
from .scene_presets import scene_preset


@dataclass
class _State:
    """Both are by the scene's session_uid."""

    problems: dict[int, str] = field(default_factory=dict)  # From the last save.
    loaded_texts: dict[int, str] = field(default_factory=dict)  # What the scene exported when the .blend was saved.


def problem_of(scene: Scene) -> str:
    return runtime[_State].problems.get(scene.session_uid, "")


def repeat_on_save(scene: Scene, path: Path, engine: str) -> None:
    own = properties_of(scene)
    own.export_path, own.export_engine, own.use_export_on_save = _relative(str(path)), engine, True


def clear_problem(scene: Scene) -> None:
    runtime[_State].problems.pop(scene.session_uid, None)


def _relative(path: str) -> str:
    try:
        return bpy.path.relpath(path).replace("\\", "/") if bpy.data.filepath and Path(path).is_absolute() else path
    except ValueError:  # It is on another drive.
        return path


def _exporting_scenes() -> list[Scene]:
    return [scene for scene in bpy.data.scenes if scene.library is None and properties_of(scene).use_export_on_save]


def _export(scene: Scene, taken: set[Path]) -> Export:
    own = properties_of(scene)
    own.export_path = _relative(own.export_path)  # It may have been chosen before the .blend had a folder.
    path = Path(bpy.data.filepath).parent / own.export_path.removeprefix("//").replace("\\", "/")
    if path.suffix.lower() not in EXTENSIONS:
        raise InputError(f"Choose a file that ends in {', '.join(EXTENSIONS)}")
    if path.resolve() in taken:
        raise InputError(f"Another scene exports to {path}")
    taken.add(path.resolve())
    last_text = runtime[_State].loaded_texts.get(scene.session_uid, "")
    return repeat_export(path, scene_preset(scene), own.export_engine, last_text)


@handlers.persistent
def _after_load(*_: Any) -> None:
    """Exports of release 0.1 have no checksum. If unedited, they match the settings that the .blend was saved with."""
    state = runtime[_State]
    state.problems, state.loaded_texts = {}, {}
    for scene in _exporting_scenes():
        own = properties_of(scene)
        with suppress(InputError):  # The next save reports it.
            export = plan_export(Path(own.export_path), scene_preset(scene), own.export_engine)
            state.loaded_texts[scene.session_uid] = export.text


@handlers.persistent
def _after_save(filepath: str = "", *_: Any) -> None:
    if not bpy.data.filepath or (filepath and Path(filepath) != Path(bpy.data.filepath)):
        return  # Save Copy, or the startup file.
    state, failed = runtime[_State], False
    earlier, state.problems = state.problems, {}
    taken: set[Path] = set()
    for scene in _exporting_scenes():
        try:
            problem = _export(scene, taken).kept_script
        except (InputError, OSError) as error:
            problem, failed = str(error), True
        if problem:
            state.problems[scene.session_uid] = problem
            print(f"Footfall's export on save: {problem}", file=sys.stderr)
    # A kept script leaves the values up to date, so it is announced only once.
    if (failed or state.problems != earlier) and not bpy.app.background and not timers.is_registered(_announce):
        timers.register(_announce)  # A handler cannot report, and the sidebar may be closed.


def _announce() -> None:
    def draw(menu: Any, _: Any) -> None:
        for problem in runtime[_State].problems.values():
            menu.layout.label(text=problem, translate=False)

    redraw_viewports()
    manager = bpy.context.window_manager
    if runtime[_State].problems and manager.windows:
        with bpy.context.temp_override(window=manager.windows[0]):
            manager.popup_menu(draw, title="Saved, but Footfall did not export everything", icon="ERROR")


register, unregister = registration(
    hooks=[(handlers.save_post, _after_save), (handlers.load_post, _after_load)], timers=[_announce]
)
