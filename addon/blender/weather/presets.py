"""The scene's weather as one value. It is stored as JSON, because Blender's own numbers would round the game's."""

import json
from functools import lru_cache

from bpy.types import Scene

from ...errors import InputError
from ...formats.document import Reader
from ...formats.weather import WeatherPreset, read_section, section_content
from ..scene_settings import require_editable


def scene_weather(scene: Scene) -> WeatherPreset:
    return _parsed(scene.footfall.weather.preset_json)


def apply_weather(scene: Scene, preset: WeatherPreset) -> None:
    """A preset that fails its checks changes nothing. A running preview follows at once."""
    require_editable(scene, "its weather cannot change")
    text = "" if preset == WeatherPreset() else json.dumps(section_content(preset))
    _parsed(text)
    scene.footfall.weather.preset_json = text


@lru_cache(maxsize=8)
def _parsed(text: str) -> WeatherPreset:
    try:
        return read_section(Reader("the scene"), json.loads(text)) if text else WeatherPreset()
    except json.JSONDecodeError:
        raise InputError("The scene's weather settings are damaged; import a preset or restore the defaults") from None
