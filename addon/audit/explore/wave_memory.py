"""Keeps what a wave found, for as long as its tiles, and what the search has reached in them, stay the same."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from ...arrays import Array
from ..bulk import first_of_their_kind
from ..field.geometry import Tile
from .search import Search

_TILE_SIZE = 2**20  # More than any tile's nodes. A code has room for 2,048 tiles.
_HEAD = np.dtype([("level", "i8"), ("state", "i8"), ("ticks", "i8"), ("tiles", "i8")])
_TILE = np.dtype([("x", "i4"), ("y", "i4")])


class WaveMemory:
    """A record is a `_HEAD`, its tiles and its endings, end to end."""

    def __init__(self, search: Search, ending: "np.dtype[np.void]", node_fields: Sequence[str]) -> None:
        self._field, self._graph, self._bot, self._cache = search.field, search.graph, search.bot, search.trials.cache
        self._ending, self._node_fields = ending, node_fields

    def question(self, launches: Array, *facts: Array | float) -> bytes:
        parts = (self._field.positions(launches), *map(np.asarray, facts))
        return blake2b(b"".join(part.tobytes() for part in parts), digest_size=12).digest()

    def recall(self, question: bytes, launches: Array) -> Array | None:
        if (record := self._cache.array(question)) is None:
            return None
        level, state, ticks, count = record[: _HEAD.itemsize].view(_HEAD).item()
        size = _HEAD.itemsize + count * _TILE.itemsize
        tiles = record[_HEAD.itemsize : size].view(_TILE).tolist()
        # The level is asked first, since to ask about the state loads the tiles.
        if level != self._level(tiles) or state != self._state(tiles, launches):
            return None
        self._bot.ticks += ticks
        found, firsts = record[size:].copy().view(self._ending), self._firsts(tiles)
        for name in self._node_fields if len(found) else ():
            codes = found[name]
            own = firsts.take(codes // _TILE_SIZE, mode="clip") + codes % _TILE_SIZE
            found[name] = np.where(codes < 0, launches.take(-1 - codes, mode="clip"), own)
        return found

    def remember(self, question: bytes, launches: Array, visited: Array, found: Array, ticks: int) -> None:
        """A node's number depends on the order in which tiles were loaded, so it is kept by tile, or as a launch."""
        tiles, found, order = (
            self._field.tiles_around(visited),
            found.view(np.uint8).copy().view(self._ending),
            launches.argsort(),
        )
        firsts = self._firsts(tiles)
        for name in self._node_fields:
            nodes = found[name]
            tile = firsts.searchsorted(nodes, "right") - 1
            launch = order.take(launches.searchsorted(nodes, sorter=order), mode="clip")
            found[name] = np.where(launches[launch] == nodes, -1 - launch, tile * _TILE_SIZE + nodes - firsts[tile])
        head = np.array([(self._level(tiles), self._state(tiles, launches), ticks, len(tiles))], _HEAD)
        parts = (head, np.array(tiles, _TILE), found)
        self._cache.keep_array(question, np.concatenate([part.view(np.uint8) for part in parts]))

    def _firsts(self, tiles: list[Tile]) -> Array:
        return np.array([self._field.nodes_of(tile).start for tile in tiles])

    def _level(self, tiles: list[Tile]) -> int:
        return _number(b"".join(map(self._field.geometry.digest, tiles)))

    def _state(self, tiles: list[Tile], launches: Array) -> int:
        """A digest of which nodes are reached there, and which of them share a region."""
        spans, graph = list(map(self._field.nodes_of, tiles)), self._graph
        reached = np.concatenate([graph.reached[span] for span in spans])
        regions = np.concatenate([graph.region[span] for span in spans])[reached]
        regions = np.concatenate([(-1,), graph.region[launches], regions])
        (changes,) = (regions[1:] != regions[:-1]).nonzero()
        regions = regions[changes + 1]
        first = first_of_their_kind(regions)
        parts = ([span.stop - span.start for span in spans], changes, first[regions[first].searchsorted(regions)])
        return _number(np.packbits(reached).tobytes() + np.concatenate(parts).tobytes())


def _number(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=7).digest())
