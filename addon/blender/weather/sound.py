"""Plays rain, wind and thunder. With no audio device it keeps its levels and plays nothing."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import aud
import bpy

from ... import audio
from ...weather import Strike, Weather
from ...weather.loudness import pan, rain_level, thunder_level, wind_level
from .settings import WeatherSettings

_AUDIO_ERROR: Any = aud.error
_INDOORS = 0.4  # What a roof leaves of rain and wind.
_LONGEST_STEP = 1.5  # Seconds. Thunder that a longer jump passes over is not played.
_THUNDER_SECONDS = 5.0


class Mixer:
    def __init__(self) -> None:
        self.levels: dict[Hashable, float] = {}  # By loop name, or by strike id and ear.
        self._handles: dict[Hashable, Any] = {}
        self._device: Any = None
        self._pending: tuple[Strike, ...] = ()
        self._audible: list[Strike] = []
        self._seconds = 0.0

    def update(self, world: Weather, heading: float, settings: WeatherSettings, muffled: bool = False) -> None:
        sample, now = world.sample(), world.real_seconds
        if 0 <= now - self._seconds <= _LONGEST_STEP:
            self._audible += [each for each in self._pending if each.time + each.thunder_delay <= now]
        self._audible = [each for each in self._audible if 0 <= now - each.time - each.thunder_delay < _THUNDER_SECONDS]
        self._pending, self._seconds = world.rumbling, now
        outside = settings.volume * (_INDOORS if muffled else 1.0)
        levels: dict[Hashable, float] = {
            settings.rain_style: rain_level(sample.figures.rain) * settings.rain_volume * outside,
            "WIND": wind_level(sample.wind_speed, now) * settings.wind_volume * outside,
        }
        for strike in self._audible:
            for ear, gain in enumerate(pan(strike.bearing, heading)):
                levels[strike.id, ear] = (
                    thunder_level(strike.distance) * gain * settings.thunder_volume * settings.volume
                )
        self._play({key: level for key, level in levels.items() if level > 0})

    def silence(self) -> None:
        self._pending, self._audible = (), []
        self._play({})

    def _play(self, levels: dict[Hashable, float]) -> None:
        self.levels = levels
        with suppress(_AUDIO_ERROR):  # The device may be missing, or unplugged at any time.
            for key in [key for key in self._handles if key not in levels]:
                self._handles.pop(key).stop()
            for key, level in levels.items():
                if key in self._handles:
                    if self._handles[key].status:
                        self._handles[key].volume = level
                elif self._has_device():
                    self._start(key, level)

    def _has_device(self) -> bool:
        if self._device is None:
            self._device = _open_device()
        return bool(self._device and self._device.rate)

    def _start(self, key: Hashable, level: float) -> None:
        sound = aud.Sound.buffer(audio.stereo(key), audio.RATE)
        self._device.lock()  # Or the first samples would play at full volume.
        try:
            handle = self._handles[key] = self._device.play(sound)
            handle.volume, handle.loop_count = level, -1 if isinstance(key, str) else 0
        finally:
            self._device.unlock()


def _open_device() -> Any:
    """False if none opens. Like Blender, this falls back on OpenAL when the preferred one fails."""
    device: Any = aud.Device
    for name in (bpy.context.preferences.system.audio_device, "OpenAL"):
        with suppress(_AUDIO_ERROR):
            return device(name)
    return False
