"""footfall weather --contact-sheet. Unlike the rest of that command, it needs Blender."""

from argparse import Namespace

from ..blender.weather.contact_sheet import render_contact_sheet
from .console import print_result
from .host import silenced
from .weather import chosen_weather


def contact_sheet(flags: Namespace) -> int:
    preset = chosen_weather(flags)
    with silenced():
        render_contact_sheet(preset, flags.contact_sheet, flags.tile_width)
    print_result(str(flags.contact_sheet))
    return 0
