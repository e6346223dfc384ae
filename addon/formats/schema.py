"""JSON Schemas for presets and routes. They describe the form that we write: the readers forgive more."""

from collections.abc import Callable, Mapping
from typing import Any

from ..settings import SettingSpec, specs_of
from ..settings.added import NAME_PATTERN
from ..settings.keys import KEY_LABELS
from ..settings.scenery import Scenery
from ..weather.specs import DRY_OUT, FOG_DISTANCE, RISE, RULES, SEED, START_HOUR, TIME_SCALE, Number
from . import preset, route_keys
from .document import every_spec
from .markers_schema import markers_schema

Schema = dict[str, Any]
_SETTINGS: Schema = {"$ref": "#/$defs/settings"}
_TEXT: Schema = {"type": "string"}
_SWITCH: Schema = {"type": "boolean"}


def number(low: float, high: float, kind: str = "number") -> Schema:
    return {"type": kind, "minimum": low, "maximum": high}


def record(properties: Mapping[str, Schema], *required: str) -> Schema:
    """An unknown key is a fault here, since it is most often a misspelling."""
    return {
        "type": "object", "properties": dict(properties), "required": list(required), "additionalProperties": False,
    }  # fmt: skip


def declared(declaration: type) -> Schema:
    return record({name: _setting(spec) for name, spec in specs_of(declaration).items()})


def preset_schema() -> Schema:
    sections = {"controller": _SETTINGS, "weather": _weather(), "scenery": declared(Scenery)}
    return _document(preset.FORMAT, preset.VERSION, {"checksum": _TEXT, "name": _TEXT, **sections})


def route_schema() -> Schema:
    step = {name: _shape(spec) for name, spec in route_keys.STEP_KEYS.items()}
    step |= {"settings": _SETTINGS, "moved": {"type": "object", "additionalProperties": _shape(route_keys.PLACEMENT)}}
    keys = {name: _shape(spec) for name, spec in route_keys.ROUTE_KEYS.items()}
    keys |= {"settings": _SETTINGS, "steps": {"type": "array", "items": record(step, "ticks")}}
    return _document(route_keys.FORMAT, route_keys.VERSION, keys, "spawn", "steps")


SCHEMAS: dict[str, Callable[[], Schema]] = {"preset": preset_schema, "route": route_schema, "markers": markers_schema}


def _document(kind: str, version: int, keys: Mapping[str, Schema], *required: str) -> Schema:
    header = {"$schema": _TEXT, "format": {"const": kind}, "version": number(1, version, "integer")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": kind,
        **record({**header, **keys}, "format", "version", *required),
        "$defs": {"settings": _settings()},
    }


def _settings() -> Schema:
    """A plugin's are allowed whether or not it is loaded, as the readers keep them."""
    known = record({name: _setting(spec) for name, spec in every_spec().items()})
    return known | {"patternProperties": {NAME_PATTERN: {"type": ["number", "boolean"]}}}


def _setting(spec: SettingSpec) -> Schema:
    title = f"{spec.label} ({spec.unit})" if spec.unit else spec.label
    default = list(spec.default) if isinstance(spec.default, tuple) else spec.default
    return {"title": title, "description": spec.description, **_shape(spec), "default": default}


def _shape(spec: SettingSpec) -> Schema:
    match spec.kind:
        case "switch":
            return _SWITCH
        case "number":
            return number(spec.low, spec.high)
        case "integer" | "mask":
            return number(int(spec.low), int(spec.high), "integer")
        case "vector" | "colour":
            count = len(spec.default)
            return {"type": "array", "items": number(spec.low, spec.high), "minItems": count, "maxItems": count}
        case "path":
            return _TEXT
        case "key" | "choice":
            return {"enum": list(spec.choices or KEY_LABELS)}


def _weather() -> Schema:
    """States and climates refer to one another, so their insides are left to the reader."""

    def ranges(*specs: Number) -> Schema:
        return {spec.key: number(spec.low, spec.high) for spec in specs}

    kinds = ("states", "climates")
    return record({
        **ranges(SEED, TIME_SCALE, START_HOUR, FOG_DISTANCE),
        "climate": _TEXT,
        "start": {"type": ["string", "null"]},
        "autoSchedule": _SWITCH,
        "wetness": record(ranges(RISE, DRY_OUT)),
        **{kind: {"type": "array", "items": {"type": "object"}} for kind in kinds},
        "patch": record({kind: {"type": "object"} for kind in kinds}),
        "remove": record({kind: {"type": "array", "items": _TEXT} for kind in kinds}),
        "bridgeRules": record(ranges(*RULES)),
        "pushPlayer": _SWITCH,
    })  # fmt: skip
