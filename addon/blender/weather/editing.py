"""Blender properties that read and write the scene's weather preset."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import isfinite
from typing import Any, NamedTuple

from bpy import props
from bpy.types import PropertyGroup

from ...formats.weather import WeatherPreset
from ...weather import Climate, Figures, Lightning, State, specs
from ...weather.wording import title
from ..properties import tidy
from .settings import Editor, apply_weather, scene_weather

MOST_WEIGHTS = 64  # States that the climate editor can list.


class Binding(NamedTuple):
    """Reads one value of a preset, and makes a preset with it changed. The second argument is the property group."""

    read: Callable[[WeatherPreset, Any], Any]
    write: Callable[[WeatherPreset, Any, Any], WeatherPreset]

    def field(self, name: str) -> "Binding":
        def write(preset: WeatherPreset, group: Any, value: Any) -> WeatherPreset:
            old = self.read(preset, group)
            new = old._replace(**{name: value}) if hasattr(old, "_replace") else replace(old, **{name: value})
            return self.write(preset, group, new)

        return Binding(lambda preset, group: getattr(self.read(preset, group), name), write)


def bound(kind: Any, binding: Binding, label: str, description: str, **more: Any) -> Any:
    def set_(group: Any, value: Any) -> None:
        apply_weather(group.id_data, binding.write(scene_weather(group.id_data), group, value))

    return kind(
        name=label, description=description, options=set(), set=set_,
        get=lambda group: binding.read(scene_weather(group.id_data), group), **more,
    )  # fmt: skip


def number(binding: Binding, spec: specs.Number, **more: Any) -> Any:
    is_single = spec.shape == "number"

    def write(preset: WeatherPreset, group: Any, value: Any) -> WeatherPreset:
        parts = tuple(map(tidy, (value,) if is_single else value))
        if not all(map(isfinite, parts)):
            return preset
        if spec.shape == "span" and parts[0] > parts[1]:  # Dragging one end past the other takes the other along.
            parts = (parts[1] if parts[0] == tidy(binding.read(preset, group)[0]) else parts[0],) * 2
        return binding.write(preset, group, parts[0] if is_single else parts)

    kind, more = (props.FloatProperty, more) if is_single else (props.FloatVectorProperty, {"size": 2, **more})
    return bound(kind, Binding(binding.read, write), spec.label, spec.description, min=spec.low, max=spec.high, **more)


def choice(binding: Binding, label: str, description: str, ids: Callable[[WeatherPreset], list[Any]]) -> Any:
    """A menu of states or climates. An id of None stands for the climate's own start."""

    def index(preset: WeatherPreset, group: Any) -> int:
        names, chosen = ids(preset), binding.read(preset, group)
        return names.index(chosen) if chosen in names else 0

    return bound(
        props.EnumProperty, Binding(index, lambda preset, group, at: binding.write(preset, group, ids(preset)[at])),
        label, description, items=lambda group, _: _items(*ids(scene_weather(group.id_data))),
    )  # fmt: skip


@cache  # Blender keeps pointers into the strings of an enum's items.
def _items(*names: str | None) -> list[tuple[str, str, str]]:
    return [(name or "CLIMATE", title(name or "Climate's Own"), "") for name in names]


def state_ids(preset: WeatherPreset) -> list[Any]:
    return [each.id for each in preset.options.states]


def edited_state(preset: WeatherPreset, editor: Editor) -> State:
    return next((each for each in preset.options.states if each.id == editor.chosen), preset.options.states[0])


def edited_climate(preset: WeatherPreset, _: Editor | None = None) -> Climate:
    return preset.options.registry().climate(preset.options.climate)


def _with_entry(preset: WeatherPreset, _: Editor, entry: State | Climate) -> WeatherPreset:
    registry = preset.options.registry()
    (registry.register_state if isinstance(entry, State) else registry.register_climate)(entry.content())
    return replace(preset, options=preset.options.with_registry(registry))


PRESET = Binding(lambda preset, _: preset, lambda _preset, _group, new: new)
_STATE, _CLIMATE = Binding(edited_state, _with_entry), Binding(edited_climate, _with_entry)
_LIGHTNING = Binding(lambda *given: edited_state(*given).lightning or Lightning(), _STATE.field("lightning").write)


def _state_picker(label: str, description: str) -> dict[str, Any]:
    """Which state an editor shows. That is no part of the preset."""

    def pick(preset: WeatherPreset, editor: Editor, name: str) -> WeatherPreset:
        editor.chosen = name
        return preset

    return {
        "chosen": props.StringProperty(options={"HIDDEN"}),
        "state": choice(Binding(_STATE.field("id").read, pick), label, description, state_ids),
    }


def _weight(index: int) -> Any:
    def read(preset: WeatherPreset, editor: Editor) -> float:
        weights, ids = dict(edited_climate(preset).successors(edited_state(preset, editor).id)), state_ids(preset)
        return weights.get(ids[index], 0.0) if index < len(ids) else 0.0

    def write(preset: WeatherPreset, editor: Editor, value: float) -> WeatherPreset:
        registry, weights = preset.options.registry(), dict.fromkeys(state_ids(preset)[index : index + 1], value)
        registry.patch_climate(preset.options.climate, {"transitions": {edited_state(preset, editor).id: weights}})
        return replace(preset, options=preset.options.with_registry(registry))

    return number(Binding(read, write), specs.WEIGHT, soft_max=10, step=10, precision=1)


def _use_lightning(preset: WeatherPreset, editor: Editor, on: bool) -> WeatherPreset:
    return _LIGHTNING.write(preset, editor, _LIGHTNING.read(preset, editor) if on else None)


class FootfallStateEditor(PropertyGroup):
    __annotations__ = {
        **_state_picker("State", "The state to edit"),
        **{
            name: number(
                _STATE.field("figures").field(name), spec,
                step=5 if spec.high <= 10 else 100, precision=3 if name == "fog_density" else 2,
            )
            for name, spec in zip(Figures._fields, specs.FIGURES, strict=True)
        },
        "use_lightning": bound(
            props.BoolProperty, Binding(lambda *given: edited_state(*given).lightning is not None, _use_lightning),
            "Lightning", "Whether lightning strikes in this state",
        ),
        **{spec.key: number(_LIGHTNING.field(spec.key), spec) for spec in specs.LIGHTNING},
        "distance": number(_LIGHTNING.field("distance"), specs.DISTANCE, step=1000, precision=0),
    }  # fmt: skip


class FootfallClimateEditor(PropertyGroup):
    __annotations__ = {
        **_state_picker("After", "The state whose successors are listed"),
        "start": choice(_CLIMATE.field("start"), "Start", "The state in which this climate begins", state_ids),
        "mean_c": number(_CLIMATE.field("mean_c"), specs.MEAN, step=50, precision=1),
        "swing_c": number(_CLIMATE.field("swing_c"), specs.SWING, step=50, precision=1),
        "humidity_offset": number(_CLIMATE.field("humidity_offset"), specs.HUMIDITY_OFFSET),
        "blend_minutes": number(_CLIMATE.field("blend_minutes"), specs.BLEND_MINUTES, step=100, precision=1),
        "dwell_hours": number(_CLIMATE.field("dwell_hours"), specs.DWELL, soft_min=0.05, step=25),
        "front_direction": number(_CLIMATE.field("front_direction"), specs.FRONT),
        **{f"weight_{index}": _weight(index) for index in range(MOST_WEIGHTS)},
    }
