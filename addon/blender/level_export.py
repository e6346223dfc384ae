"""Exports a scene's level: a project that runs for Godot, and the markers for any engine."""

import json
import re
from dataclasses import dataclass, field, replace
from math import dist
from pathlib import Path

import bpy
from bpy.types import Scene, ViewLayer

from .. import values
from ..collision.body import FARTHEST
from ..errors import InputError
from ..formats.engines import godot_level, plan_export
from ..formats.engines.markers import Marker, list_markers
from ..formats.export_folder import FOLDER, Written, write_files, write_if_missing
from ..formats.markers_file import SPACES, markers_text
from ..formats.markers_schema import markers_schema
from ..formats.preset import Preset
from ..motion.main_floor import main_floor_start
from ..motion.simulation import Simulation
from .level.level import Level, Spawn
from .level.reader import read_level
from .level.visuals import export_visuals

_PROJECT = "project.godot"
_HIDDEN = ("key", "lock")  # Once taken or opened.


@dataclass
class LevelExport:
    files: Written
    folder: Path  # The level's own.
    warnings: list[str]
    lost: list[str] = field(default_factory=list)  # Lines of the player's settings that the engine does not get.
    project: Path | None = None  # Godot's root folder.
    scene: str = ""  # The level's res:// path.


def level_name(scene: Scene, file: str = "") -> str:
    stem = Path(file or bpy.data.filepath).stem or "level"
    return f"{stem}-{scene.name}" if len(bpy.data.scenes) > 1 else stem


def export_level(
    scene: Scene, view_layer: ViewLayer, output: Path, engine: str, preset: Preset, name: str,
    scale: float | None = None,
) -> LevelExport:  # fmt: skip
    """Writes only under `output`/footfall, besides a project.godot where there is no project yet."""
    if engine not in SPACES:
        raise values.refusal("the engine", engine, "one of " + ", ".join(SPACES))
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file, but a level is exported into a folder")
    level = read_level(scene, view_layer, scale)
    if not level.world.bodies:
        raise InputError("Nothing in this level collides, so there is nothing to play on")
    warnings, stem = [*level.missing, *level.warnings], re.sub(r"[^\w-]", "_", name)[:60]
    markers = _markers(level, Simulation(level.world, preset.settings, level.volumes), engine == "godot", warnings)
    files: dict[str, str | bytes] = {
        f"{stem}/markers.json": markers_text(name, markers, engine),
        "markers.schema.json": json.dumps(markers_schema(), indent=2) + "\n",
    }
    if engine != "godot":
        return _finished(LevelExport(write_files(output / FOLDER, files), output / FOLDER / stem, warnings))

    whole = output.resolve()
    project = next((each for each in (whole, *whole.parents) if (each / _PROJECT).is_file()), whole)
    parts = {each.name: {each.name, *(body.label for body in each.bodies)} for each in markers if each.kind in _HIDDEN}
    visuals = export_visuals(scene, view_layer, parts)
    folder = "res://" + (whole / FOLDER / stem).relative_to(project).as_posix()
    godot = godot_level.GodotLevel(name, folder, level.world, markers, preset.settings, level.scale, visuals.shown)
    scenes, scripts = godot_level.level_files(godot)
    player = plan_export(Path(godot_level.PLAYER), replace(preset, weather=None))
    own: dict[str, str | bytes] = {godot_level.VISUALS: visuals.glb, godot_level.PLAYER: player.text, **scenes}
    files |= {f"scripts/{file}": text for file, text in scripts.items()}
    files |= {f"{stem}/{file}": content for file, content in own.items()}
    written = write_files(output / FOLDER, files)
    written.new += write_if_missing(output / FOLDER / stem / f"{godot_level.VISUALS}.import", godot_level.KEEP_IMPORT)
    if project == whole:
        written.new += write_if_missing(output / _PROJECT, godot_level.project_text(godot))
    if level.is_animated:
        warnings.append("Animation is not exported: what moves in Blender stands still in Godot, as at this frame")
    player.lost = [each for each in player.lost if each not in ("exclusion_mask", "player_fps")]  # The level has these.
    return _finished(LevelExport(
        written, output / FOLDER / stem, warnings + player.notes, player.lost_by_group(), project,
        f"{folder}/{godot_level.LEVEL}",
    ))  # fmt: skip


def _markers(level: Level, sim: Simulation, needs_spawn: bool, warnings: list[str]) -> list[Marker]:
    for name, position in [each[:2] for each in level.spawns] + [each[:2] for each in level.goals]:
        if not dist(position, (0, 0, 0)) < FARTHEST / 100:
            raise InputError(f'The marker "{name}" has a broken transform')
    spawns = level.spawns
    if needs_spawn and not spawns:
        x, y, z = ((low + high) / 2 for low, high in zip(level.world.low, level.world.high, strict=True))
        start = main_floor_start(sim, (x, y, z), 0.0, [goal.position for goal in level.goals])
        if start is None:
            raise InputError("No floor with room for the player was found. Add a spawn marker")
        spawns = [Spawn("Spawn", start.position, start.heading)]
        warnings.append("The level has no spawn marker, so the player starts on its main floor")
    markers, unknown = list_markers(sim, spawns, level.goals, level.triggers)
    warnings += [f"{kind} is not exported: another add-on declares it" for kind in unknown]
    return markers


def _finished(export: LevelExport) -> LevelExport:
    kept = (f"{path} has been edited, so it was kept. Delete it to get a new one" for path in export.files.kept)
    export.warnings[:0] = kept
    return export
