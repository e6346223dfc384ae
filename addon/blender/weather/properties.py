"""`scene.footfall.weather`. What the game needs is kept in one preset; the rest concerns only the preview."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bpy import props
from bpy.types import Context, PropertyGroup

from ...formats.weather import FOG_DISTANCES
from ...weather.bridges import RULES, BridgeRules
from ...weather.options import FASTEST
from ..properties import signed
from .editing import FootfallClimateEditor, FootfallStateEditor, choice, edited, option
from .presets import apply_weather, scene_weather
from .preview import preview_of

LAYERS = {
    "use_fog": ("Fog", "Fog that leaves 5% of contrast at the state's visibility"),
    "use_rain": ("Rain", "Streaks of rain, slanted by the wind"),
    "use_splashes": ("Splashes", "Splashes where rain lands"),
    "use_sheets": ("Sheets", "Driven sheets of rain"),
    "use_mist": ("Mist", "Low banks of mist"),
    "use_ash": ("Ash", "Falling ash"),
    "use_debris": ("Debris", "Leaves, dust and spray in a strong wind"),
    "use_curtain": ("Front", "The curtain that crosses the level while one state gives way to the next"),
    "use_haze": ("Heat Haze", "Warm bands that rise in extreme heat"),
    "use_lightning": ("Lightning", "Flashes and bolts. See also Reduce Flashes"),
    "use_head_lamp": ("Head Lamp", "A lamp at the viewer that comes on at night"),
}
VOLUMES = {"volume": "Volume", "rain_volume": "Rain", "wind_volume": "Wind", "thunder_volume": "Thunder"}
_CLOCKS = (
    ("TIMER", "Timer", "The weather runs by itself, and leaves the frame alone"),
    ("TIMELINE", "Timeline", "The frame decides the weather, so every frame renders the same each time"),
)
_RAIN_STYLES = (("ART_SCENE", "Art Scene", "A soft, full rain"), ("GAME", "Game", "A bright hiss"))


class FootfallWeather(PropertyGroup):
    pass


def _show(own: Any, _: Context) -> None:
    if current := preview_of(own.id_data):
        current.show(own.id_data)


def _rearranging(survey: bool) -> Callable[[Any, Context], None]:
    def update(own: Any, _: Context) -> None:
        if current := preview_of(own.id_data):
            current.rearrange(own.id_data, survey)

    return update


def _switch(label: str, description: str, default: bool = True, update: Any = _show) -> Any:
    return props.BoolProperty(name=label, description=description, default=default, options=set(), update=update)


def _hours_in(own: Any) -> float:
    current = preview_of(own.id_data)
    return current.game_seconds(own.id_data) / 3600 if current else 0.0


def _scrub(own: Any, hours: float) -> None:
    if current := preview_of(own.id_data):
        current.seek(own.id_data, hours * 3600)


def _set_time_of_day(own: Any, hour: float) -> None:
    """Moves the sun and leaves the schedule, which does not depend on the hour."""
    preset = scene_weather(own.id_data)
    start_hour = round((hour - _hours_in(own)) % 24, 4)
    apply_weather(own.id_data, replace(preset, options=replace(preset.options, start_hour=start_hour)))


def _rule(key: str, label: str, description: str, low: float, high: float) -> Any:
    def write(preset: Any, _: Any, value: float) -> Any:
        return replace(preset, rules=BridgeRules.from_content({**preset.rules.content(), key: value}))

    return edited(
        props.FloatProperty, label, description, lambda preset, _: preset.rules.content()[key], write,
        min=low, max=high,
    )  # fmt: skip


def _preset_field(kind: Any, name: str, label: str, description: str, **more: Any) -> Any:
    return edited(
        kind, label, description, lambda preset, _: getattr(preset, name),
        lambda preset, _, value: replace(preset, **{name: value}), **more,
    )  # fmt: skip


RULE_NAMES = tuple(BridgeRules.__dataclass_fields__)
_SECONDS = {"min": 0.01, "soft_max": 3600, "max": 1e9, "unit": "TIME_ABSOLUTE"}

FootfallWeather.__annotations__ = {
    "preset_json": props.StringProperty(
        name="Weather Preset", description="The preset's weather section; empty for the defaults", options={"HIDDEN"},
        update=_show,
    ),
    "seed": edited(
        props.IntProperty, "Seed", "The same seed gives the same weather, here and in the game",
        lambda preset, _: signed(preset.options.seed % 2**32),
        lambda preset, _, seed: replace(preset, options=replace(preset.options, seed=seed)), default=1,
    ),
    "climate": choice(
        "Climate", "Decides which states follow which, and the temperature",
        lambda preset: [each.id for each in preset.options.climates], lambda preset, _: preset.options.climate,
        lambda preset, _, name: replace(preset, options=replace(preset.options, climate=name)),
    ),
    "start": choice(
        "Start", "The state in which the weather begins",
        lambda preset: [None, *(each.id for each in preset.options.states)], lambda preset, _: preset.options.start,
        lambda preset, _, name: replace(preset, options=replace(preset.options, start=name)),
    ),
    "time_scale": option(
        props.FloatProperty, "time_scale", "Time Scale", "Game seconds in a real second. At 72 a day lasts 20 minutes",
        default=72, min=0.1, soft_min=1, soft_max=3600, max=FASTEST, step=100, precision=1,
    ),
    "auto_schedule": option(
        props.BoolProperty, "auto_schedule", "Follow Schedule", "When off, a state lasts until you call for another",
        default=True,
    ),
    "rise_seconds": option(
        props.FloatProperty, "rise_seconds", "Soak Time", "How long dry ground takes to soak", default=120, **_SECONDS
    ),
    "dry_out_seconds": option(
        props.FloatProperty, "dry_out_seconds", "Drying Time", "How long the ground takes to dry",
        default=180, **_SECONDS
    ),
    "time_of_day": props.FloatProperty(
        name="Time of Day", description="The hour. Changing it moves the start hour and keeps the weather", min=0,
        max=23.99, default=8, step=25, options=set(), set=_set_time_of_day,
        get=lambda own: (scene_weather(own.id_data).options.start_hour + _hours_in(own)) % 24,
    ),
    "hours": props.FloatProperty(
        name="Hours In", description="Game hours since the weather began. Drag to scrub", min=0, soft_max=72,
        step=25, options=set(), get=_hours_in, set=_scrub,
    ),
    "fog_distance": _preset_field(
        props.FloatProperty, "fog_distance", "Fog Distance", "Multiplies how far the preview's fog lets you see",
        default=1, min=FOG_DISTANCES[0], soft_max=5, max=FOG_DISTANCES[1],
    ),
    "push_player": _preset_field(
        props.BoolProperty, "push_player", "Push the Player", "Violent wind pushes a player who has no shelter",
        default=True,
    ),
    **{
        name: _rule(rule.key, rule.label, rule.description, rule.low, rule.high)
        for name, rule in zip(RULE_NAMES, RULES, strict=True)
    },
    "clock": props.EnumProperty(
        name="Clock", description="What moves the weather", items=_CLOCKS, options=set(), update=_show
    ),
    "playing": _switch("Play", "Run or pause the weather's timer"),
    "blend_seconds": props.FloatProperty(
        name="Blend Time", description="How long a state that you call for takes to arrive, while the weather runs",
        default=3, min=0, soft_max=60, max=1e6, unit="TIME_ABSOLUTE", options=set(),
    ),
    **{name: _switch(*words) for name, words in LAYERS.items()},
    "keep_world": _switch(
        "Keep My World and Lights", "Add fog, particles and lightning, but no sky or sun", False, _rearranging(False)
    ),
    "use_wet_surfaces": _switch(
        "Wet Surfaces", "Darken and gloss what rain reaches. Materials gain three nodes until this is off again", False,
        _rearranging(True),
    ),
    "skip_soaking": _switch("Skip Soaking", "Show each state's full wetness at once, without the wait", False),
    "use_wind_force": _switch("Wind Force", "A force field that blows with the wind", True, _rearranging(False)),
    "wind_force": props.FloatProperty(
        name="Force per m/s", description="The force field's strength for each m/s of wind", default=1, min=0,
        soft_max=200, options=set(), update=_show,
    ),
    "hearing_range": props.FloatProperty(
        name="Calm Hearing (m)", description="How far your game's characters hear in calm weather", default=30, min=0,
        step=100, precision=0, options=set(),
    ),
    "use_sound": _switch("Sound", "Play rain, wind and thunder while the weather runs"),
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
