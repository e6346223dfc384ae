"""`scene.footfall.weather`. What the game needs is kept in one preset; the rest concerns only the preview."""

from dataclasses import fields
from typing import Any

from bpy import props
from bpy.types import Context, PropertyGroup

from ...formats.weather import WeatherPreset
from ...settings import specs_of
from ...weather import BridgeRules, Options, specs
from ..properties import signed, stored_property
from .editing import PRESET, Binding, FootfallClimateEditor, FootfallStateEditor, bound, choice, number, state_ids
from .preview import preview_of
from .settings import Switches

_RULES = {each.name: rule for each, rule in zip(fields(BridgeRules), specs.RULES, strict=True)}
RULE_NAMES = tuple(_RULES)
VOLUMES = {"volume": "Volume", "rain_volume": "Rain", "wind_volume": "Wind", "thunder_volume": "Thunder"}
_CLOCKS = (
    ("TIMER", "Timer", "The weather runs by itself, and leaves the frame alone"),
    ("TIMELINE", "Timeline", "The frame decides the weather, so every frame renders the same each time"),
)
_RAIN_STYLES = (("ART_SCENE", "Art Scene", "A soft, full rain"), ("GAME", "Game", "A bright hiss"))
_SECONDS = {"soft_max": 3600, "unit": "TIME_ABSOLUTE"}
_OPTIONS = PRESET.field("options")
_SEED = Binding(lambda preset, _: signed(preset.options.seed % 2**32), _OPTIONS.field("seed").write)


def _show(group: Any, _: Context) -> None:
    if current := preview_of(group.id_data):
        current.show(group.id_data)


def _refresh(group: Any, _: Context, read_level: bool = False) -> None:
    if current := preview_of(group.id_data):
        current.refresh(group.id_data, read_level)


def _hours_in(group: Any) -> float:
    current = preview_of(group.id_data)
    return current.game_seconds(group.id_data) / 3600 if current else 0.0


def _scrub(group: Any, hours: float) -> None:
    if current := preview_of(group.id_data):
        current.seek(group.id_data, hours * 3600)


def _set_time_of_day(preset: WeatherPreset, group: Any, hour: float) -> WeatherPreset:
    """Moves the sun and leaves the schedule, which does not depend on the hour."""
    return _OPTIONS.field("start_hour").write(preset, group, round((hour - _hours_in(group)) % 24, 4))


_TIME_OF_DAY = Binding(lambda preset, group: (preset.options.start_hour + _hours_in(group)) % 24, _set_time_of_day)
_UPDATES = {
    "keep_world": lambda group, context: _refresh(group, context),
    "use_wind_force": lambda group, context: _refresh(group, context),
    "use_wet_surfaces": lambda group, context: _refresh(group, context, read_level=True),
}


class FootfallWeather(PropertyGroup):
    pass


FootfallWeather.__annotations__ = {
    "preset_json": props.StringProperty(
        name="Weather Preset", description="The preset's weather section; empty for the defaults", options={"HIDDEN"},
        update=_show,
    ),
    "seed": bound(props.IntProperty, _SEED, specs.SEED.label, specs.SEED.description, default=Options.seed),
    "climate": choice(
        _OPTIONS.field("climate"), "Climate", "Decides which states follow which, and the temperature",
        lambda preset: [each.id for each in preset.options.climates],
    ),
    "start": choice(
        _OPTIONS.field("start"), "Start", "The state in which the weather begins",
        lambda preset: [None, *state_ids(preset)]
    ),
    "time_scale": number(
        _OPTIONS.field("time_scale"), specs.TIME_SCALE, default=Options.time_scale, soft_min=1, soft_max=3600,
        step=100, precision=1,
    ),
    "auto_schedule": bound(
        props.BoolProperty, _OPTIONS.field("auto_schedule"), "Follow Schedule",
        "When off, a state lasts until you call for another", default=True,
    ),
    "rise_seconds": number(_OPTIONS.field("rise_seconds"), specs.RISE, default=Options.rise_seconds, **_SECONDS),
    "dry_out_seconds": number(
        _OPTIONS.field("dry_out_seconds"), specs.DRY_OUT, default=Options.dry_out_seconds, **_SECONDS
    ),
    "time_of_day": number(_TIME_OF_DAY, specs.TIME_OF_DAY, default=Options.start_hour, step=25),
    "hours": props.FloatProperty(
        name="Hours In", description="Game hours since the weather began. Drag to scrub", min=0, soft_max=72,
        step=25, options=set(), get=_hours_in, set=_scrub,
    ),
    "fog_distance": number(PRESET.field("fog_distance"), specs.FOG_DISTANCE, default=1, soft_max=5),
    "push_player": bound(
        props.BoolProperty, PRESET.field("push_player"), "Push the Player",
        "Violent wind pushes a player who has no shelter", default=True,
    ),
    **{name: number(PRESET.field("rules").field(name), rule) for name, rule in _RULES.items()},
    **{name: stored_property(spec, _UPDATES.get(name, _show)) for name, spec in specs_of(Switches).items()},
    "clock": props.EnumProperty(
        name="Clock", description="What moves the weather", items=_CLOCKS, options=set(), update=_show
    ),
    "blend_seconds": props.FloatProperty(
        name="Blend Time", description="How long a state that you call for takes to arrive, while the weather runs",
        default=3, min=0, soft_max=60, max=1e6, unit="TIME_ABSOLUTE", options=set(),
    ),
    "wind_force": props.FloatProperty(
        name="Force per m/s", description="The force field's strength for each m/s of wind", default=1, min=0,
        soft_max=200, options=set(), update=_show,
    ),
    "hearing_range": props.FloatProperty(
        name="Calm Hearing (m)", description="How far your game's characters hear in calm weather", default=30, min=0,
        step=100, precision=0, options=set(),
    ),
    "rain_style": props.EnumProperty(
        name="Rain Style", description="The sound of rain", items=_RAIN_STYLES, options=set()
    ),
    **{
        name: props.FloatProperty(
            name=label, description="At 1 the level is the game's", default=1, min=0, soft_max=4, max=20, options=set()
        )
        for name, label in VOLUMES.items()
    },
    "state_editor": props.PointerProperty(type=FootfallStateEditor),
    "climate_editor": props.PointerProperty(type=FootfallClimateEditor),
}  # fmt: skip

CLASSES = (FootfallStateEditor, FootfallClimateEditor, FootfallWeather)
