"""The schema of the markers file. The command that prints it runs without numpy."""

from typing import Any

from .engines.dialects import DIALECTS

FORMAT, VERSION = "footfall.markers", 1
VOLUME_KINDS = ("kill", "trigger", "pad", "teleport", "water", "ladder", "checkpoint", "bounds")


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
        "format": {"const": FORMAT}, "version": {"const": VERSION}, "name": text, "engine": {"enum": [*DIALECTS]},
        "unit": {"enum": ["metre", "centimetre"]}, "up": {"enum": ["Y", "Z"]},
        "handedness": {"enum": ["left", "right"]}, "markers": array(marker, "The first spawn is the active one"),
    }  # fmt: skip
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema", "title": FORMAT, **record(document),
        "$defs": {"vector": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3}},
    }  # fmt: skip
