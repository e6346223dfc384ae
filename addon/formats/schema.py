"""JSON Schemas for presets and routes. They describe the form that we write: the readers forgive more."""

from collections.abc import Callable, Mapping
from typing import Any

from ..motion import Command
from ..settings import Settings, SettingSpec, specs_of
from ..settings.keys import KEY_LABELS
from ..settings.modes import MODES
from ..settings.scenery import Scenery
from ..weather.bridges import RULES
from ..weather.options import FASTEST, SLOWEST
from . import preset, route
from .weather import FOG_DISTANCES

Schema = dict[str, Any]
_SETTINGS: Schema = {"$ref": "#/$defs/settings"}
_TEXT: Schema = {"type": "string"}
_SWITCH: Schema = {"type": "boolean"}


def number(low: float, high: float, kind: str = "number") -> Schema:
    return {"type": kind, "minimum": low, "maximum": high}


def numbers(count: int, low: float, high: float) -> Schema:
    return {"type": "array", "items": number(low, high), "minItems": count, "maxItems": count}


def record(properties: Mapping[str, Schema], *required: str) -> Schema:
    """An unknown key is a fault here, since it is most often a misspelling."""
    return {
        "type": "object", "properties": dict(properties), "required": list(required), "additionalProperties": False,
    }  # fmt: skip


def declared(declaration: type) -> Schema:
    """The schema of any dataclass of declared settings."""
    return record({name: _setting(spec) for name, spec in specs_of(declaration).items()})


def preset_schema() -> Schema:
    sections = {
        "name": _TEXT,
        "controller": _SETTINGS,
        "weather": _weather(),
        "scenery": declared(Scenery),
    }
    return _document(preset.FORMAT, preset.VERSION, sections)


def route_schema() -> Schema:
    position = numbers(3, -1e7, 1e7)
    step = {
        **{name: _like(default) for name, default in Command._field_defaults.items()},
        "ticks": number(0, route.MOST_TICKS, "integer"),
        "heading": number(-1e9, 1e9),
        "move": numbers(2, -1e6, 1e6),
        "pitch": number(-90, 90),
        "rise": number(-1, 1),
        "push": numbers(2, -1e4, 1e4),
        "mode": {"enum": list(MODES)},
        "turn": number(-1, 1),
        "wind": numbers(2, -1e4, 1e4),
        "moved": {"type": "object", "additionalProperties": numbers(4, -1e7, 1e7)},
        "teleport": position,
        "settings": _SETTINGS,
    }
    keys = {
        "spawn": position,
        "scale": number(route.LEAST_SCALE, route.MOST_SCALE),
        "animate": _SWITCH,
        "start_frame": number(-1e6, 1e6, "integer"),
        "settings": _SETTINGS,
        "steps": {"type": "array", "items": record(step, "ticks")},
    }
    return _document(route.FORMAT, route.VERSION, keys, "spawn", "steps")


SCHEMAS: dict[str, Callable[[], Schema]] = {"preset": preset_schema, "route": route_schema}


def _document(kind: str, version: int, keys: Mapping[str, Schema], *required: str) -> Schema:
    header = {"$schema": _TEXT, "format": {"const": kind}, "version": number(1, version, "integer")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": kind,
        **record({**header, **keys}, "format", "version", *required),
        "$defs": {"settings": declared(Settings)},
    }


def _setting(spec: SettingSpec) -> Schema:
    match spec.kind:
        case "switch":
            shape = _SWITCH
        case "number":
            shape = number(spec.low, spec.high)
        case "integer" | "mask":
            shape = number(int(spec.low), int(spec.high), "integer")
        case "vector" | "colour":
            shape = numbers(len(spec.default), spec.low, spec.high)
        case "path":
            shape = _TEXT
        case "key" | "choice":
            shape = {"enum": list(spec.choices or KEY_LABELS)}
    title = f"{spec.label} ({spec.unit})" if spec.unit else spec.label
    default = list(spec.default) if isinstance(spec.default, tuple) else spec.default
    return {"title": title, "description": spec.description, **shape, "default": default}


def _like(default: Any) -> Schema:
    """For a field that declares nothing but its default."""
    if isinstance(default, tuple):
        return {"type": "array", "items": {"type": "number"}, "minItems": len(default), "maxItems": len(default)}
    return {bool: _SWITCH, str: _TEXT, int: {"type": "integer"}, float: {"type": "number"}}.get(type(default), {})


def _weather() -> Schema:
    """States and climates refer to one another, so their insides are left to the reader."""
    kinds = ("states", "climates")
    return record({
        "seed": number(-(2**53), 2**53),
        "climate": _TEXT,
        "start": {"type": ["string", "null"]},
        "timeScale": number(SLOWEST, FASTEST),
        "startHour": number(-1e6, 1e6),
        "autoSchedule": _SWITCH,
        "wetness": record(dict.fromkeys(("riseSeconds", "dryOutSeconds"), number(0.001, 1e9))),
        **{kind: {"type": "array", "items": {"type": "object"}} for kind in kinds},
        "patch": record({kind: {"type": "object"} for kind in kinds}),
        "remove": record({kind: {"type": "array", "items": _TEXT} for kind in kinds}),
        "bridgeRules": record({rule.key: number(rule.low, rule.high) for rule in RULES}),
        "fogDistance": number(*FOG_DISTANCES),
        "pushPlayer": _SWITCH,
    })  # fmt: skip
