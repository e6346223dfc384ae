"""The commands and their flags. Each sets `command` to the module and the function that carry it out."""

import glob
import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..errors import InputError
from ..formats.engines import DIALECTS, PROFILES
from ..formats.engines.exporting import OUR_OWN
from .console import print_result

_LEVEL = "a .blend, .glb, .gltf, .obj or .fbx file"


class _Parser(ArgumentParser):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_abbrev=False, **kwargs)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # So that -3,1,0 is a value and not a flag.

    def print_help(self, file: Any = None) -> None:
        print_result(self.format_help(), end="")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> Namespace:
    parser = _Parser(prog="footfall", description="Walk a level with a game's capsule controller.")
    add = parser.add_subparsers(required=True, metavar="COMMAND").add_parser
    _demo(add("demo", help="build the test gym, walk it, and save a .blend and a picture of the path"))
    _replay(add("replay", help="play a route through a level and print a summary"))
    _audit(add("audit", help="explore levels and print where the player falls out, is trapped or is stopped"))
    _weather(add("weather", help="print the weather's timeline as JSON"))
    _preset(add("preset", help="check presets, and exchange them with game engines"))
    _level(add("level", help="take a level into a game engine"))
    schema = add("schema", help="print the JSON Schema of presets, of routes or of exported markers")
    schema.add_argument("kind", choices=("preset", "route", "markers"))
    _add_plugin_flag(schema)
    schema.set_defaults(command="preset.schema")
    words = _expand_wildcards(arguments) if sys.platform == "win32" else arguments
    unset = Namespace(arguments=arguments, contact_sheet=None, file=None, profile=None, plugin=[])
    options = parser.parse_args(words, unset)
    if options.contact_sheet:
        options.command = "contact_sheet.contact_sheet"
    return options


def _expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """The shells of Windows leave this to the program. Brackets are ordinary characters there."""
    words = []
    for word in arguments:
        is_pattern = ("*" in word or "?" in word) and not word.startswith("-")
        words += (is_pattern and sorted(glob.glob(word.replace("[", "[[]")))) or [word]
    return words


def _demo(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--output", type=Path, default=Path("footfall-demo"), metavar="FOLDER", help="default: %(default)s")
    add("--mission", action="store_true", help="build the sample mission in place of the gym")
    add("--no-window", action="store_true", help="do not open the gym in Blender")
    add("--preset", type=Path, metavar="FILE", help="build the gym for this preset")
    _add_set_flag(parser)
    parser.set_defaults(command="demo.demo")


def _replay(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("level", type=Path, metavar="LEVEL", help=_LEVEL)
    add("--route", type=Path, required=True, metavar="FILE", help="the route to play")
    add("--trace", type=Path, metavar="OUT", help="write the state after each tick as JSON")
    add("--scale", metavar="S", help="scale the level about the origin")
    _add_player_flags(parser)
    parser.set_defaults(command="replay.replay")


def _audit(parser: ArgumentParser) -> None:
    parser.epilog = (
        "With several levels, --report, --html, --baseline and --routes name folders, which hold an entry "
        "named after each level. The exit status is 1 if there are errors, 2 on bad input, and with --strict "
        "3 if an audit is inconclusive."
    )
    add = parser.add_argument
    add("levels", type=Path, nargs="+", metavar="LEVEL", help=_LEVEL)
    add("--spawn", metavar="X,Y,Z", help="where to start, in metres; by default the .blend's spawn marker")
    add("--goal", action="append", default=[], metavar="NAME=X,Y,Z", help="a place that must be reached; repeatable")
    add("--report", type=Path, metavar="OUT", help="write the report as JSON")
    add("--html", type=Path, metavar="OUT", help="write a page with a map")
    add("--routes", type=Path, metavar="FOLDER", help="write each route as a file for footfall replay")
    add("--baseline", type=Path, metavar="REPORT", help="fail only on errors that this earlier report does not have")
    add("--strict", action="store_true", help="exit with 3 if an audit is inconclusive, as when it is cut short")
    add("--budget", metavar="N", help="stop exploring after N ticks, or after a time such as 90s")
    add("--cache", type=Path, metavar="FOLDER", help="keep what was learned here, and redo only what has changed")
    add("--jobs", default="1", metavar="N", help="audit this many levels at a time, in separate processes")
    add("--job", type=Path, help=SUPPRESS)  # Tells a child of --jobs which level is its own.
    add("--scale", metavar="S", help="scale the level about the origin")
    add("--compare", type=Path, metavar="OTHER", help="a preset or a profile's ID: list what only one player reaches")
    _add_player_flags(parser)
    parser.set_defaults(command="audit.audit")


def _weather(parser: ArgumentParser) -> None:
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
    parser.set_defaults(command="weather.weather")


def _preset(parser: ArgumentParser) -> None:
    add = parser.add_subparsers(required=True, metavar="ACTION").add_parser
    show = add("show", help="print the full, checked preset as JSON")
    export = add("export", help="write a preset for a game engine, and list what it cannot express")
    for action, command in ((show, "preset.show"), (export, "preset.export")):
        _add_player_flags(action, file_too=True)
        action.set_defaults(command=command)
    engines = (*DIALECTS, OUR_OWN)
    listed = f"{', '.join(engines)}; a .tscn or .prop output implies it"
    export.add_argument("--engine", type=str.lower, choices=engines, metavar="ID", help=listed)
    export.add_argument(
        "--output", type=Path, required=True, metavar="PATH", help="a .json, a Godot .tscn or a UNIGINE .prop file"
    )


def _level(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    export = actions.add_parser("export", help="write a Godot project that runs, or the markers for another engine")
    add = export.add_argument
    add("level", type=Path, metavar="LEVEL", help=_LEVEL)
    add("--engine", type=str.lower, choices=DIALECTS, required=True, metavar="ID", help=", ".join(DIALECTS))
    add("--output", type=Path, required=True, metavar="FOLDER", help="a project's folder, or a new one")
    add("--scale", metavar="S", help="scale the level about the origin")
    _add_player_flags(export)
    export.set_defaults(command="level.export")


def _add_player_flags(parser: ArgumentParser, file_too: bool = False) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--preset", type=Path, metavar="FILE", help="use this preset, or an engine's .json or .prop")
    add("--profile", metavar="ID", help=f"use an engine's stock player: {', '.join(PROFILES)}")
    if file_too:
        add("file", nargs="?", type=Path, metavar="FILE", help="the same as --preset; the defaults if left out")
    _add_set_flag(parser)


def _add_set_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="change one setting; repeatable"
    )
    _add_plugin_flag(parser)


def _add_plugin_flag(parser: ArgumentParser) -> None:
    about = "run this Python file, which registers abilities; repeatable"
    parser.add_argument("--plugin", type=Path, action="append", default=[], metavar="FILE", help=about)
