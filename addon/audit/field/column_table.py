"""Which nodes each column holds. A tile's columns have a border that repeats its neighbours', so a step is a sum."""

from itertools import product

import numpy as np

from ...arrays import Array
from ..bulk import grown
from .geometry import Tile
from .nodes import DIRECTIONS, TILE, TILE_BITS

PITCH = TILE + 2
STEPS = DIRECTIONS @ (PITCH, 1)  # From a column to those beside it.
NOWHERE = PITCH + 1  # A column with none beside it, for a node that is not one of a tile's columns.
_WRAP = 4096  # Tiles. The table of tiles repeats after this many: 32 km for the default player.
_AROUND = [way for way in product((-1, 0, 1), repeat=2) if any(way)]
_BORDER = {-1: slice(0, 1), 0: slice(1, -1), 1: slice(-1, None)}
_EDGE = {-1: slice(1, 2), 0: slice(1, -1), 1: slice(-2, -1)}


class ColumnTable:
    """Every column has a node, so a count of 0 is a border whose tile has not been added."""

    def __init__(self) -> None:
        self._size = 2 * NOWHERE + 1
        self.first: Array = np.zeros(self._size, np.int32)
        self.count: Array = np.zeros(self._size, np.int16)
        self._tiles = np.zeros(_WRAP**2, np.int32)  # Its first column. Negative for an open tile, which has only one.

    def find(self, x: Array, y: Array) -> Array:
        """The columns at these places, and 0 where the tile has not been added."""
        first = self._tiles.take((x >> TILE_BITS & _WRAP - 1) * _WRAP + (y >> TILE_BITS & _WRAP - 1))
        return np.asarray(np.abs(first) + (first > 0) * ((x & TILE - 1) * PITCH + (y & TILE - 1)))

    def find_one(self, x: int, y: int) -> int:
        """As `find`, but also 0 in an open tile."""
        first = self._first_column(x >> TILE_BITS, y >> TILE_BITS)
        return first + (x & TILE - 1) * PITCH + (y & TILE - 1) if first > 0 else 0

    def add(self, tile: Tile, first_node: int, counts: Array) -> int:
        """`counts` has one for each column, or for an open tile only one. Returns the first column."""
        is_open, start = len(counts) == 1, self._size
        self._size += 1 if is_open else PITCH**2
        self.first, self.count = grown(self.first, self._size), grown(self.count, self._size)
        own = -start if is_open else start + NOWHERE
        self._tiles[tile[0] % _WRAP * _WRAP + tile[1] % _WRAP] = own
        others = [(i, j, other) for i, j in _AROUND if (other := self._first_column(tile[0] + i, tile[1] + j))]
        for table, values in ((self.first, first_node + counts.cumsum() - counts), (self.count, counts)):
            if is_open:
                table[start] = values[0]
            else:
                _square(table, own)[1:-1, 1:-1] = values.reshape(TILE, TILE)
            for i, j, other in others:
                _copy_edge(table, own, other, i, j)
                _copy_edge(table, other, own, -i, -j)
        return abs(own)

    def _first_column(self, x: int, y: int) -> int:
        first: int = self._tiles.item(x % _WRAP * _WRAP + y % _WRAP)
        return first


def _square(table: Array, first: int) -> Array:
    return table[first - NOWHERE : first - NOWHERE + PITCH**2].reshape(PITCH, PITCH)


def _copy_edge(table: Array, own: int, other: int, i: int, j: int) -> None:
    """Into a tile's border, from the tile that lies in that direction."""
    if own > 0:
        edge = table[-other] if other < 0 else _square(table, other)[_EDGE[-i], _EDGE[-j]]
        _square(table, own)[_BORDER[i], _BORDER[j]] = edge
