"""Blender properties that read and write the scene's weather preset."""

from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from typing import Any

from bpy import props
from bpy.types import PropertyGroup

from ...formats.weather import WeatherPreset
from ...weather import Climate, Figures, Lightning, State
from ...weather.entries import FIGURES, SHORTEST_INTERVAL
from ..properties import tidy
from .presets import apply_weather, scene_weather
from .words import title

Read = Callable[[WeatherPreset, Any], Any]
Write = Callable[[WeatherPreset, Any, Any], WeatherPreset]
_ITEMS: dict[tuple[Any, ...], list[Any]] = {}  # Blender keeps pointers into the strings of an enum's items.


def edited(kind: Any, label: str, description: str, read: Read, write: Write, **more: Any) -> Any:
    def set_(holder: Any, value: Any) -> None:
        if isinstance(value, float):
            if not isfinite(value):
                return
            value = tidy(value)
        apply_weather(holder.id_data, write(scene_weather(holder.id_data), holder, value))

    return kind(
        name=label, description=description, options=set(), set=set_,
        get=lambda holder: read(scene_weather(holder.id_data), holder), **more,
    )  # fmt: skip


def option(kind: Any, name: str, label: str, description: str, **more: Any) -> Any:
    return edited(
        kind, label, description, lambda preset, _: getattr(preset.options, name),
        lambda preset, _, value: replace(preset, options=replace(preset.options, **{name: value})), **more,
    )  # fmt: skip


def choice(label: str, description: str, ids: Callable[[WeatherPreset], list[Any]], read: Read, write: Write) -> Any:
    """A menu of entries. An id of None stands for the climate's own start."""

    def items(holder: Any, _: Any) -> list[Any]:
        names = tuple(ids(scene_weather(holder.id_data)))
        if names not in _ITEMS:
            _ITEMS[names] = [(name or "CLIMATE", title(name or "Climate's Own"), "") for name in names]
        return _ITEMS[names]

    def place(preset: WeatherPreset, holder: Any) -> int:
        names, chosen = ids(preset), read(preset, holder)
        return names.index(chosen) if chosen in names else 0

    def choose(preset: WeatherPreset, holder: Any, index: int) -> WeatherPreset:
        return write(preset, holder, ids(preset)[index])

    return edited(props.EnumProperty, label, description, place, choose, items=items)


def edited_state(preset: WeatherPreset, editor: Any) -> State:
    states = preset.options.states
    return next((each for each in states if each.id == editor.chosen), states[0])


def edited_climate(preset: WeatherPreset, _: Any = None) -> Climate:
    return preset.options.registry().climate(preset.options.climate)


def _patched_state(preset: WeatherPreset, editor: Any, partial: dict[str, Any]) -> WeatherPreset:
    registry = preset.options.registry()
    registry.patch_state(edited_state(preset, editor).id, partial)
    return replace(preset, options=preset.options.with_registry(registry))


def _patched_climate(preset: WeatherPreset, partial: dict[str, Any]) -> WeatherPreset:
    registry = preset.options.registry()
    registry.patch_climate(preset.options.climate, partial)
    return replace(preset, options=preset.options.with_registry(registry))


def _in_order(old: Any, new: Any) -> list[float]:
    """Dragging one end of a range past the other takes the other along."""
    low, high = (tidy(part) if isfinite(part) else before for part, before in zip(new, old, strict=True))
    return [low, max(low, high)] if low != tidy(old[0]) else [min(low, high), high]


def _figure(name: str, key: str, low: float, high: float, label: str, description: str) -> Any:
    return edited(
        props.FloatProperty, label, description,
        lambda preset, editor: getattr(edited_state(preset, editor).figures, name),
        lambda preset, editor, value: _patched_state(preset, editor, {key: value}),
        min=low, max=high, step=5 if high <= 10 else 100, precision=3 if key == "fogDensity" else 2,
    )  # fmt: skip


def _lightning(key: str, label: str, description: str, **more: Any) -> Any:
    def read(preset: WeatherPreset, editor: Any) -> Any:
        return getattr(edited_state(preset, editor).lightning or Lightning(), key)

    def write(preset: WeatherPreset, editor: Any, value: Any) -> WeatherPreset:
        lightning = (edited_state(preset, editor).lightning or Lightning()).content()
        lightning[key] = _in_order(read(preset, editor), value) if "size" in more else value
        return _patched_state(preset, editor, {"lightning": lightning})

    return edited(
        props.FloatVectorProperty if "size" in more else props.FloatProperty, label, description, read, write, **more
    )


def _switch_lightning(preset: WeatherPreset, editor: Any, on: bool) -> WeatherPreset:
    lightning = edited_state(preset, editor).lightning or Lightning()
    return _patched_state(preset, editor, {"lightning": lightning.content() if on else None})


def _climate_value(name: str, label: str, description: str, partial: Callable[[Any, Any], Any], **more: Any) -> Any:
    return edited(
        props.FloatVectorProperty if "size" in more else props.FloatProperty, label, description,
        lambda preset, _: getattr(edited_climate(preset), name),
        lambda preset, _, value: _patched_climate(preset, partial(getattr(edited_climate(preset), name), value)),
        **more,
    )  # fmt: skip


def _state_ids(preset: WeatherPreset) -> list[Any]:
    return [each.id for each in preset.options.states]


def _picker(label: str, description: str) -> dict[str, Any]:
    """Which state an editor shows. That is no part of the preset."""

    def pick(preset: WeatherPreset, editor: Any, name: str) -> WeatherPreset:
        editor.chosen = name
        return preset

    return {
        "chosen": props.StringProperty(options={"HIDDEN"}),
        "state": choice(label, description, _state_ids, lambda preset, editor: edited_state(preset, editor).id, pick),
    }


def _weight(place: int) -> Any:
    def read(preset: WeatherPreset, editor: Any) -> float:
        weights, ids = dict(edited_climate(preset).successors(edited_state(preset, editor).id)), _state_ids(preset)
        return weights.get(ids[place], 0.0) if place < len(ids) else 0.0

    def write(preset: WeatherPreset, editor: Any, value: float) -> WeatherPreset:
        weights = dict.fromkeys(_state_ids(preset)[place : place + 1], value)
        return _patched_climate(preset, {"transitions": {edited_state(preset, editor).id: weights}})

    description = "How likely this state is to come next, against the others. At 0 it never does"
    return edited(
        props.FloatProperty, "Weight", description, read, write, min=0, soft_max=10, max=1e9, step=10, precision=1
    )


MOST_WEIGHTS = 64  # States that the climate editor can list.


class FootfallStateEditor(PropertyGroup):
    pass


class FootfallClimateEditor(PropertyGroup):
    pass


FootfallStateEditor.__annotations__ = {
    **_picker("State", "The state to edit"),
    **{name: _figure(name, *figure) for name, figure in zip(Figures._fields, FIGURES, strict=True)},
    "use_lightning": edited(
        props.BoolProperty, "Lightning", "Whether lightning strikes in this state",
        lambda preset, editor: edited_state(preset, editor).lightning is not None,
        _switch_lightning,
    ),
    "first": _lightning("first", "First (s)", "The least and most time to the first strike", size=2, min=0, max=1e6),
    "interval": _lightning(
        "interval", "Interval (s)", "The least and most time between strikes", size=2, min=SHORTEST_INTERVAL, max=1e6
    ),
    "distance": _lightning(
        "distance", "Distance (m)", "The nearest and farthest strike", size=2, min=0, max=1e5, step=1000, precision=0
    ),
    "reveal": _lightning("reveal", "Reveal (s)", "How long a flash gives the player away in the game", min=0, max=3600),
}  # fmt: skip

FootfallClimateEditor.__annotations__ = {
    **_picker("After", "The state whose successors are listed"),
    "start": choice(
        "Start", "The state in which this climate begins", _state_ids, lambda preset, _: edited_climate(preset).start,
        lambda preset, _, name: _patched_climate(preset, {"start": name}),
    ),
    "mean_c": _climate_value(
        "mean_c", "Mean (°C)", "The day's mean temperature", lambda _, new: {"temperatureC": {"mean": new}},
        min=-200, max=200, step=50, precision=1,
    ),
    "swing_c": _climate_value(
        "swing_c", "Swing (°C)", "How much warmer noon is, and midnight colder",
        lambda _, new: {"temperatureC": {"swing": new}}, min=0, max=200, step=50, precision=1,
    ),
    "humidity_offset": _climate_value(
        "humidity_offset", "Humidity Offset", "Added to each state's humidity", lambda _, new: {"humidityOffset": new},
        min=-1, max=1,
    ),
    "blend_minutes": _climate_value(
        "blend_minutes", "Blend (game min)", "How long a scheduled change takes", lambda _, new: {"blendMinutes": new},
        min=0, max=1e6, step=100, precision=1,
    ),
    "dwell_hours": _climate_value(
        "dwell_hours", "Dwell (game h)", "The least and most time for which a state lasts",
        lambda old, new: {"dwellHours": _in_order(old, new)}, size=2, min=0.05, max=1e6, step=25,
    ),
    "front_direction": _climate_value(
        "front_direction", "Front (east, south)", "The direction in which fronts travel",
        lambda _, new: {"frontDirection": [tidy(part) for part in new]}, size=2, min=-1000, max=1000,
    ),
    **{f"weight_{place}": _weight(place) for place in range(MOST_WEIGHTS)},
}  # fmt: skip
