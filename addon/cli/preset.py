"""footfall preset and footfall schema"""

import json
from argparse import Namespace
from dataclasses import replace

from ..errors import InputError
from ..formats.engines import DIALECTS, export_preset
from ..formats.engines.dialects import ENGINE_OF_EXTENSION
from ..formats.engines.exporting import OUR_OWN
from ..formats.preset import Preset, preset_text
from ..formats.schema import SCHEMAS
from ..formats.weather import WeatherPreset
from ..settings.scenery import Scenery
from .console import print_utf8
from .options import chosen_preset, load_preset, parse_sets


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
    print_utf8(json.dumps(SCHEMAS[options.kind](), indent=2, ensure_ascii=False) + "\n")
    return 0


def _source(options: Namespace) -> Preset:
    changes = parse_sets(options.set)
    preset = load_preset(options.file) if options.file else chosen_preset(options) or Preset()
    return replace(preset, settings=replace(preset.settings, **changes))
