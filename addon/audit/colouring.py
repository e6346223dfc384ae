"""The ways to colour the reached floor, which the viewport and the page share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .compare import Comparison
from .report import ACCESS, COMPARED_COLOURS, Spots


class Colouring(NamedTuple):
    values: Array  # For each place, an index of `keys`. A place with a negative one is left bare.
    keys: Sequence[tuple[str, str]]  # A name and a colour.
    is_scale: bool = False  # Whether the values have fractions, and run into each other.
    title: str = ""


def by_access(spots: Spots) -> Colouring:
    return Colouring(spots.access, list(ACCESS.values()))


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
