"""The ways to colour the reached floor, which the viewport and the page share."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .compare import Comparison
from .report import ACCESS, COMPARED_COLOURS, Spots

# Matplotlib's viridis (CC0), which stays in order under colour blindness. The nearest is the brightest.
_NEAR_TO_FAR = ("#fde725", "#b5de2b", "#6ece58", "#35b779", "#1f9e89", "#26828e", "#31688e", "#3e4989", "#482878")
_BAND_SECONDS = (0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 300, 600)


class Colouring(NamedTuple):
    values: Array  # For each place, an index of `keys`. A place with a negative one is left bare.
    keys: Sequence[tuple[str, str]]  # A name and a colour.
    is_scale: bool = False  # Whether the values have fractions, and run into each other.
    title: str = ""


def by_access(spots: Spots) -> Colouring:
    return Colouring(spots.access, list(ACCESS.values()))


def by_seconds(spots: Spots) -> Colouring:
    """In bands of a round length, each named for its start."""
    longest = float(np.fmax.reduce(spots.seconds, initial=0.0))
    band = next((each for each in _BAND_SECONDS if longest <= each * len(_NEAR_TO_FAR)), _BAND_SECONDS[-1])
    count = min(max(ceil(longest / band), 1), len(_NEAR_TO_FAR))
    colours = [_NEAR_TO_FAR[round(each)] for each in np.linspace(0, len(_NEAR_TO_FAR) - 1, count)]
    keys = [(f"{index * band:g}", colour) for index, colour in enumerate(colours)]
    return Colouring(np.fmax(spots.seconds / band, -1), keys, True, "Seconds from the spawn")


def by_player(comparison: Comparison) -> tuple[Spots, Colouring]:
    """With the places that only one of the two reaches."""
    parts = [(index, region.spots) for index, side in enumerate(comparison) for region in side.regions]
    spots = Spots(
        np.concatenate([np.empty((0, 3)), *(each.positions for _, each in parts)]),
        np.concatenate([np.empty((0, 2)), *(each.slopes for _, each in parts)]),
        np.concatenate([np.empty(0, np.uint8), *(each.access for _, each in parts)]),
        np.concatenate([np.empty(0), *(each.lips for _, each in parts)]),
    )
    keys = [(f"Only {side.name}", colour) for side, colour in zip(comparison, COMPARED_COLOURS, strict=True)]
    return spots, Colouring(np.repeat([index for index, _ in parts], [len(each) for _, each in parts]), keys)
