"""footfall preset and footfall schema"""

import json
from argparse import Namespace
from dataclasses import replace

from ..errors import InputError
from ..formats.engines import DIALECTS, export_preset
from ..formats.engines.dialects import ENGINE_OF_EXTENSION
from ..formats.engines.exporting import OUR_OWN
from ..formats.preset import preset_text
from ..formats.schema import SCHEMAS
from ..formats.weather import WeatherPreset
from ..settings.scenery import Scenery
from .console import print_result
from .options import check_not_an_input, preset_with_sets


def show(options: Namespace) -> int:
    preset = preset_with_sets(options)
    whole = replace(preset, weather=preset.weather or WeatherPreset(), scenery=preset.scenery or Scenery())
    print_result(preset_text(whole), end="")
    return 0


def export(options: Namespace) -> int:
    output = options.output
    if not options.engine and output.suffix.lower() not in ENGINE_OF_EXTENSION:
        raise InputError(f"--engine is missing, but must be one of {', '.join(DIALECTS)} or {OUR_OWN}")
    check_not_an_input("--output", output, [options.file, options.preset])
    result = export_preset(output, preset_with_sets(options), options.engine or OUR_OWN)
    lines = [*(f"Wrote {path}" for path in result.written), *result.notes]
    if result.lost:
        lines += [f"Not expressed in {result.dialect.label}:", *(f"  {line}" for line in result.lost_by_group())]
    print_result("\n".join(lines))
    return 0


def schema(options: Namespace) -> int:
    print_result(json.dumps(SCHEMAS[options.kind](), indent=2, ensure_ascii=False))
    return 0
