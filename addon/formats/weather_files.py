"""The files that hold the weather alone, in the library's shapes."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import values
from ..errors import InputError
from ..weather import Options
from .document import reading
from .files import read_json
from .preset import FORMAT, SECTIONS, VERSION
from .weather import OWN_KEYS, WeatherPreset, read_section


def read_weather(path: Path, base: WeatherPreset | None = None) -> tuple[WeatherPreset, list[str]]:
    """Reads a preset or the library's bare options, which leave the rest of `base` as it is. Also gives warnings."""
    with reading(path) as reader:
        content = read_json(path)
        keys = {values.plain(key) for key in content} if isinstance(content, dict) else set()
        if "format" in keys:
            preset = reader.document(content, FORMAT, VERSION, SECTIONS)
            if base and "weather" not in preset:
                raise InputError("this preset has no weather")
            return read_section(reader, preset.get("weather", {})), reader.warnings
        if "samples" in keys:
            raise values.refusal("the content", "a timeline", "options or a preset")
        read = read_section(reader, content, "")
        if base and keys.isdisjoint(map(values.plain, OWN_KEYS)):
            read = replace(base, options=read.options)
        return read, reader.warnings


def options_text(options: Options) -> str:
    """The library's own shape, which has no format or version."""
    return json.dumps(options.content(), indent=2, ensure_ascii=False) + "\n"


def timeline_text(timeline: dict[str, Any]) -> str:
    """One entry to a line."""

    def written(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(written, value)) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    return "{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in timeline.items()) + "\n}\n"
