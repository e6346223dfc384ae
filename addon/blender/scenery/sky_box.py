"""Puts a sky box in place of the scene's World, and takes it away again."""

from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Scene

from ...arrays import Array
from ...errors import InputError
from ...scenery.sky_files import find_faces
from ...scenery.sky_layout import LAYOUTS, fitted
from ..weather import lifecycle
from ..weather.nodes import Graph
from ..weather.overrides import set_user_world, user_world
from ..weather.preview import preview_of
from ..weather.rig import has_name, is_baked, is_ours
from ..weather.sky import backdrop_node
from .images import IMAGE_SUFFIXES, load_image
from .settings import scenery_of
from .sky_nodes import adjust_group, build_group

_MARK = "footfall_sky_box"
_NAME = "Footfall Sky Box"
_THUMBNAIL = 128


class Loaded(NamedTuple):
    layout: str  # Empty if the images fit in a way that has no name.
    stretched: list[str]  # The faces that are far from square.


def sky_box_of(scene: Scene) -> Any:
    """The World, if it is a sky box."""
    world = user_world(scene)
    return world if world and world.get(_MARK) and world.is_editable else None


def folder_of(path: str) -> str:
    """Cut as text, so that a path stays relative: on Windows, os.path takes Blender's // for a network share."""
    absolute = Path(bpy.path.abspath(path))
    folder = path.removesuffix(absolute.name) if absolute.is_file() else path
    return f"{folder}/" if folder and not folder.endswith(("/", "\\")) else folder


def add(scene: Scene, path: str, layout_name: str) -> Loaded:
    """Replaces the images of a sky box that is already there."""
    if not path:
        raise InputError("Choose the folder of the sky's six images")
    _refuse_if_baked(scene)
    found, folder = find_faces(Path(bpy.path.abspath(path)), IMAGE_SUFFIXES), folder_of(path)
    images = _load({face: folder + file.name for face, file in found.faces.items()})
    if layout_name == "auto":
        layout = fitted(LAYOUTS[found.layout], {face: _thumbnail(image) for face, image in images.items()})
    else:
        layout = LAYOUTS[layout_name]
    _show(scene, build_group(images, layout))
    return Loaded(
        next((name for name, each in LAYOUTS.items() if each == layout), ""),
        [face for face, image in images.items() if min(image.size) < max(image.size) * 0.98],
    )


def remove(scene: Scene) -> None:
    world, settings = sky_box_of(scene), scenery_of(scene)
    if world is None:
        raise InputError("The scene's World is not a sky box")
    _refuse_if_baked(scene)
    set_user_world(scene, settings.previous_world)
    settings.previous_world = None
    _refresh_weather(scene)
    _discard(world)


def adjust(scene: Scene) -> None:
    if node := backdrop_node(sky_box_of(scene)):
        # A full copy of a scene has a World of its own, but shares the group inside it.
        others = (other for other in map(backdrop_node, bpy.data.worlds) if other and other != node)
        if any(other.node_tree == node.node_tree for other in others):
            node.node_tree = node.node_tree.copy()
            _refresh_weather(scene)
        settings = scenery_of(scene)
        adjust_group(node.node_tree, settings.sky_rotation, settings.sky_strength)


def _refuse_if_baked(scene: Scene) -> None:
    if is_baked(scene) and is_ours(scene.world):
        raise InputError("The sky is part of this file's baked weather; remove the baked weather first")


def _load(paths: dict[str, str]) -> dict[str, Any]:
    images: dict[str, Any] = {}
    try:
        for face, path in paths.items():
            image = load_image(path, f"sky's {face} image", shared=False)
            images[face] = image
            image.alpha_mode, image[_MARK] = "NONE", True
    except InputError:
        bpy.data.batch_remove(list(images.values()))
        raise
    return images


def _thumbnail(image: Any) -> Array:
    image.scale(_THUMBNAIL, _THUMBNAIL)
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    image.reload()
    # Capped, or a sun on one edge would outweigh all the rest.
    return np.nan_to_num(pixels).clip(0, 4).reshape(_THUMBNAIL, _THUMBNAIL, -1)[..., :3]


def _show(scene: Scene, group: Any) -> None:
    world, old = sky_box_of(scene), None
    if node := backdrop_node(world):
        old, node.node_tree = node.node_tree, group
    else:
        if world is None:
            _remember(scene)
        set_user_world(scene, _new_world(group))
    adjust(scene)
    _refresh_weather(scene)
    if old:
        _discard_group(old)


def _remember(scene: Scene) -> None:
    lifecycle.mend()  # If the World is a copy of the weather's sky, this makes it the user's.
    settings = scenery_of(scene)
    earlier, settings.previous_world = settings.previous_world, user_world(scene)
    if earlier and not earlier.users:  # The user left a sky box for another World, without removing it.
        earlier.use_fake_user = True


def _new_world(group: Any) -> Any:
    world: Any = bpy.data.worlds.new(_NAME)
    world[_MARK] = True
    if hasattr(world, "cycles"):  # Its default map of the sky's light takes seconds to make after each change.
        world.cycles.sampling_method, world.cycles.sample_map_resolution = "MANUAL", 256
    graph = Graph.emptied(world)
    colour = graph.add("ShaderNodeGroup", node_tree=group, location=(-440, 0))
    background = graph.add("ShaderNodeBackground", {0: colour}, location=(-220, 0))
    graph.node("ShaderNodeOutputWorld", {0: background}, location=(0, 0))
    return world


def _refresh_weather(scene: Scene) -> None:
    if current := preview_of(scene):
        current.refresh(scene, read_level=False)


def _discard(world: Any) -> None:
    """Another scene may still use it, and one that the user has renamed is theirs."""
    if not (world.users or has_name(world, _NAME)):
        world.use_fake_user = True
    if not world.users:
        node = backdrop_node(world)
        group = node.node_tree if node else None
        bpy.data.worlds.remove(world)
        if group:
            _discard_group(group)


def _discard_group(group: Any) -> None:
    if not group.users:
        images = {node.image for node in group.nodes if node.type == "TEX_IMAGE" and node.image}
        bpy.data.node_groups.remove(group)
        bpy.data.batch_remove([each for each in images if _MARK in each and not each.users])
