"""footfall weather"""

from argparse import Namespace
from dataclasses import replace

from ..formats.weather import WeatherPreset
from ..formats.weather_files import options_text, read_weather, timeline_text
from ..weather import timeline
from .console import print_result, warn


def weather(flags: Namespace) -> int:
    options = chosen_weather(flags).options
    if flags.options:
        print_result(options_text(options), end="")
    else:
        print_result(timeline_text(timeline(options, flags.hours, flags.sample_minutes)), end="")
    return 0


def chosen_weather(flags: Namespace) -> WeatherPreset:
    preset, warnings = read_weather(flags.preset) if flags.preset else (WeatherPreset(), [])
    warn(warnings)
    given = {name: getattr(flags, name) for name in ("seed", "climate", "start", "start_hour", "time_scale")}
    options = replace(preset.options, **{name: value for name, value in given.items() if value is not None}).check()
    return replace(preset, options=options)
