"""A Godot 4 player as one .tscn file: body, capsule, camera, and a node with a built-in script for each ability."""

from typing import Any

from ...settings import Settings
from .godot import BODY, CAMERA, PARTS, SCRIPT, SHAPE
from .godot_text import block, call, document, multiline, placed, template

_CAPSULE = "CapsuleShape3D_player"


def scene_text(header: dict[str, Any], sections: dict[str, dict[str, Any]], settings: Settings) -> str:
    camera = dict(sections[CAMERA])
    eye = camera.pop("position")
    parts = [part for part in PARTS if part.is_used(settings)]
    scripts = ["player", *(part.script for part in parts)]
    body = {
        "editor_description": "\n".join(["Written by Footfall. Inherit this scene to add to it.", *header["notes"]]),
        **sections[BODY],
        "floor_constant_speed": True,  # Footfall measures speed along the slope.
        **_script("player"),
        **sections[SCRIPT],
        **{f"metadata/footfall_{key}": header[key] for key in ("format", "version", "name", "not_expressed")},
    }
    shape = {"resource_local_to_scene": True, **sections[SHAPE]}  # Crouching resizes it.
    collider = {"transform": placed((0.0, shape["height"] / 2, 0.0)), "shape": call("SubResource", _CAPSULE)}
    return document([
        block("gd_scene", load_steps=len(scripts) + 2, format=3),
        *(_source(name) for name in scripts),
        block("sub_resource", shape, type=SHAPE, id=_CAPSULE),
        block("node", body, name="Player", type=BODY, groups=["footfall_player"]),
        block("node", collider, name="CollisionShape3D", type="CollisionShape3D", parent="."),
        block("node", {"transform": placed(eye), "current": True, **camera}, name=CAMERA, type=CAMERA, parent="."),
        *(block("node", _script(part.script) | sections.get(part.name, {}), name=part.name, type="Node", parent=".")
          for part in parts),
    ])  # fmt: skip


def _source(name: str) -> str:
    source = {"script/source": multiline(template(f"{name}.gd"))}
    return block("sub_resource", source, type="GDScript", id=f"GDScript_{name}")


def _script(name: str) -> dict[str, Any]:
    return {"script": call("SubResource", f"GDScript_{name}")}
