"""The rig: a scene that holds the preview's objects, and is shown as the background scene of the user's.

Objects there are drawn and rendered, but cannot be selected, stay out of the Outliner and are not exported to FBX.
Its custom properties name each part by role. Its blocks are runtime data, which undo keeps and no saved file holds.
"""

import re
from typing import Any, TypeVar

import bpy
from bpy.types import ID, Object, Scene

MARK = "footfall_weather"
SKY_NAME = "Footfall Sky"
_KINDS = (
    "objects", "meshes", "lattices", "lights", "materials", "node_groups", "worlds", "images", "actions", "scenes",
)  # fmt: skip
Block = TypeVar("Block", bound=ID)


def marked(block: Block) -> Block:
    block[MARK] = block.is_runtime_data = True
    return block


def is_ours(block: Any) -> bool:
    return block is not None and MARK in block and block.library is None


def has_name(block: ID, name: str) -> bool:
    """With or without the number that Blender adds to a name that is taken."""
    return re.sub(r"\.\d+$", "", block.name) == name


def our_blocks() -> list[Any]:
    return [block for kind in _KINDS for block in getattr(bpy.data, kind) if is_ours(block)]


def rig_of(scene: Scene) -> Scene | None:
    """None while the scene shows no weather."""
    return scene.background_set if is_ours(scene.background_set) else None


def is_baked(scene: Scene) -> bool:
    return is_ours(scene.background_set) and bool(scene.background_set.get("baked"))


def new_object(name: str, data: Any) -> Object:
    made: Any = marked(bpy.data.objects.new(f"Footfall {name}", data))
    made.footfall_collision = "NONE"
    return made


def new_material(name: str) -> Any:
    material: Any = marked(bpy.data.materials.new(f".Footfall {name}"))
    material.diffuse_color = (0.5, 0.5, 0.5, 0.0)  # Or a viewport in Solid shading would be walled in.
    return material


def new_mesh_object(name: str) -> Any:
    return new_object(name, marked(bpy.data.meshes.new(f"Footfall {name}")))


def add_part(rig: Scene, role: str, made: Object) -> Any:
    """Parts are found by role, because the user's own blocks may have taken their names."""
    rig.collection.objects.link(made)
    rig[role] = made
    if made.type == "MESH":  # Seen, but neither shading the level nor lighting it.
        made.visible_shadow = made.visible_diffuse = made.visible_glossy = made.visible_volume_scatter = False
        made.hide_probe_volume = made.hide_probe_sphere = made.hide_probe_plane = True
    return made
