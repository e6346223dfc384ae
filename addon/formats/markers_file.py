"""The markers file: a level's markers as JSON, in an engine's units and axes. And its schema."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..collision import Body
from .engines.markers import VOLUME_KINDS, Marker
from .files import json_text

FORMAT, VERSION = "footfall.markers", 1


class Space(NamedTuple):
    """Where an engine's default glTF or FBX import puts Blender's axes, so that markers line up with the meshes."""

    unit: str
    per_metre: float
    up: str
    handedness: str
    axes: tuple[tuple[int, int, int], ...]  # Its X, Y and Z in Blender's.

    def directions(self, vectors: Any) -> Array:
        turned: Array = np.asarray(vectors, dtype=float) @ np.transpose(self.axes)
        return turned

    def points(self, points: Any) -> Array:
        return self.directions(points) * self.per_metre


SPACES = {
    "godot": Space("metre", 1, "Y", "right", ((1, 0, 0), (0, 0, 1), (0, -1, 0))),
    "unity": Space("metre", 1, "Y", "left", ((-1, 0, 0), (0, 0, 1), (0, -1, 0))),
    "unreal": Space("centimetre", 100, "Z", "left", ((1, 0, 0), (0, -1, 0), (0, 0, 1))),
    "unigine": Space("metre", 1, "Z", "right", ((1, 0, 0), (0, 1, 0), (0, 0, 1))),
}


def markers_text(name: str, markers: Sequence[Marker], engine: str) -> str:
    space = SPACES[engine]
    header = {"format": FORMAT, "version": VERSION, "name": name, "engine": engine}
    header |= {"unit": space.unit, "up": space.up, "handedness": space.handedness}
    return json_text({**header, "markers": [_entry(each, space) for each in markers]}, ["markers"])


def _entry(marker: Marker, space: Space) -> dict[str, Any]:
    entry: dict[str, Any] = {"kind": marker.kind, "name": marker.name}
    for key, value in {"position": marker.position, **marker.details}.items():
        match key:
            case "position" | "target" | "velocity":
                value = _placed(value, space)
            case "forward":
                value = _rounded(space.directions(value))
            case "reach":
                value = _rounded(value * space.per_metre)
            case "walls":
                value = [
                    {"point": _placed(point, space), "normal": _rounded(space.directions(normal))}
                    for point, normal in value
                ]
        entry[key] = value
    if marker.kind in VOLUME_KINDS:
        return entry | _shape(marker.bodies[0], space)
    if marker.kind not in ("spawn", "link"):
        entry["objects"] = sorted({body.label for body in marker.bodies})
    return entry


def _shape(body: Body, space: Space) -> dict[str, Any]:
    points, corners = np.unique(_placed(body.triangles().reshape(-1, 3), space), axis=0, return_inverse=True)
    box = {"min": _rounded(points.min(axis=0)), "max": _rounded(points.max(axis=0))}
    return {**box, "points": _rounded(points), "triangles": corners.ravel().tolist()}


def _placed(points: Any, space: Space) -> Any:
    """To a tenth of a millimetre, which drops the noise of Blender's float32."""
    return _rounded(space.points(np.round(points, 4)))


def _rounded(value: Any) -> Any:
    return (np.round(value, 5) + 0.0).tolist()


def markers_schema() -> dict[str, Any]:
    def vector(description: str) -> dict[str, Any]:
        return {"$ref": "#/$defs/vector", "description": description}

    def record(properties: dict[str, Any]) -> dict[str, Any]:
        return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}

    def array(items: dict[str, Any], description: str) -> dict[str, Any]:
        return {"type": "array", "items": items, "description": description}

    text, count = {"type": "string"}, {"type": "integer", "minimum": 0}
    objects = {"objects": array(text, "The names of its own meshes that collide")}
    reach = {"reach": {"type": "number", "minimum": 0, "description": "How near the capsule must come"}}
    goal: dict[str, Any] = {**reach, "needs": array(text, "The keys that the player is meant to hold here"), **objects}
    feet = vector("Where the feet go")
    volume: dict[str, Any] = {
        "layers": count | {"description": "A bit for each collision layer"},
        "min": vector("A corner of the upright box around it"), "max": vector("The opposite corner"),
        "points": array(vector("In the world"), "Its mesh"),
        "triangles": array(count, "Three indices into points for each"),
    }  # fmt: skip
    wall = record({"point": vector("On the wall, at the ladder's foot"), "normal": vector("Toward the climber")})
    kinds: dict[str, dict[str, Any]] = dict.fromkeys(VOLUME_KINDS, volume) | {
        "spawn": {"forward": vector("The way that the player faces, of length 1")},
        "goal": goal,
        "exit": goal,
        "key": {"key": text, **reach, **objects},
        "lock": {"keys": array(text, "Its objects are solid until the player holds all these"), **objects},
        "link": {"type": {"enum": ["ladder", "lift", "teleporter"]}, "target": feet, "both_ways": {"type": "boolean"}},
        "pad": volume | {"target": vector("The peak of the flight"), "velocity": vector("At the player's gravity")},
        "teleport": volume | {"target": feet},
        "checkpoint": volume | {"target": feet},
        "ladder": volume | {"walls": array(wall, "The sides from which it is climbed")},
    }
    common = {"name": text, "position": vector("A marker's origin, or the middle of a volume or a lock")}
    marker = {"oneOf": [record({"kind": {"const": kind}, **common, **own}) for kind, own in kinds.items()]}
    document = {
        "format": {"const": FORMAT}, "version": {"const": VERSION}, "name": text, "engine": {"enum": [*SPACES]},
        "unit": {"enum": ["metre", "centimetre"]}, "up": {"enum": ["Y", "Z"]},
        "handedness": {"enum": ["left", "right"]}, "markers": array(marker, "The first spawn is the active one"),
    }  # fmt: skip
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema", "title": FORMAT, **record(document),
        "$defs": {"vector": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3}},
    }  # fmt: skip
