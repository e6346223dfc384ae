"""Makes Blender properties out of declared settings, and carries values between the two."""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from bpy import props

from ..settings import SettingSpec
from ..settings.declare import ALL_LAYERS, choice_label
from ..settings.keys import KEY_LABELS
from ..values import setting_value

LAYER_COUNT = 32


def stored_property(spec: SettingSpec, update: Callable[[Any, Any], None] | None = None) -> Any:
    """Holds metres, seconds and degrees whatever the scene's units, as scripts and presets expect."""
    label = f"{spec.label} ({spec.unit})" if spec.unit in ("1/s", "Hz", "kg") else spec.label
    common: dict[str, Any] = {"name": label, "description": spec.description, "options": set()}
    if update:
        common["update"] = update
    match spec.kind:
        case "switch":
            return props.BoolProperty(default=spec.default, **common)
        case "number":
            unit: Any = "TIME_ABSOLUTE" if spec.unit == "s" else "NONE"
            return props.FloatProperty(default=spec.default, min=spec.low, max=spec.high, unit=unit, **common)
        case "vector":
            size = len(spec.default)
            return props.FloatVectorProperty(default=spec.default, size=size, min=spec.low, max=spec.high, **common)
        case "path":
            common["options"] = {"PATH_SUPPORTS_BLEND_RELATIVE"}
            return props.StringProperty(default=spec.default, subtype="FILE_PATH", **common)
        case "colour":
            return props.FloatVectorProperty(default=spec.default, min=0, max=1, subtype="COLOR_GAMMA", **common)
        case "integer":
            return props.IntProperty(default=spec.default, min=int(spec.low), max=int(spec.high), **common)
        case "mask":
            return props.IntProperty(default=signed(spec.default), **common)
        case "key":
            return props.StringProperty(default=spec.default, **common)
        case "choice":
            items = [(choice, choice_label(choice), spec.description) for choice in spec.choices]
            return props.EnumProperty(items=items, default=spec.default, **common)


def read_values(holder: Any, specs: Iterable[SettingSpec]) -> dict[str, Any]:
    """Checked, since a property accepts NaN, and rounded to the form in which they are exported."""
    return {spec.name: setting_value(spec, _read(spec, getattr(holder, spec.name))) for spec in specs}


def write_values(holder: Any, specs: Iterable[SettingSpec], source: Any) -> None:
    for spec in specs:
        value = getattr(source, spec.name)
        setattr(holder, spec.name, signed(value) if spec.kind == "mask" else value)


def _read(spec: SettingSpec, value: Any) -> Any:
    match spec.kind:
        case "number":
            return tidy(value)
        case "vector" | "colour":
            return [tidy(part) for part in value]
        case "mask":
            return value & ALL_LAYERS
        case "key":
            return value if value in KEY_LABELS else spec.default
    return value


@lru_cache(maxsize=1024)
def tidy(value: float) -> float:
    """The shortest decimal that is the same float32: 0.3, not 0.30000001."""
    stored = struct.pack("f", value)
    for digits in range(1, 10):
        short = float(f"{value:.{digits}g}")
        if abs(short) < 3.4e38 and struct.pack("f", short) == stored:
            return short
    return value


def signed(mask: int) -> int:
    """An IntProperty has a sign, so layer 32 makes it negative."""
    return mask - 2**LAYER_COUNT if mask >= 2 ** (LAYER_COUNT - 1) else mask


def mask_of(toggles: Sequence[bool]) -> int:
    return signed(sum(1 << layer for layer, on in enumerate(toggles) if on))


def layer_toggles(label: str, description: str, holder_of: Callable[[Any], Any], name: str) -> Any:
    """A grid of buttons over the bits of an integer property."""

    def get(self: Any) -> list[bool]:
        mask = getattr(holder_of(self), name)
        return [bool(mask >> layer & 1) for layer in range(LAYER_COUNT)]

    def set_(self: Any, toggles: Sequence[bool]) -> None:
        setattr(holder_of(self), name, mask_of(toggles))

    return props.BoolVectorProperty(
        name=label, description=description, size=LAYER_COUNT, subtype="LAYER", options=set(), get=get, set=set_
    )
