"""The coming hours as coloured cells, for the panel."""

from colorsys import hsv_to_rgb
from functools import lru_cache
from math import floor
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from bpy.types import Scene
from bpy.utils import previews

from ...weather import Options
from ...weather.playback import Playback
from ..runtime import runtime
from .preview import preview_of
from .settings import scene_weather

HOURS = 72
_SIZE = 32
_COLOURS = {
    "clear": (0.45, 0.75, 1.0), "overcast": (0.58, 0.6, 0.64), "light_rain": (0.3, 0.68, 0.62),
    "heavy_rain": (0.16, 0.36, 0.85), "storm": (0.62, 0.32, 0.92), "fog": (0.93, 0.93, 0.9),
    "windy": (0.72, 0.85, 0.35), "cyclone": (0.95, 0.35, 0.7), "typhoon": (0.88, 0.16, 0.2),
    "extreme_heat": (1.0, 0.62, 0.15),
}  # fmt: skip


class Swatches:
    def __init__(self) -> None:
        self.icons: Any = previews.new()


class Cell(NamedTuple):
    hours: float  # Since the weather began.
    state: str
    is_night: bool


def playback_and_time(scene: Scene) -> tuple[Playback, float]:
    """With the preview off, the weather as it would begin."""
    if current := preview_of(scene):
        return current.playback(scene), current.game_seconds(scene)
    return _from_the_start(scene_weather(scene).options), 0.0


def cells(scene: Scene) -> list[Cell]:
    """The present, and then each whole hour."""
    playback, now = playback_and_time(scene)
    hours = [now / 3600, *(float(floor(now / 3600) + ahead) for ahead in range(1, HOURS))]
    start = playback.options.start_hour
    return [Cell(each, playback.state_at(each * 3600), not 6 <= (start + each) % 24 < 18) for each in hours]


def swatch(state: str, is_night: bool = False, narrow: bool = False) -> int:
    """The id of an icon in the state's colour, with a dark foot at night. Narrow ones fit 24 to a row."""
    icons, key = runtime[Swatches].icons, f"{is_night} {narrow} {state}"
    if key not in icons:
        colour = _COLOURS.get(state) or hsv_to_rgb(crc32(state.encode()) % 360 / 360, 0.6, 0.85)
        pixels = np.full((_SIZE, _SIZE, 4), (*colour, 1.0), np.float32)
        pixels[: _SIZE // 5 * is_night, :, :3] = (0.04, 0.05, 0.12)
        if narrow:
            pixels[:, : _SIZE // 4 - 1] = pixels[:, 1 - _SIZE // 4 :] = 0
        icon = icons.new(key)
        icon.icon_size = (_SIZE, _SIZE)
        icon.icon_pixels_float = pixels.ravel().tolist()
    return int(icons[key].icon_id)


def forget_swatches() -> None:
    previews.remove(runtime[Swatches].icons)


@lru_cache(maxsize=2)
def _from_the_start(options: Options) -> Playback:
    return Playback(options)
