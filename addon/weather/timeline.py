"""The weather of the coming hours, in the library's timeline shape."""

from math import floor
from typing import Any

from ..values import number, refusal
from .options import Options
from .registry import Registry
from .sample import Sample
from .world import Strike, Transition, Weather

MOST_HOURS = 24 * 366
_MOST_STRIKES = 1_000_000
_STRIKE_KEYS = ("id", "time", "gameSeconds", "distance", "bearing", "thunderDelay")


def timeline(
    options: Options, hours: float, sample_minutes: int = 10, registry: Registry | None = None
) -> dict[str, Any]:
    """For a running world's forecast from its start, pass its `options` and `registry`."""
    hours = number("hours", hours, 0, MOST_HOURS)
    sample_minutes = int(number("sampleMinutes", sample_minutes, 1, MOST_HOURS * 60, whole=True))
    world = Weather(options, registry)
    transitions: list[Transition] = []
    strikes: list[Strike] = []
    world.on("transition", transitions.append)
    world.on("strike", strikes.append)
    start, samples = world.state.id, [_sample(0, world.sample())]
    for minute in range(1, floor(hours * 60 + 0.5) + 1):
        world.advance(60 / world.time_scale)  # Wetness depends on the step, so this must be one game minute.
        if minute % sample_minutes == 0:
            samples.append(_sample(minute, world.sample()))
        if len(strikes) > _MOST_STRIKES:
            raise refusal("hours", hours, f"at most {minute // 60} here, where a million strikes are reached")
    return {
        "seed": world.options.seed, "climate": options.climate, "start": start, "hours": _rounded(hours),
        "sampleMinutes": sample_minutes,
        "transitions": [
            {"gameSeconds": _rounded(each.game_seconds), "from": each.origin, "to": each.target} for each in transitions
        ],
        "strikes": [_row(_STRIKE_KEYS, each) for each in strikes],
        "samples": samples,
    }  # fmt: skip


def _sample(minute: int, sample: Sample) -> dict[str, Any]:
    figures, effects = sample.figures, sample.effects
    values = {
        "at": minute * 60, "hour": sample.hour, "state": sample.state, "blend": sample.blend, "rain": figures.rain,
        "windSpeed": sample.wind_speed, "gust": figures.gust, "visibility": effects.visibility,
        "sightScale": effects.sight_scale, "hearingScale": effects.hearing_scale, "temperatureC": sample.temperature_c,
        "heatIndexC": effects.heat_index_c, "heatStress": effects.heat_stress, "wetness": sample.ground_wetness,
        "nightFactor": sample.night_factor,
    }  # fmt: skip
    return _row(values, values.values())


def _row(keys: Any, values: Any) -> dict[str, Any]:
    return {key: value if isinstance(value, str) else _rounded(value) for key, value in zip(keys, values, strict=True)}


def _rounded(value: float) -> float:
    """Six decimals. Whole numbers are written as the game writes them, with no point and no negative zero."""
    rounded = floor(value * 1e6 + 0.5) / 1e6
    return int(rounded) if rounded.is_integer() else rounded
