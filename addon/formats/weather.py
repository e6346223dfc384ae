"""The "weather" key of a preset, and the files that hold the weather alone."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .. import values
from ..errors import InputError
from ..weather import BridgeRules, Options
from ..weather.options import FASTEST, KEYS, SLOWEST
from .document import Reader, reading
from .files import read_json

FOG_DISTANCES = (0.05, 100.0)
_OWN_KEYS = ("bridgeRules", "fogDistance", "pushPlayer")


@dataclass(frozen=True)
class WeatherPreset:
    options: Options = field(default_factory=Options)
    rules: BridgeRules = field(default_factory=BridgeRules)
    fog_distance: float = 1.0  # Multiplies how far the preview's fog lets one see.
    push_player: bool = True


def read_section(reader: Reader, content: Any, where: str = "weather") -> WeatherPreset:
    """The library's options, with our own keys beside them."""
    prefix = f"{where}." if where else ""
    if not isinstance(content, dict):
        raise values.refusal(where or "the content", content, "an object")
    given = reader.fields(where, content, (*KEYS, *_OWN_KEYS))
    for key, low, high in (("seed", -(2**53), 2**53), ("timeScale", SLOWEST, FASTEST), ("startHour", -1e6, 1e6)):
        if key in given:
            given[key] = values.number(prefix + key, given[key], low, high)
    if "autoSchedule" in given:
        given["autoSchedule"] = values.switch(f"{prefix}autoSchedule", given["autoSchedule"])
    return WeatherPreset(
        Options.from_content({key: value for key, value in given.items() if key in KEYS}, where),
        BridgeRules.from_content(given.get("bridgeRules", {}), f"{prefix}bridgeRules"),
        values.number(f"{prefix}fogDistance", given.get("fogDistance", 1.0), *FOG_DISTANCES),
        values.switch(f"{prefix}pushPlayer", given.get("pushPlayer", True)),
    )


def section_content(preset: WeatherPreset) -> dict[str, Any]:
    return {
        **preset.options.content(),
        "bridgeRules": preset.rules.content(),
        "fogDistance": preset.fog_distance,
        "pushPlayer": preset.push_player,
    }


def read_weather(path: Path, base: WeatherPreset | None = None) -> tuple[WeatherPreset, list[str]]:
    """Reads a preset or the library's bare options, which leave the rest of `base` as it is. Also gives warnings."""
    # Imported here because the preset module imports this one.
    from .preset import FORMAT, SECTIONS, VERSION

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
        if base and keys.isdisjoint(map(values.plain, _OWN_KEYS)):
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
