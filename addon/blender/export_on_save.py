"""Writes a scene's preset for its engine whenever the .blend is saved, so that the game's copy is never stale."""

import sys
from pathlib import Path
from typing import Any

import bpy
from bpy.app import handlers, timers
from bpy.types import Scene

from ..errors import InputError
from ..formats.engines import export_preset
from ..formats.engines.dialects import EXTENSIONS
from ..formats.engines.exporting import holds_an_export
from .accessors import properties_of
from .gpu.space import redraw_viewports
from .registration import registration
from .runtime import runtime
from .scene_presets import scene_preset


class _Problems(dict[int, str]):
    """Why the last save did not export, by the scene's session_uid."""


def problem_of(scene: Scene) -> str:
    return runtime[_Problems].get(scene.session_uid, "")


def repeat_on_save(scene: Scene, path: Path, engine: str) -> None:
    own = properties_of(scene)
    own.export_path, own.export_engine, own.use_export_on_save = _relative(str(path)), engine, True
    runtime[_Problems].pop(scene.session_uid, None)


def _relative(path: str) -> str:
    try:
        return bpy.path.relpath(path).replace("\\", "/") if bpy.data.filepath and Path(path).is_absolute() else path
    except ValueError:  # It is on another drive.
        return path


def _export(scene: Scene, taken: set[Path]) -> None:
    own = properties_of(scene)
    own.export_path = _relative(own.export_path)  # It may have been chosen before the .blend had a folder.
    path = Path(bpy.data.filepath).parent / own.export_path.removeprefix("//").replace("\\", "/")
    if path.suffix.lower() not in EXTENSIONS:
        raise InputError(f"Choose a file that ends in {', '.join(EXTENSIONS)}")
    # The path comes with the .blend, which may be someone else's, and nobody is asked before this write.
    if path.exists() and not holds_an_export(path):
        raise InputError(f"{path} is not a Footfall export, so it was kept. To replace it, export to it once by hand")
    if path.resolve() in taken:
        raise InputError(f"Another scene exports to {path}")
    taken.add(path.resolve())
    export_preset(path, scene_preset(scene), own.export_engine)


@handlers.persistent
def _after_save(filepath: str = "", *_: Any) -> None:
    if filepath and Path(filepath) != Path(bpy.data.filepath):
        return  # Save Copy, or the startup file.
    problems = runtime[_Problems]
    had_problems = bool(problems)
    problems.clear()
    taken: set[Path] = set()
    for scene in bpy.data.scenes:
        if bpy.data.filepath and scene.library is None and properties_of(scene).use_export_on_save:
            try:
                _export(scene, taken)
            except (InputError, OSError) as error:
                problems[scene.session_uid] = str(error)
                print(f"Footfall could not export on save: {error}", file=sys.stderr)
    if (problems or had_problems) and not bpy.app.background and not timers.is_registered(_announce):
        timers.register(_announce)  # A handler cannot report, and the sidebar may be closed.


def _announce() -> None:
    def draw(menu: Any, _: Any) -> None:
        for problem in runtime[_Problems].values():
            menu.layout.label(text=problem, translate=False)

    redraw_viewports()
    manager = bpy.context.window_manager
    if runtime[_Problems] and manager.windows:
        with bpy.context.temp_override(window=manager.windows[0]):
            manager.popup_menu(draw, title="Saved, but Footfall could not export the preset", icon="ERROR")


register, unregister = registration(hooks=[(handlers.save_post, _after_save)], timers=[_announce])
