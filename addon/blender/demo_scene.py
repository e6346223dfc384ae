"""Dresses the gym for the demo's picture: the walked path, a camera and a sun."""

from collections.abc import Sequence
from math import radians
from pathlib import Path

import bpy
from bpy.types import Scene
from mathutils import Vector

from ..collision import World
from ..vectors import Vec3
from .gym_builder import flat_material

_PICTURE_SIZE = (1600, 700)


def add_path(scene: Scene, positions: Sequence[Vec3]) -> None:
    curve = bpy.data.curves.new("Walked Path", "CURVE")
    curve.dimensions, curve.bevel_depth, curve.bevel_resolution = "3D", 0.04, 0
    line = curve.splines.new("POLY")
    line.points.add(len(positions) - 1)
    line.points.foreach_set("co", [part for x, y, z in positions for part in (x, y, z + 0.08, 1.0)])
    curve.materials.append(flat_material("Footfall Path", (1.0, 0.75, 0.05)))
    path = bpy.data.objects.new(curve.name, curve)
    path.footfall_collision = "NONE"
    scene.collection.objects.link(path)


def render_overview(scene: Scene, world: World, picture: Path) -> None:
    low, high = Vector(world.low), Vector(world.high)
    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    camera.data.type, camera.data.ortho_scale = "ORTHO", (high - low).length * 0.98
    camera.rotation_euler = (radians(52), 0, radians(7))
    camera.location = (low + high) / 2 + Vector((0, 0, -1.5)) + camera.rotation_euler.to_matrix() @ Vector((0, 0, 60))
    sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    sun.data.energy, sun.rotation_euler = 2.2, (radians(35), radians(25), 0)
    sun.location = (low.x, low.y, high.z * 3)
    for each in (camera, sun):
        scene.collection.objects.link(each)
    scene.camera, scene.world = camera, bpy.data.worlds.new("World")
    scene.view_settings.view_transform = "Standard"  # type: ignore[assignment]
    # Cycles is the one engine that needs neither a display nor a graphics driver.
    scene.render.engine = "CYCLES"  # type: ignore[assignment]
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 12, 0, False
    scene.render.resolution_x, scene.render.resolution_y = _PICTURE_SIZE
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(picture.absolute()))
