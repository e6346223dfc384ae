"""Renders every state over the gym into one picture, for the command line."""

import tempfile
from dataclasses import replace
from math import ceil, radians
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Vector

from ...arrays import Array
from ...errors import InputError
from ...formats.weather import WeatherPreset
from ...formats.writing import PICTURE, check_output
from ...gym import plan_gym
from ...settings import Settings
from ...values import number
from ...weather.playback import Playback
from ...weather.wording import title
from ..gym_builder import build_gym
from ..level_files import open_empty_file
from . import ticking
from .nodes import Graph
from .settings import apply_weather, settings_of

_COLUMNS = 2
_HOUR = 9.5
_SETTLED = 150.0  # Real seconds, by which the ground has soaked.
_HEADING = -52.0
_LABEL_DEPTH = 0.12


def render_contact_sheet(preset: WeatherPreset, picture: Path, tile_width: int) -> None:
    number("--tile-width", tile_width, 32, 4096)
    if picture.suffix.lower() not in (".png", ".jpg", ".jpeg") or not picture.parent.is_dir():
        raise InputError(f"{picture}: the sheet must be a .png or .jpg file in a folder that exists")
    check_output(picture, PICTURE)
    open_empty_file()
    scene = bpy.context.scene
    label = _build_scene(scene, tile_width)
    settings_of(scene).use_wet_surfaces = True
    current, tiles = ticking.start(scene), []
    with tempfile.TemporaryDirectory() as folder:
        for state in preset.options.states:
            options = replace(preset.options, start=state.id, auto_schedule=False, time_scale=1.0, start_hour=_HOUR)
            apply_weather(scene, replace(preset, options=options))
            # Of the states with lightning, one is caught in a flash and the windier ones between two.
            with_bolt = state.lightning and not state.figures.debris_push
            current.seek(scene, _time_of_bolt(current.playback(scene)) if with_bolt else _SETTLED)
            label.data.body = title(state.id)
            tiles.append(_render(scene, Path(folder) / "tile.png"))
    _save(tiles, picture)


def _build_scene(scene: Scene, width: int) -> Any:
    """Builds the gym with a camera at eye level. Returns the caption."""
    labels = build_gym(scene, plan_gym(Settings()), Vector()).children[0]
    labels.hide_render = True
    lens, text = bpy.data.cameras.new("Camera"), bpy.data.curves.new("Caption", "FONT")
    camera = scene.camera = bpy.data.objects.new("Camera", lens)
    camera.location, camera.rotation_euler = (4.3, -5.2, 1.6), (radians(93), 0, radians(_HEADING))
    lens.lens = 26
    label = bpy.data.objects.new("Caption", text)
    label.parent, label.location = camera, Vector((-0.655, -0.345, -1)) * _LABEL_DEPTH
    label.scale, label.visible_shadow, label.visible_diffuse, label.visible_glossy = (0.0085,) * 3, False, False, False
    text.materials.append(_white())
    for each in (camera, label):
        scene.collection.objects.link(each)
    # Cycles is the one engine that needs neither a display nor a graphics driver.
    scene.render.engine = "CYCLES"  # type: ignore[assignment]
    cycles: Any = scene.path_resolve("cycles")
    cycles.samples, cycles.max_bounces, cycles.filter_width = 20, 3, 1.2
    scene.view_settings.look = "AgX - Medium High Contrast"  # type: ignore[assignment]
    scene.render.resolution_x, scene.render.resolution_y = width, round(width * 9 / 16)
    return label


def _white() -> Any:
    material = bpy.data.materials.new("Caption")
    graph = Graph.emptied(material)
    graph.node("ShaderNodeOutputMaterial", {0: graph.add("ShaderNodeEmission", {"Strength": 3.0})})
    return material


def _time_of_bolt(playback: Playback) -> float:
    """The second flash of a strike that is in the picture, if one comes within the hour."""
    strikes: list[Any] = []
    world = playback.at(_SETTLED).world
    world.on("strike", strikes.append)
    world.advance(3600)
    seen = (each.time + 0.2 for each in strikes if abs(each.bearing + _HEADING - 8) < 8 and each.distance > 1200)
    return next(seen, _SETTLED)


def _render(scene: Scene, path: Path) -> Array:
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(path))
    image: Any = bpy.data.images.load(str(path))
    pixels = np.array(image.pixels[:], np.float32).reshape(image.size[1], image.size[0], 4)
    bpy.data.images.remove(image)
    return pixels


def _save(tiles: list[Array], picture: Path) -> None:
    rows, gap = ceil(len(tiles) / _COLUMNS), 4
    height, width = tiles[0].shape[0] + gap, tiles[0].shape[1] + gap
    sheet = np.full((rows * height - gap, _COLUMNS * width - gap, 4), (0.08, 0.08, 0.08, 1.0), np.float32)
    for index, tile in enumerate(tiles):
        bottom, left = (rows - 1 - index // _COLUMNS) * height, index % _COLUMNS * width  # Rows run upward.
        sheet[bottom : bottom + height - gap, left : left + width - gap] = tile
    image: Any = bpy.data.images.new("Sheet", sheet.shape[1], sheet.shape[0])
    image.pixels.foreach_set(sheet.ravel())
    image.file_format = "PNG" if picture.suffix.lower() == ".png" else "JPEG"
    try:
        image.save(filepath=str(picture.absolute()), quality=88)
    except RuntimeError:
        raise InputError(f"{picture}: cannot write the picture") from None
