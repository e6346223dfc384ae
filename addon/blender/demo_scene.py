"""The demo: the gym or the sample mission with the walked path, saved as a .blend and as a picture."""

from collections.abc import Sequence
from math import radians
from pathlib import Path
from typing import NamedTuple, cast

import bpy
from bpy.types import Scene, SunLight
from mathutils import Vector

from ..collision import World
from ..gym import Gym, plan_gym, tour
from ..gym.mission import play_main_path
from ..motion.character import replay
from ..motion.simulation import Simulation
from ..settings import Settings
from ..vectors import Vec3
from .gym_builder import build_gym, flat_material
from .level.reader import read_level
from .level_files import open_empty_file
from .mission_builder import build_mission
from .scene_settings import write_settings


class _Shot(NamedTuple):
    pixels: tuple[int, int]
    tilt: float  # Degrees from straight down.
    aim: float  # The height looked at, over the level's middle.


_GYM_SHOT, _MISSION_SHOT = _Shot((1600, 700), 52, -1.5), _Shot((1280, 860), 32, -0.5)


def build_demo(settings: Settings, blend: Path, picture: Path) -> tuple[Gym, int]:
    """Replaces the open file. Returns the gym, and how many ticks its tour took."""
    open_empty_file()
    scene, gym = bpy.context.scene, plan_gym(settings)
    write_settings(scene, settings)
    build_gym(scene, gym, Vector())
    level = read_level(scene, bpy.context.view_layer)
    world, route = level.world, tour(gym, level.world, settings, level.volumes)
    positions = [tick.state.position for tick in replay(Simulation(world, settings, level.volumes), route)]
    _add_path(scene, positions[::3])
    _render_overview(scene, world, picture)
    bpy.ops.wm.save_as_mainfile(filepath=str(blend.absolute()))
    return gym, len(positions)


def build_mission_demo(settings: Settings, blend: Path, picture: Path) -> tuple[bool, int]:
    """Replaces the open file. Returns whether the main path led this player to the exit, and in how many ticks."""
    open_empty_file()
    scene = bpy.context.scene
    write_settings(scene, settings)
    build_mission(scene, Vector())
    level = read_level(scene, bpy.context.view_layer)
    sim = Simulation(level.world, settings, level.volumes)
    states = [tick.state for tick in play_main_path(sim)]
    way_out = next(goal for goal in level.goals if goal.is_exit).pickup(level.world)
    _add_path(scene, [state.position for state in states[::3]])
    _render_overview(scene, level.world, picture, _MISSION_SHOT)
    bpy.ops.wm.save_as_mainfile(filepath=str(blend.absolute()))
    return way_out.is_touched(sim.motor, states[-1]), len(states)


def _add_path(scene: Scene, positions: Sequence[Vec3]) -> None:
    curve = bpy.data.curves.new("Walked Path", "CURVE")
    curve.dimensions, curve.bevel_depth, curve.bevel_resolution = "3D", 0.04, 0
    line = curve.splines.new("POLY")
    line.points.add(len(positions) - 1)
    line.points.foreach_set("co", [part for x, y, z in positions for part in (x, y, z + 0.08, 1.0)])
    curve.materials.append(flat_material("Footfall Path", (1.0, 0.75, 0.05)))
    path = bpy.data.objects.new(curve.name, curve)
    path.footfall_collision = "NONE"  # type: ignore[attr-defined]
    scene.collection.objects.link(path)


def _render_overview(scene: Scene, world: World, picture: Path, shot: _Shot = _GYM_SHOT) -> None:
    low, high = Vector(world.low), Vector(world.high)
    lens, light = bpy.data.cameras.new("Camera"), bpy.data.lights.new("Sun", "SUN")
    camera, sun = bpy.data.objects.new("Camera", lens), bpy.data.objects.new("Sun", light)
    lens.type, lens.ortho_scale = "ORTHO", (high - low).length * 0.98
    camera.rotation_euler = (radians(shot.tilt), 0, radians(7))
    camera.location = (
        (low + high) / 2 + Vector((0, 0, shot.aim)) + camera.rotation_euler.to_matrix() @ Vector((0, 0, 60))
    )
    cast(SunLight, light).energy, sun.rotation_euler = 1.8, (radians(35), radians(25), 0)
    sun.location = (low.x, low.y, high.z * 3)
    fill = bpy.data.objects.new("Fill", bpy.data.lights.new("Fill", "SUN"))
    fill.location, fill.rotation_euler = sun.location + Vector((2, 0, 0)), (radians(30), radians(-30), 0)
    cast(SunLight, fill.data).energy = 0.8
    for each in (camera, sun, fill):
        scene.collection.objects.link(each)
    scene.camera, scene.world = camera, bpy.data.worlds.new("World")
    scene.view_settings.view_transform = "Standard"  # type: ignore[assignment]
    # Cycles is the one engine that needs neither a display nor a graphics driver.
    scene.render.engine = "CYCLES"  # type: ignore[assignment]
    cycles = scene.cycles  # type: ignore[attr-defined]
    cycles.samples, cycles.max_bounces, cycles.use_denoising = 12, 0, False
    scene.render.resolution_x, scene.render.resolution_y = shot.pixels
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(picture.absolute()))
