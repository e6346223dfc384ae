"""Makes the weather's sounds out of noise. Loops are filtered as a whole, so their ends meet without a click."""

from functools import cache
from typing import Any

import numpy as np

from .arrays import Array

RATE = 24_000
_LOOP_SECONDS = 6
_THUNDER_SECONDS = 5
_BANDS = {"ART_SCENE": (600.0, 6000.0), "GAME": (2500.0, None), "WIND": (None, 320.0)}


@cache
def loop(name: str) -> Array:
    """Filtered white noise of full scale, as the game's levels assume. `name` is a rain style, or WIND."""
    return _filtered(_noise(_LOOP_SECONDS, seed=1), *_BANDS[name])


@cache
def thunder() -> Array:
    time = np.arange(_THUNDER_SECONDS * RATE) / RATE
    pitch = 70 * (28 / 70) ** np.minimum(time / 1.2, 1)
    boom = np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * np.exp(-time * 3)
    # The falling low-pass is a crossfade through fixed ones.
    noise = _filtered(_noise(_THUNDER_SECONDS, seed=2), 25.0, None)  # Lower notes take level and are not heard.
    cutoffs = np.geomspace(260, 50, 6)
    place = np.minimum(time / 3.2, 1) * (len(cutoffs) - 1)
    rumble = sum(
        _filtered(noise, None, each) * np.maximum(0, 1 - abs(place - index)) for index, each in enumerate(cutoffs)
    )
    rumble = rumble / np.abs(rumble).max() * np.exp(-time * 0.8)
    room = _noise(_THUNDER_SECONDS, seed=3) * np.exp(-time * 2.5)
    echo = np.fft.irfft(np.fft.rfft(rumble, 2 * len(time)) * np.fft.rfft(room, 2 * len(time)))[: len(time)]
    clap = boom + 0.9 * (rumble + 0.8 * echo / abs(echo).max())
    clap *= np.minimum(time / 0.01, 1) * np.minimum((_THUNDER_SECONDS - time) / 1.0, 1)
    return np.asarray(clap / abs(clap).max(), np.float32)


def stereo(key: Any) -> Array:
    """A loop is wide, with its halves in the two ears. Thunder is one ear's share, so that it can follow the head."""
    if isinstance(key, str):
        return np.column_stack([loop(key), np.roll(loop(key), len(loop(key)) // 2)])
    return np.outer(thunder(), np.eye(2, dtype=np.float32)[key[1]])


def _noise(seconds: int, seed: int) -> Array:
    return np.random.default_rng(seed).uniform(-1, 1, seconds * RATE)


def _filtered(samples: Array, high_pass: float | None, low_pass: float | None) -> Array:
    """With the slopes of second-order filters."""
    frequencies = np.fft.rfftfreq(len(samples), 1 / RATE)
    gain = np.ones_like(frequencies)
    if high_pass:
        gain *= (frequencies / high_pass) ** 2 / np.sqrt(1 + (frequencies / high_pass) ** 4)
    if low_pass:
        gain /= np.sqrt(1 + (frequencies / low_pass) ** 4)
    return np.fft.irfft(np.fft.rfft(samples) * gain, len(samples)).astype(np.float32)
