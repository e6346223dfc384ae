"""The "weather" key of a preset."""

from dataclasses import dataclass, field
from typing import Any

from .. import values
from ..weather import BridgeRules, Options
from ..weather.options import KEYS
from ..weather.specs import FOG_DISTANCE
from .document import Reader

OWN_KEYS = ("bridgeRules", "fogDistance", "pushPlayer")


@dataclass(frozen=True)
class WeatherPreset:
    options: Options = field(default_factory=Options)
    rules: BridgeRules = field(default_factory=BridgeRules)
    fog_distance: float = 1.0  # Multiplies how far the preview's fog lets one see.
    push_player: bool = True


def read_section(reader: Reader, content: Any, where: str = "weather") -> WeatherPreset:
    """The library's options, with our own keys beside them."""
    prefix = f"{where}." if where else ""
    given = reader.fields(where, values.mapping(where or "the content", content), (*KEYS, *OWN_KEYS))
    return WeatherPreset(
        Options.from_content({key: value for key, value in given.items() if key in KEYS}, where),
        BridgeRules.from_content(given.get("bridgeRules", {}), f"{prefix}bridgeRules"),
        FOG_DISTANCE.check(given.get("fogDistance", 1.0), prefix),
        values.switch(f"{prefix}pushPlayer", given.get("pushPlayer", True)),
    )


def section_content(preset: WeatherPreset) -> dict[str, Any]:
    return {
        **preset.options.content(),
        "bridgeRules": preset.rules.content(),
        "fogDistance": preset.fog_distance,
        "pushPlayer": preset.push_player,
    }
