"""A level as Godot scenes: its collision, and the scene that adds the visuals, the markers and the player."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import atan2, cos, sin
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array
from ...collision import Body, World
from ...motion.spawning import RESPAWN_DEPTH
from ...settings import Settings
from ..markers_schema import VOLUME_KINDS
from .godot_shapes import SPACE, Shapes, faces_of, packed, transform
from .godot_text import Code, block, call, document, literal, template
from .markers import Marker

LEVEL, COLLISION, PLAYER, VISUALS = "level.tscn", "collision.tscn", "player.tscn", "level.glb"
KEEP_IMPORT = '[remap]\n\nimporter="keep"\n'  # The editor then ships the file as it is.
_SCRIPT_OF = {"spawn": "", "exit": "goal", "trigger": "volume", "water": "volume"}  # The others have their kind's name.
_BASES = {"key": "goal", **dict.fromkeys(VOLUME_KINDS, "volume")}
_COLOURS = {
    "goal": (0.3, 0.9, 0.3, 1), "exit": (0.1, 1.0, 0.6, 1), "key": (1.0, 0.8, 0.1, 1), "lock": (0.9, 0.55, 0.1, 1),
    "link": (0.7, 0.7, 1.0, 1), "kill": (1.0, 0.15, 0.1, 0.4), "pad": (1.0, 0.3, 0.8, 0.6),
    "teleport": (0.6, 0.3, 1.0, 0.4), "water": (0.1, 0.45, 0.9, 0.45), "ladder": (0.9, 0.7, 0.3, 0.35),
    "checkpoint": (0.3, 0.9, 0.9, 0.12),
}  # fmt: skip


class GodotLevel(NamedTuple):
    name: str
    folder: str  # Its res:// path. The scripts are in "scripts" beside it.
    world: World
    markers: Sequence[Marker]
    settings: Settings
    scale: float  # Metres per unit of the glTF file.
    shown: Collection[str]  # The labels of the meshes in the glTF file.


def project_text(level: GodotLevel) -> str:
    sections: dict[str, dict[str, Any]] = {
        "application": {"config/name": level.name, "run/main_scene": f"{level.folder}/{LEVEL}"},
        "physics": {"common/physics_ticks_per_second": level.settings.player_fps, "3d/physics_engine": "Jolt Physics"},
        "rendering": {"renderer/rendering_method": "gl_compatibility", "anti_aliasing/quality/msaa_3d": 2},
    }
    lines = (
        "\n".join([f"[{name}]", "", *(f"{key}={literal(value)}" for key, value in section.items())])
        for name, section in sections.items()
    )
    return document(["config_version=5", *lines])


def level_files(level: GodotLevel) -> tuple[dict[str, str], dict[str, str]]:
    """The scenes and the scripts that they need, each by its file's name."""
    scene, collision = _Scene(level.folder), _Scene(level.folder)
    root = collision.node(None, "Collision", "Node3D")
    paths = {body: collision.solid(root, body, level.settings) for body in level.world.bodies}
    fall_limit = round(level.world.lowest - RESPAWN_DEPTH, 3)
    root = scene.node(None, level.name, "Node3D", {"script": scene.script("level"), "fall_limit": fall_limit})
    visuals = {"transform": transform((0, 0, 0), np.eye(3) * level.scale), "script": scene.script("visuals")}
    scene.node(root, "Visuals", "Node3D", visuals | {"file": f"{level.folder}/{VISUALS}"})
    scene.node(root, "Collision", instance=scene.instance(COLLISION))
    holder = scene.node(root, "Markers", "Node3D")
    for marker in level.markers:
        _add_marker(scene, holder, marker, level, paths)
    start = next(each for each in level.markers if each.kind == "spawn")
    scene.node(root, "Player", None, {"transform": _placement(start)}, instance=scene.instance(PLAYER))
    _add_scenery(scene, root)
    scripts = {f"{name}.gd": template(f"{name}.gd") for name in sorted(scene.scripts)}
    return {COLLISION: collision.text(), LEVEL: scene.text()}, scripts


class _Scene:
    def __init__(self, folder: str) -> None:
        self.shapes, self.scripts, self._folder = Shapes(), set[str](), folder
        self.resources: list[str] = []
        self._external: dict[str, str] = {}
        self._nodes: list[str] = []
        self._names = Counter[tuple[str | None, str]]()

    def node(
        self, parent: str | None, name: str, kind: str | None = None, properties: dict[str, Any] | None = None,
        **attributes: Any,
    ) -> str:  # fmt: skip
        """Returns its path. The name loses what Godot does not allow in one, and is numbered if it is taken."""
        unique = stem = re.sub(r'[.:@/"%\\\x00-\x1f]', "_", name).strip() or "_"
        while self._names[parent, unique]:
            self._names[parent, stem] += 1
            unique = f"{stem} {self._names[parent, stem]}"
        self._names[parent, unique] = 1
        self._nodes.append(block("node", properties, name=unique, type=kind, parent=parent, **attributes))
        return "." if parent is None else f"{parent}/{unique}".removeprefix("./")

    def solid(self, parent: str, body: Body, settings: Settings) -> str:
        shape, placed = self.shapes.solid(body)
        # Godot has no exclusion mask, so such a body leaves the layers that the player collides with.
        layers = body.layers & ~settings.collision_mask if body.layers & settings.exclusion_mask else body.layers
        properties = {"transform": placed, "collision_layer": layers, "collision_mask": 0}
        path = self.node(parent, body.label, "StaticBody3D", properties | {"metadata/footfall_name": body.label})
        self.node(path, "Shape", "CollisionShape3D", {"shape": shape})
        return path

    def script(self, name: str) -> Code:
        self.scripts |= {name, _BASES.get(name, name)}
        return self._refer("Script", f"{self._folder.rpartition('/')[0]}/scripts/{name}.gd", name)

    def instance(self, file: str) -> Code:
        return self._refer("PackedScene", f"{self._folder}/{file}", file.removesuffix(".tscn"))

    def text(self) -> str:
        header = block("gd_scene", format=3)
        return document([header, *self._external.values(), *self.resources, *self.shapes.blocks, *self._nodes])

    def _refer(self, kind: str, path: str, name: str) -> Code:
        self._external[name] = block("ext_resource", type=kind, path=path, id=name)
        return call("ExtResource", name)


def _add_marker(scene: _Scene, parent: str, marker: Marker, level: GodotLevel, paths: dict[Body, str]) -> None:
    kind, details, origin = marker.kind, marker.details, SPACE.points(marker.position)
    properties: dict[str, Any] = {"transform": _placement(marker)}
    attributes: dict[str, Any] = {"groups": [f"footfall_{kind}"]}
    is_volume = kind in VOLUME_KINDS
    if is_volume:
        shape, is_convex = scene.shapes.volume(marker.bodies[0], faces := faces_of(marker.bodies[0], origin))
        properties |= {"collision_layer": details["layers"], "collision_mask": details["layers"] * is_convex}
    if script := _SCRIPT_OF.get(kind, kind):
        properties |= {"script": scene.script(script), "label": marker.name}
    properties |= {name: details[name] for name in ("reach", "key", "type", "both_ways") if name in details}
    properties |= {name: call("PackedStringArray", *details[name]) for name in ("needs", "keys") if name in details}
    if "walls" in details:
        planes = ((SPACE.directions(normal), SPACE.points(point) - origin) for point, normal in details["walls"])
        listed = (call("Plane", *np.append(normal, normal @ point).round(6).tolist()) for normal, point in planes)
        properties["sides"] = Code(f"Array[Plane]([{', '.join(listed)}])")
    if is_volume:
        properties["faces"] = packed(faces)
    elif solids := [call("NodePath", f"../../Collision/{paths[body]}") for body in marker.bodies if body in paths]:
        properties["bodies"] = Code(f"[{', '.join(solids)}]")
        attributes["node_paths"] = call("PackedStringArray", "bodies")
    node_type = "Area3D" if is_volume else "Marker3D" if kind == "spawn" else "Node3D"
    path = scene.node(parent, marker.name, node_type, properties, **attributes)
    if is_volume:
        scene.node(path, "Shape", "CollisionShape3D", {"shape": shape})
    if "target" in details:
        target = scene.node(
            path, "Target", "Marker3D", {"transform": transform(SPACE.points(details["target"]) - origin)}
        )
        if details.get("both_ways"):
            _add_stand_in(scene, target, marker, origin)
    if kind in _COLOURS and not any(name in level.shown for name in (marker.name, *(b.label for b in marker.bodies))):
        _add_stand_in(scene, path, marker, origin)


def _add_stand_in(scene: _Scene, parent: str, marker: Marker, origin: Array) -> None:
    properties = {"script": scene.script("stand_in"), "colour": call("Color", *_COLOURS[marker.kind])}
    if marker.kind == "lock":
        properties["faces"] = packed(np.concatenate([faces_of(body, origin) for body in marker.bodies]))
    scene.node(parent, "StandIn", "Node3D", properties, groups=["footfall_stand_in"])


def _placement(marker: Marker) -> Code:
    x, y, _ = marker.details.get("forward", (0.0, 1.0, 0.0))
    turn = atan2(-x, y)
    basis = np.array([(cos(turn), 0, sin(turn)), (0, 1, 0), (-sin(turn), 0, cos(turn))])
    return transform(SPACE.points(marker.position), basis)


def _add_scenery(scene: _Scene, root: str) -> None:
    """Enough light to play by, indoors too, and the display."""
    environment = {
        "background_mode": 2, "sky": call("SubResource", "Sky"), "ambient_light_source": 2,
        "ambient_light_color": call("Color", 1, 1, 1, 1), "ambient_light_energy": 0.2,
    }  # fmt: skip
    scene.resources += [
        block("sub_resource", type="ProceduralSkyMaterial", id="SkyMaterial"),
        block("sub_resource", {"sky_material": call("SubResource", "SkyMaterial")}, type="Sky", id="Sky"),
        block("sub_resource", environment, type="Environment", id="Environment"),
    ]
    light = scene.node(root, "Light", "WorldEnvironment", {"environment": call("SubResource", "Environment")})
    sun = {"rotation": call("Vector3", -0.95, 0.6, 0), "light_energy": 0.15, "shadow_enabled": True}
    scene.node(light, "Sun", "DirectionalLight3D", sun)
    for name, turn in (("Fill", (-0.5, 0.35, 0)), ("Back", (0.15, 4.2, 0))):  # They tell walls apart in the shade.
        fill = {"rotation": call("Vector3", *turn), "light_energy": 0.3, "light_specular": 0.0, "sky_mode": 1}
        scene.node(light, name, "DirectionalLight3D", fill)
    status = {
        "offset_left": 16.0, "offset_top": 12.0, "auto_translate_mode": 2,
        "theme_override_colors/font_outline_color": call("Color", 0, 0, 0, 1),
        "theme_override_constants/outline_size": 6, "theme_override_font_sizes/font_size": 20,
    }  # fmt: skip
    scene.node(scene.node(root, "Display", "CanvasLayer"), "Status", "Label", status)
