"""Typed access to `scene.footfall.weather`, and to the preset that it stores."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from bpy.types import Scene

from ...errors import InputError
from ...formats.document import Reader
from ...formats.weather import WeatherPreset, read_section, section_content
from ...settings import specs_of
from ...settings.declare import Group
from ..scene_settings import require_editable

_LAYER, _PREVIEW = Group("Layers"), Group("Preview")


@dataclass
class Switches:
    use_fog: bool = _LAYER.switch(True, "Fog", "Fog that leaves 5% of contrast at the state's visibility")
    use_rain: bool = _LAYER.switch(True, "Rain", "Streaks of rain, slanted by the wind")
    use_splashes: bool = _LAYER.switch(True, "Splashes", "Splashes where rain lands")
    use_sheets: bool = _LAYER.switch(True, "Sheets", "Driven sheets of rain")
    use_mist: bool = _LAYER.switch(True, "Mist", "Low banks of mist")
    use_ash: bool = _LAYER.switch(True, "Ash", "Falling ash")
    use_debris: bool = _LAYER.switch(True, "Debris", "Leaves, dust and spray in a strong wind")
    use_curtain: bool = _LAYER.switch(
        True, "Front", "The curtain that crosses the level while one state gives way to the next"
    )
    use_haze: bool = _LAYER.switch(True, "Heat Haze", "Warm bands that rise in extreme heat")
    use_lightning: bool = _LAYER.switch(True, "Lightning", "Flashes and bolts. See also Reduce Flashes")
    use_head_lamp: bool = _LAYER.switch(True, "Head Lamp", "A lamp at the viewer that comes on at night")
    playing: bool = _PREVIEW.switch(True, "Play", "Run or pause the weather's timer")
    keep_world: bool = _PREVIEW.switch(
        False, "Keep My World and Lights", "Add fog, particles and lightning, but no sky or sun"
    )
    use_wet_surfaces: bool = _PREVIEW.switch(
        False, "Wet Surfaces", "Darken and gloss what rain reaches. Materials gain three nodes until this is off again"
    )
    skip_soaking: bool = _PREVIEW.switch(False, "Skip Soaking", "Show each state's full wetness without the wait")
    use_wind_force: bool = _PREVIEW.switch(True, "Wind Force", "A force field that blows with the wind")
    use_sound: bool = _PREVIEW.switch(True, "Sound", "Play rain, wind and thunder while the weather runs")


LAYERS = tuple(name for name, spec in specs_of(Switches).items() if spec.group == _LAYER.title)


class Editor:
    """The properties that the state and climate editors are read by. Only the type checker uses this."""

    chosen: str
    state: str
    use_lightning: bool


class WeatherSettings(Switches):
    """Likewise for `scene.footfall.weather`."""

    preset_json: str  # JSON, because Blender's own numbers would round the game's.
    clock: str
    blend_seconds: float
    wind_force: float
    hearing_range: float
    rain_style: str
    volume: float
    rain_volume: float
    wind_volume: float
    thunder_volume: float
    state_editor: Editor
    climate_editor: Editor


def settings_of(scene: Scene) -> WeatherSettings:
    return cast(WeatherSettings, cast(Any, scene).footfall.weather)


def scene_weather(scene: Scene) -> WeatherPreset:
    return _parsed(settings_of(scene).preset_json)


def apply_weather(scene: Scene, preset: WeatherPreset) -> None:
    """A preset that fails its checks changes nothing. A running preview follows at once."""
    require_editable(scene, "its weather cannot change")
    text = "" if preset == WeatherPreset() else json.dumps(section_content(preset))
    _parsed(text)
    settings_of(scene).preset_json = text


@lru_cache(maxsize=8)
def _parsed(text: str) -> WeatherPreset:
    try:
        return read_section(Reader("the scene"), json.loads(text)) if text else WeatherPreset()
    except json.JSONDecodeError:
        raise InputError("The scene's weather settings are damaged; import a preset or restore the defaults") from None
