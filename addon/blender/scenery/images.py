"""Loads images, and finds or makes the one material that shows each."""

import os
from typing import Any

import bpy
from bpy.types import Image, Material

from ...errors import InputError
from ..weather.nodes import Graph

IMAGE_SUFFIXES = bpy.path.extensions_image  # type: ignore[attr-defined]
_MARK = "footfall_scenery"


def load_image(path: str, role: str, shared: bool = True) -> Any:
    """Leaves nothing behind if it fails. A `shared` image is the one that the file already has, if any."""
    absolute = bpy.path.abspath(path)
    if not os.path.isfile(absolute):
        raise InputError(f"The {role} {absolute} {'is a folder' if os.path.isdir(absolute) else 'does not exist'}")
    count = len(bpy.data.images)
    try:
        image: Any = bpy.data.images.load(path, check_existing=shared)
    except RuntimeError:
        raise InputError(f"The {role} {absolute} cannot be opened") from None
    is_new = len(bpy.data.images) > count
    if not (is_new or image.size[0]):  # The file may have been mended since it was last tried.
        image.reload()
    if not image.size[0]:
        if is_new:
            bpy.data.images.remove(image)
        raise InputError(f"The {role} {absolute} is damaged, or is not an image that Blender reads")
    return image


def materials_for(paths: dict[str, str]) -> list[Material]:
    """One for each role's path, with the checker for an empty one. If any image fails, nothing is added."""
    before = set(bpy.data.images)
    try:
        images = [load_image(path, role) if path else _checker() for role, path in paths.items()]
    except InputError:
        bpy.data.batch_remove(set(bpy.data.images) - before)
        raise
    return [_material(image) for image in images]


def _checker() -> Image:
    for image in bpy.data.images:
        if image.get(_MARK) and image.source == "GENERATED" and image.is_editable:
            return image
    image = bpy.data.images.new("Footfall Checker", 128, 128)
    image.generated_type, image[_MARK] = "UV_GRID", True
    return image


def _material(image: Image) -> Material:
    for each in bpy.data.materials:
        nodes = each.node_tree.nodes if each.get(_MARK) and each.is_editable and each.node_tree else ()
        if any(getattr(node, "image", None) == image for node in nodes):
            return each
    material: Any = bpy.data.materials.new(os.path.splitext(image.name)[0])
    material[_MARK], material.roughness = True, 0.8
    graph = Graph.emptied(material)
    texture = graph.node("ShaderNodeTexImage", image=image, location=(-600, 0))
    surface = graph.add("ShaderNodeBsdfPrincipled", {"Roughness": 0.8}, location=(-300, 0))
    graph.tree.links.new(texture.outputs["Color"], surface.socket.node.inputs["Base Color"])
    graph.node("ShaderNodeOutputMaterial", {0: surface}, location=(0, 0))
    graph.tree.nodes.active = texture  # Solid shading shows the active image.
    return material
