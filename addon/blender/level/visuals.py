"""The level as the player sees it, through Blender's glTF exporter."""

import json
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import addon_utils
import bpy
from bpy.types import Object, Scene, ViewLayer

from ...errors import InputError
from .names import naming_of
from .rules import CUTTER, NOT_IMPORTED, Rules

_ADDON = "io_scene_gltf2"
_GREY = {"baseColorFactor": [0.45, 0.45, 0.45, 1], "metallicFactor": 0}
_BLOCKOUT = {"name": "Blockout", "doubleSided": True, "pbrMetallicRoughness": _GREY}
_HEADER = struct.Struct("<4sIII4s")  # Of the file, and of its first chunk.


class Visuals(NamedTuple):
    glb: bytes
    shown: frozenset[str]  # The labels of its meshes, and of the objects that instance them.


def export_visuals(scene: Scene, view_layer: ViewLayer, parts: Mapping[str, set[str]]) -> Visuals:
    """`parts` has the labels of the meshes of each marker that the game may hide, by the marker's name."""
    rules = Rules(scene, view_layer)
    direct = {each for each in rules.scene_objects if rules.is_enabled(each) and _is_seen(each, rules)}
    inner = {each for collection in rules.instanced_collections for each in collection.all_objects}
    inner = {each for each in inner if not each.hide_viewport and _is_seen(each, rules)}
    glb = _run_exporter(scene, view_layer, direct | inner)
    size = _HEADER.unpack_from(glb)[3]
    content, rest = json.loads(glb[_HEADER.size : _HEADER.size + size]), glb[_HEADER.size + size :]
    shown, by_name = set(), {each.name: each for each in inner | direct}
    for node, name, owner in _nodes(content, by_name):
        if by_name.get(owner) not in direct:  # The original of a kit's piece, in an excluded collection.
            node.pop("mesh", None)
        if "mesh" in node:
            labels = {owner, name if name == owner else f"{name} in {owner}"}
            shown |= labels
            if markers := [marker for marker, own in parts.items() if own & labels]:
                node.setdefault("extras", {})["footfall_part_of"] = markers
    _paint_bare_meshes(content)
    text = json.dumps(content, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    header = _HEADER.pack(b"glTF", 2, _HEADER.size + len(text) + len(rest), len(text), b"JSON")
    return Visuals(header + text + rest, frozenset(shown))


def _paint_bare_meshes(content: dict[str, Any]) -> None:
    """Godot would draw them white, and from one side."""
    if bare := [each for mesh in content.get("meshes", ()) for each in mesh["primitives"] if "material" not in each]:
        content.setdefault("materials", []).append(_BLOCKOUT)
        for each in bare:
            each["material"] = len(content["materials"]) - 1


def _is_seen(each: Object, rules: Rules) -> bool:
    """A volume is seen only if it has been given a material, as a pool or lava has."""
    naming, collider = naming_of(each.name), rules.collider(each, each)
    if naming.is_proxy or naming.lower_detail or naming.suffix in ("noimp", "navmesh", "occonly"):
        return False
    if collider.volume and each.type == "MESH":
        return each.active_material is not None and each.display_type not in ("WIRE", "BOUNDS")
    return collider.skipped not in (CUTTER, NOT_IMPORTED) and each != rules.player


def _run_exporter(scene: Scene, view_layer: ViewLayer, objects: set[Object]) -> bytes:
    if not addon_utils.check(_ADDON)[1]:
        addon_utils.enable(_ADDON)
    mode = active.mode if (active := view_layer.objects.active) else "OBJECT"
    chosen = bpy.data.collections.new("Level")  # Outside the scene, so the selection and the outliner stay as they are.
    try:
        for each in objects:
            chosen.objects.link(each)
        with TemporaryDirectory() as folder, bpy.context.temp_override(scene=scene, view_layer=view_layer):
            path = Path(folder, "level.glb")
            bpy.ops.export_scene.gltf(
                filepath=str(path), export_format="GLB", collection=chosen.name, use_renderable=True,
                export_apply=True, export_gn_mesh=True, export_animations=False, export_current_frame=True,
                export_skins=False, export_morph=False, export_yup=True, export_extras=False,
                export_draco_mesh_compression_enable=False, will_save_settings=False,
            )  # fmt: skip
            return path.read_bytes()
    except (RuntimeError, OSError) as error:
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
        raise InputError(f"Blender's glTF exporter failed: {lines[-1] if lines else 'no reason given'}") from None
    finally:
        bpy.data.collections.remove(chosen)
        if active and active.mode != mode:  # The exporter leaves Edit Mode.
            bpy.ops.object.mode_set(mode=mode)


def _nodes(content: dict[str, Any], by_name: dict[str, Object]) -> Iterator[tuple[dict[str, Any], str, str]]:
    """Each node, its object's name, and the name of the scene's object that puts it there."""
    roots = (index for scene in content.get("scenes", ()) for index in scene.get("nodes", ()))
    waiting: list[tuple[int, Object | None, str]] = [(index, None, "") for index in roots]
    while waiting:
        index, parent, owner = waiting.pop()
        node = content["nodes"][index]
        own = by_name.get(name := node.get("name", ""))
        is_instanced = parent is not None and (own is None or parent.name != owner or not _descends(own, parent))
        owner = owner if is_instanced else name
        yield node, name, owner
        waiting += [(child, own or parent, owner) for child in node.get("children", ())]


def _descends(each: Object, ancestor: Object) -> bool:
    while each and each != ancestor:
        each = each.parent
    return each is not None
