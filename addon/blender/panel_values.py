"""`scene.footfall.shown`: the stored settings as panels show them, in Blender's own units. It stores nothing."""

from collections.abc import Callable
from math import degrees, radians
from operator import attrgetter
from typing import Any

from bpy import props
from bpy.types import PropertyGroup

from ..ballistics import apex_height
from ..settings import Settings, SettingSpec, specs_of
from ..settings.derived import JUMP_HEIGHT, STANDING_HEIGHT, capsule_height_for, jump_power_for
from .accessors import properties_of
from .properties import layer_toggles
from .units import display_scale

_BLENDER_UNITS: dict[str, Any] = {"m": "LENGTH", "m/s": "VELOCITY", "m/s²": "ACCELERATION", "°": "ROTATION"}
_RESIZING = ("capsule_radius", "capsule_height")


class FootfallShown(PropertyGroup):
    pass


def is_converted(spec: SettingSpec) -> bool:
    return spec.kind == "mask" or spec.unit in _BLENDER_UNITS


def _stored(shown: Any) -> Settings:
    return properties_of(shown.id_data)


def _to_blender(shown: Any, value: float, unit: str) -> float:
    return radians(value) if unit == "°" else value / display_scale(shown.id_data)


def _from_blender(shown: Any, value: float, unit: str) -> float:
    # Six digits drop the noise of the conversion, so a typed 45° is stored as 45.
    return float(f"{degrees(value) if unit == '°' else value * display_scale(shown.id_data):.6g}")


def _full_height(stored: Settings) -> float:
    return stored.capsule_height + 2 * stored.capsule_radius


def _assign(stored: Settings, name: str, value: Any) -> None:
    before = _full_height(stored)
    setattr(stored, name, value)
    if name in _RESIZING and stored.scale_camera_offset:
        eye: Any = stored.camera_position_offset
        eye[2] = float(f"{eye[2] * _full_height(stored) / before:.6g}")


def _number(
    spec: SettingSpec, default: float, read: Callable[[Settings], float], write: Callable[[Settings, float], None]
) -> Any:
    unit = spec.unit
    # A length's limits depend on the scene's unit scale, so the stored property enforces them.
    limits: Any = {"min": radians(spec.low), "max": radians(spec.high)} if unit == "°" else {"min": 0.0}
    return props.FloatProperty(
        name=spec.label, description=spec.description, unit=_BLENDER_UNITS[unit], precision=3, options=set(),
        default=radians(default) if unit == "°" else default, step={"°": 100, "m": 1}.get(unit, 10), **limits,
        get=lambda self: _to_blender(self, read(_stored(self)), unit),
        set=lambda self, value: write(_stored(self), _from_blender(self, value, unit)),
    )  # fmt: skip


def _converted(spec: SettingSpec) -> Any:
    name, unit = spec.name, spec.unit
    if spec.kind == "mask":
        return layer_toggles(spec.label, spec.description, _stored, name)
    if spec.kind == "vector":
        return props.FloatVectorProperty(
            name=spec.label, description=spec.description, subtype="TRANSLATION", unit=_BLENDER_UNITS[unit],
            default=spec.default, step=1, precision=3, options=set(),
            get=lambda self: [_to_blender(self, part, unit) for part in getattr(_stored(self), name)],
            set=lambda self, parts: setattr(_stored(self), name, [_from_blender(self, part, unit) for part in parts]),
        )  # fmt: skip
    return _number(spec, spec.default, attrgetter(name), lambda stored, value: _assign(stored, name, value))


FootfallShown.__annotations__ = {
    **{name: _converted(spec) for name, spec in specs_of(Settings).items() if is_converted(spec)},
    "standing_height": _number(
        STANDING_HEIGHT, Settings().standing_height, _full_height,
        lambda stored, value: _assign(stored, "capsule_height", capsule_height_for(value, stored)),
    ),
    "jump_height": _number(
        JUMP_HEIGHT, Settings().jump_height, lambda stored: apex_height(stored.jump_power, stored.gravity),
        lambda stored, value: _assign(stored, "jump_power", jump_power_for(value, stored)),
    ),
}  # fmt: skip
