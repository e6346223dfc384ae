"""footfall preset"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..formats.engines import DIALECTS, export_preset
from ..formats.engines.dialects import ENGINE_OF_EXTENSION
from ..formats.engines.exporting import OUR_OWN
from ..formats.preset import Preset, preset_text
from ..formats.weather import WeatherPreset
from ..settings.scenery import Scenery
from .options import add_preset_flags, add_set_flag, chosen_preset, load_preset, parse_sets, print_utf8


def add_parser(commands: Any) -> None:
    actions = commands.add_parser("preset", help="check presets, and exchange them with game engines").add_subparsers(
        required=True, metavar="ACTION"
    )
    parser = actions.add_parser("show", help="print the full, checked preset as JSON")
    _add_source(parser)
    parser.set_defaults(action=show)

    parser = actions.add_parser("export", help="write a preset for a game engine, and list what it cannot express")
    _add_source(parser)
    engines = (*DIALECTS, OUR_OWN)
    parser.add_argument(
        "--engine", type=str.lower, choices=engines, metavar="ID",
        help=f"{', '.join(engines)}; a .tscn or .prop output implies it",
    )  # fmt: skip
    parser.add_argument(
        "--output", type=Path, required=True, metavar="PATH", help="a .json, a Godot .tscn or a UNIGINE .prop file"
    )
    parser.set_defaults(action=export)

    parser = commands.add_parser("schema", help="print the JSON Schema of presets or of routes")
    parser.add_argument("kind", choices=("preset", "route"))
    parser.set_defaults(action=schema)


def show(options: Namespace) -> int:
    preset = _source(options)
    whole = replace(preset, weather=preset.weather or WeatherPreset(), scenery=preset.scenery or Scenery())
    print_utf8(preset_text(whole))
    return 0


def export(options: Namespace) -> int:
    output = options.output
    if not options.engine and output.suffix.lower() not in ENGINE_OF_EXTENSION:
        raise InputError(f"--engine is missing, but must be one of {', '.join(DIALECTS)} or {OUR_OWN}")
    for source in (options.file, options.preset):
        if source and source.resolve() == output.resolve():
            raise InputError(f"--output would overwrite {source}")
    result = export_preset(output, _source(options), options.engine or OUR_OWN)
    lines = [*(f"Wrote {path}" for path in result.written), *result.notes]
    if result.lost:
        lines += [f"Not expressed in {result.dialect.label}:", *(f"  {line}" for line in result.lost_by_group())]
    print_utf8("\n".join(lines) + "\n")
    return 0


def schema(options: Namespace) -> int:
    from ..formats.schema import SCHEMAS

    print_utf8(json.dumps(SCHEMAS[options.kind](), indent=2, ensure_ascii=False) + "\n")
    return 0


def _add_source(parser: ArgumentParser) -> None:
    add_preset_flags(parser).add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="the same as --preset; the defaults if left out"
    )
    add_set_flag(parser)


def _source(options: Namespace) -> Preset:
    changes = parse_sets(options.set)
    preset = load_preset(options.file) if options.file else chosen_preset(options) or Preset()
    return replace(preset, settings=replace(preset.settings, **changes))
