"""A Godot 4 player as one .tscn file: body, capsule, camera and a built-in script."""

import json
import re
from typing import Any

from .godot import BODY, CAMERA, SCRIPT, SHAPE


def scene_text(header: dict[str, Any], sections: dict[str, dict[str, Any]], script: str) -> str:
    camera = dict(sections[CAMERA])
    eye = camera.pop("position")
    body = {
        "editor_description": "\n".join(["Written by Footfall. Inherit this scene to add to it.", *header["notes"]]),
        **sections[BODY],
        "floor_constant_speed": True,  # Footfall measures speed along the slope.
    }
    metadata = {f"metadata/footfall_{key}": header[key] for key in ("format", "version", "name", "not_expressed")}
    source = re.sub(r'["\\]', r"\\\g<0>", script)  # It keeps its lines, for version control.
    blocks = (
        ["[gd_scene load_steps=3 format=3]"],
        ['[sub_resource type="GDScript" id="GDScript_player"]', f'script/source = "{source}"'],
        [
            '[sub_resource type="CapsuleShape3D" id="CapsuleShape3D_player"]',
            *_properties({"resource_local_to_scene": True, **sections[SHAPE]}),  # Crouching resizes it.
        ],
        [
            '[node name="Player" type="CharacterBody3D"]',
            *_properties(body),
            'script = SubResource("GDScript_player")',
            *_properties(sections[SCRIPT] | metadata),
        ],
        [
            '[node name="CollisionShape3D" type="CollisionShape3D" parent="."]',
            _placed((0.0, sections[SHAPE]["height"] / 2, 0.0)),
            'shape = SubResource("CapsuleShape3D_player")',
        ],
        ['[node name="Camera3D" type="Camera3D" parent="."]', _placed(eye), *_properties({"current": True, **camera})],
    )
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _placed(position: tuple[float, float, float]) -> str:
    return f"transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {', '.join(map(repr, position))})"


def _properties(properties: dict[str, Any]) -> list[str]:
    """Godot reads JSON's numbers, strings and objects."""
    return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in properties.items()]
