"""footfall weather"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..formats.weather import WeatherPreset, options_text, read_weather, timeline_text
from ..weather import timeline
from . import host
from .options import print_utf8, warn


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("weather", help="print the weather's timeline as JSON")
    add = parser.add_argument
    add("--preset", type=Path, metavar="FILE", help="a preset, or the library's options; the flags override it")
    add("--seed", type=float, metavar="N", help="default: 1")
    add("--climate", metavar="ID", help="temperate (the default), tropical, or one from the preset")
    add("--hours", type=float, default=72.0, metavar="H", help="game hours to cover; default: 72")
    add("--sample-minutes", type=int, default=10, metavar="M", help="game minutes between samples; default: 10")
    add("--start", metavar="STATE", help="default: the climate's own")
    add("--start-hour", type=float, metavar="HOUR", help="default: 8")
    add("--time-scale", type=float, metavar="X", help="game seconds in a real second; default: 72")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--options", action="store_true", help="print the library's options instead")
    instead("--contact-sheet", type=Path, metavar="PICTURE", help="render every state over the gym instead")
    add("--tile-width", type=int, default=480, metavar="PIXELS", help="of one state in the sheet; default: 480")
    parser.set_defaults(action=run)


def run(flags: Namespace) -> int:
    preset = WeatherPreset()
    if flags.preset:
        preset, warnings = read_weather(flags.preset)
        warn(warnings)
    given = {name: getattr(flags, name) for name in ("seed", "climate", "start", "start_hour", "time_scale")}
    options = replace(preset.options, **{name: value for name, value in given.items() if value is not None}).check()
    options = replace(options, seed=int(options.seed))
    if flags.contact_sheet:
        with host.blender():
            from ..blender.weather.contact_sheet import render_contact_sheet

            render_contact_sheet(replace(preset, options=options), flags.contact_sheet, flags.tile_width)
        text = f"{flags.contact_sheet}\n"
    elif flags.options:
        text = options_text(options)
    else:
        text = timeline_text(timeline(options, flags.hours, flags.sample_minutes))
    print_utf8(text)
    return 0
