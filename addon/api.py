"""Footfall for scripts and other add-ons. This is the only Python surface that grows. See docs/api.md.

Metres, seconds and degrees, with Z up. Bad input raises `InputError`, whose message names the cause.
"""

import atexit
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from warnings import warn

import bpy
from bpy.types import Scene, ViewLayer

from . import blender
from .audit.input import Budget, Goal
from .audit.report import Finding, Report
from .audit.run import Audit
from .blender import level_files
from .blender.audit.audit_input import read_audit_input
from .blender.audit.intended import apply_marks
from .blender.level import reader
from .blender.level.level import Level
from .blender.runtime import runtime
from .blender.scene_presets import scene_preset
from .blender.scene_settings import read_settings
from .blender.stage import Stage
from .errors import InputError
from .formats import audit_report, engines
from .formats import route as route_files
from .formats.audit_cache import CacheFiles, cache_name
from .formats.engines import Export, profile_preset
from .formats.preset import Preset
from .formats.writing import make_folder
from .motion.abilities import register_ability, unregister_ability
from .motion.abilities.ability import PASSIVE, Ability, Manoeuvre, Obstacle, Reach
from .motion.events import (
    Blocked,
    Checkpointed,
    Event,
    HitCeiling,
    Jumped,
    Launched,
    Respawned,
    Stepped,
    Teleported,
    Tick,
    TookKey,
    Turned,
)
from .motion.motor.motor import Motor
from .motion.route import Route, RouteStep
from .motion.simulation import Simulation
from .motion.spawning import spawn as _spawn
from .motion.state import Command, PlayerState, Slot
from .motion.step import step
from .motion.volumes.keys import KEYS
from .settings import Settings
from .settings.added import Setting
from .vectors import Vec3
from .worker import plugins

__all__ = [
    "KEYS", "PASSIVE", "Ability", "Blocked", "Budget", "Checkpointed", "Command", "Event", "Export", "Finding", "Goal",
    "HitCeiling", "InputError", "Jumped", "Launched", "Level", "Manoeuvre", "Motor", "Obstacle", "PlayerState",
    "Preset", "Reach", "Report", "Respawned", "Route", "RouteStep", "Setting", "Settings", "Simulation", "Slot",
    "Stepped", "Teleported", "Tick", "TookKey", "Turned", "audit", "export_preset", "load_plugin", "open_level",
    "profile_preset", "read_level", "read_preset", "read_route", "read_settings", "register_ability", "replay",
    "scene_preset", "spawn", "step", "unload_plugin", "unregister_ability", "write_report", "write_route",
]  # fmt: skip


class _Opened:
    """An imported level has no .blend to be known by."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}  # By the scene's session_uid.


def open_level(path: str | Path) -> Scene:
    """Opens a .blend, .glb, .gltf, .obj or .fbx file in place of the current one. A .blend's scripts never run."""
    if not bpy.app.background:
        raise InputError("open_level would discard the file that is open in this window; use bpy.context.scene")
    if not hasattr(Scene, "footfall"):  # From pip, where no add-on has been enabled.
        blender.register()
        atexit.register(_unregister_at_exit)
    level_files.open_level(Path(path))
    runtime[_Opened].names = {bpy.context.scene.session_uid: Path(path).name}
    return bpy.context.scene


def read_level(scene: Scene, scale: float | None = None) -> Level:
    """What collides in a scene, and its markers. `scale` is metres per Blender unit, if not the scene's own."""
    return reader.read_level(scene, _view_layer(scene), scale)


def spawn(sim: Simulation, position: Vec3) -> PlayerState:
    """A new player, at rest at a position or at the nearest one that has room."""
    x, y, z = map(float, position)
    return _spawn(sim.motor, (x, y, z))


def replay(scene: Scene, route: Route) -> Iterator[Tick]:
    """Each tick of a route, with the scene's settings under the route's own. The scene is put back at the end."""
    settings = read_settings(scene, route.settings)
    with Stage(scene, _view_layer(scene), route.scale, route.animate, route.start_frame) as stage:
        yield from map(stage.player(settings, route.spawn).play, route.one_by_one())


def audit(
    scene: Scene,
    *,
    settings: Settings | None = None,
    spawn: Vec3 | None = None,
    goals: Sequence[Goal] = (),
    budget: Budget | None = None,
    scale: float | None = None,
    cache: str | Path | None = None,
) -> Report:
    """What is not given comes from the scene. `goals` add to the scene's, or replace those of the same name.

    `cache` is a folder that keeps what was learned, so that the next audit redoes only what has changed.
    """
    level = read_level(scene, scale)
    audit_input = read_audit_input(scene, level, settings or read_settings(scene), spawn, goals)
    if folder := None if cache is None else Path(cache):
        make_folder(folder)
    name = Path(bpy.data.filepath).name or runtime[_Opened].names.get(scene.session_uid, "")
    caches = CacheFiles(folder, cache_name(name, scene.name))
    try:
        report = Audit(
            replace(audit_input, budget=budget or audit_input.budget), *caches.load([audit_input.settings])
        ).run()
    finally:
        for warning in caches.save():
            warn(warning, stacklevel=2)
    apply_marks(scene, report, level.scale)
    return report


def load_plugin(path: str | Path) -> Sequence[Ability]:
    """Runs a Python file that registers abilities, as --plugin does. The window's background audit runs it too."""
    return plugins.load_plugin(Path(path)).abilities


def unload_plugin(path: str | Path) -> None:
    plugins.unload_plugin(Path(path))


def read_preset(path: str | Path) -> Preset:
    """A preset, an engine's JSON, or a UNIGINE .prop."""
    return engines.import_preset(Path(path))


def export_preset(path: str | Path, preset: Preset, engine: str = "footfall") -> Export:
    """Writes a preset, or its translation for "godot", "unity", "unreal" or "unigine"."""
    return engines.export_preset(Path(path), preset, engine)


def read_route(path: str | Path) -> tuple[Route, list[str]]:
    """The route, and the warnings from reading it."""
    return route_files.read_route(Path(path))


def write_route(path: str | Path, route: Route) -> None:
    route_files.write_route(Path(path), route)


def write_report(path: str | Path, report: Report) -> None:
    audit_report.write_report(Path(path), report)


def _unregister_at_exit() -> None:
    """bpy 4.5 crashes as Python ends if an add-on is still registered."""
    if hasattr(Scene, "footfall"):
        blender.unregister()


def _view_layer(scene: Scene) -> ViewLayer:
    return bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]
