"""Keeps what a wave found, for as long as its tiles, and what the search has reached in them, stay the same."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ..bulk import are_among, first_of_their_kind
from ..field.geometry import Tile
from .search import Search

_TILE_SIZE = 2**20  # More than any tile's nodes. A code has room for 2,048 tiles.
_HEAD = np.dtype([("level", "i8"), ("state", "i8"), ("ticks", "i8"), ("tiles", "i8")])
_TILE = np.dtype([("x", "i4"), ("y", "i4")])


class Question(NamedTuple):
    launches: Array
    jump: bool
    farthest: float
    inside: Array | None = None  # The regions that the flights are to leave.


class WaveMemory:
    """A record is a `_HEAD`, its tiles and its endings, end to end."""

    def __init__(self, search: Search, bounds: Array, ending: "np.dtype[np.void]", node_fields: Sequence[str]) -> None:
        self._field, self._graph, self._bot, self._cache = search.field, search.graph, search.bot, search.trials.cache
        self._bounds, self._ending, self._node_fields = bounds, ending, node_fields

    def recall(self, question: Question) -> Array | None:
        if (record := self._cache.array(self._key(question))) is None:
            return None
        level, state, ticks, count = record[: _HEAD.itemsize].view(_HEAD).item()
        size = _HEAD.itemsize + count * _TILE.itemsize
        tiles = record[_HEAD.itemsize : size].view(_TILE).tolist()
        # The level is asked first, since to ask about the state loads the tiles.
        if level != self._level(tiles) or state != self._state(tiles, question):
            return None
        self._bot.ticks += ticks
        found, firsts = record[size:].copy().view(self._ending), self._firsts(tiles)
        for name in self._node_fields if len(found) else ():
            codes = found[name]
            own = firsts.take(codes // _TILE_SIZE, mode="clip") + codes % _TILE_SIZE
            found[name] = np.where(codes < 0, question.launches.take(-1 - codes, mode="clip"), own)
        return found

    def remember(self, question: Question, visited: Array, found: Array, ticks: int) -> None:
        """A node's number depends on the order in which tiles were loaded, so it is kept by tile, or as a launch."""
        launches = question.launches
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
        head = np.array([(self._level(tiles), self._state(tiles, question), ticks, len(tiles))], _HEAD)
        parts = (head, np.array(tiles, _TILE), found)
        self._cache.keep_array(self._key(question), np.concatenate([part.view(np.uint8) for part in parts]))

    def _key(self, question: Question) -> bytes:
        facts = np.array([*self._bounds, question.jump, question.farthest, question.inside is None])
        return blake2b(self._field.positions(question.launches).tobytes() + facts.tobytes(), digest_size=12).digest()

    def _firsts(self, tiles: list[Tile]) -> Array:
        return np.array([self._field.nodes_of(tile).start for tile in tiles])

    def _level(self, tiles: list[Tile]) -> int:
        return _number(b"".join(map(self._field.geometry.digest, tiles)))

    def _state(self, tiles: list[Tile], question: Question) -> int:
        """A digest of which nodes are reached there, and which of them share a region."""
        spans, graph = list(map(self._field.nodes_of, tiles)), self._graph
        reached = np.concatenate([graph.reached[span] for span in spans])
        regions = np.concatenate([graph.region[span] for span in spans])[reached]
        regions = np.concatenate([(-1,), graph.region[question.launches], regions])
        (changes,) = (regions[1:] != regions[:-1]).nonzero()
        regions = regions[changes + 1]
        first = first_of_their_kind(regions)
        parts = [[span.stop - span.start for span in spans], changes, first[regions[first].searchsorted(regions)]]
        parts += [] if question.inside is None else [are_among(regions, question.inside)]
        return _number(np.packbits(reached).tobytes() + np.concatenate(parts).tobytes())


def _number(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=7).digest())
