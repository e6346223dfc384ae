"""The settings of a studio's abilities in a scene.

They are kept in one custom property, which outlives the plugin. While it is loaded, each has a Blender property too.
"""

from collections.abc import Mapping
from typing import Any

from bpy import props
from bpy.types import Scene

from ..motion.abilities import LISTENERS
from ..settings import SettingSpec
from ..settings.added import ADDED_SPECS, is_added_name, is_plain_value
from ..values import setting_value
from .properties import tidy
from .registration import registration

_STORE = "footfall_abilities"
_PREFIX = "footfall_added_"


def property_name(setting: str) -> str:
    return _PREFIX + setting.replace(".", "__")


def read_added(scene: Scene) -> dict[str, Any]:
    """Checked, if their ability is registered."""
    return {
        name: setting_value(ADDED_SPECS[name], value) if name in ADDED_SPECS else value
        for name, value in _stored(scene).items()
    }


def write_added(scene: Scene, values: Mapping[str, Any]) -> None:
    """Replaces them all."""
    if values:
        scene[_STORE] = dict(values)
    elif scene.get(_STORE) is not None:
        del scene[_STORE]


def _stored(scene: Scene) -> dict[str, Any]:
    store = scene.get(_STORE)
    items = store.items() if hasattr(store, "to_dict") else ()
    return {name: value for name, value in items if is_added_name(name) and is_plain_value(value)}


def _definition(spec: SettingSpec) -> Any:
    kind = type(spec.default)

    def get(scene: Scene) -> Any:
        return kind(_stored(scene).get(spec.name, spec.default))

    def set_(scene: Scene, value: Any) -> None:
        if is_plain_value(value):
            write_added(scene, _stored(scene) | {spec.name: spec.clamp(tidy(value)) if kind is float else value})

    common: dict[str, Any] = {
        "name": f"{spec.label} ({spec.unit})" if spec.unit else spec.label, "description": spec.description,
        "default": spec.default, "get": get, "set": set_, "options": set(),
    }  # fmt: skip
    if kind is bool:
        return props.BoolProperty(**common)
    define: Any = props.IntProperty if kind is int else props.FloatProperty
    return define(min=kind(spec.low), max=kind(spec.high), **common)


def _remove_properties() -> None:
    for name in [name for name in vars(Scene) if name.startswith(_PREFIX)]:
        delattr(Scene, name)


def _follow_abilities() -> None:
    _remove_properties()
    for spec in ADDED_SPECS.values():
        setattr(Scene, property_name(spec.name), _definition(spec))


_register, unregister = registration(hooks=[(LISTENERS, _follow_abilities)], cleanup=_remove_properties)


def register() -> None:
    _register()
    _follow_abilities()
