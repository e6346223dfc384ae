"""Keeps what the audits of a level have learned in a folder, with one file for each player."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import accumulate, chain, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array
from ..audit.cache import AuditCache, Trial, TrialKey
from ..audit.fingerprint import player_digest, registered_abilities
from ..audit.slices import finish
from ..errors import InputError
from ..settings import Settings
from .array_file import SUFFIX, json_array, json_of, prune, read_arrays, write_arrays

_MOST_PLAYERS = 8  # For one level. Each change of a setting makes another.
_Content = tuple[str, dict[bytes, Array], dict[TrialKey, Trial]]


class CacheFiles:
    """Without a folder, or with an ability whose code is unknown, the caches stay in memory."""

    def __init__(self, folder: Path | None, level: str) -> None:
        self.place = folder, level
        self._prefix = f"{level}.player-"
        self._caches: dict[str, AuditCache] = {}
        self._on_disk: dict[str, _Content] = {}

    def load(self, players: Sequence[Settings]) -> list[AuditCache]:
        """One for each player. Those that were last asked for are still in memory."""
        names = [player_digest(settings)[:12] for settings in players]
        self._on_disk = {name: content for name, content in self._on_disk.items() if name in names}
        self._caches = {name: self._caches.get(name) or self._read(name) for name in dict.fromkeys(names)}
        return [self._caches[name] for name in names]

    def save(self) -> list[str]:
        """Returns warnings, since an audit is as good without its cache."""
        for name, cache in self._caches.items():
            if (path := self._path(name)) and cache.key and _has_learned(cache, self._on_disk.get(name)):
                try:
                    write_arrays(path, _packed(cache))
                except InputError as error:
                    return [str(error)]
                self._on_disk[name] = _content(cache)
                prune(path.parent, self._prefix, _MOST_PLAYERS)
        return []

    def _path(self, name: str) -> Path | None:
        folder = self.place[0]
        return folder / f"{self._prefix}{name}{SUFFIX}" if folder and not registered_abilities() else None

    def _read(self, name: str) -> AuditCache:
        if (path := self._path(name)) and (arrays := finish(read_arrays(path))):
            with suppress(ValueError, TypeError, KeyError):
                self._on_disk[name] = _content(cache := _unpacked(arrays))
                return cache
        return AuditCache()


def cache_name(title: str, identity: str = "") -> str:
    """A level's name in a cache folder. It is short and valid on every system, and differs if either part does."""
    digest = blake2b(f"{title}\n{identity}".encode(errors="replace"), digest_size=6).hexdigest()
    return f"{re.sub(r'[^A-Za-z0-9_-]', '_', title)[:40]}-{digest}"


def _has_learned(cache: AuditCache, on_disk: _Content | None) -> bool:
    """To have dropped what it did not use is no reason to write."""
    key, arrays, trials = on_disk or ("", {}, {})
    is_known = all(arrays.get(digest) is array for digest, array in cache.arrays.items())
    return not (cache.key == key and is_known and cache.trials.items() <= trials.items())


def _content(cache: AuditCache) -> _Content:
    return cache.key, dict(cache.arrays), dict(cache.trials)


def _packed(cache: AuditCache) -> Iterator[Array]:
    yield json_array([cache.key, {digest.hex(): len(each) for digest, each in cache.arrays.items()}])
    yield np.concatenate([np.empty(0, np.uint8), *cache.arrays.values()])
    results, ticks, near, digests = (list(map(itemgetter(at), cache.trials.values())) for at in range(4))
    yield np.array(ticks, np.int64)
    yield np.array(digests, np.uint64)
    for rows, dtype in ((cache.trials, float), (results, float), (near, np.int32)):
        yield np.fromiter(map(len, rows), np.int32)
        yield np.fromiter(chain.from_iterable(rows), dtype)


def _unpacked(arrays: list[Array]) -> AuditCache:
    header, joined, ticks, digests, *tables = arrays
    key, sizes = json_of(header)
    pieces = dict(zip(map(bytes.fromhex, sizes), _pieces(joined, sizes.values()), strict=True))
    was_collecting = gc.isenabled()
    gc.disable()  # So many new tuples would set off searches for garbage that take longer than all the rest.
    try:
        keys, results, near = (
            _pieces(tuple(numbers.tolist()), lengths.tolist())
            for lengths, numbers in zip(tables[::2], tables[1::2], strict=True)
        )
        trials = map(Trial, results, ticks.tolist(), near, digests.tolist())
        return AuditCache(key, pieces, dict(zip(keys, trials, strict=True)))
    finally:
        if was_collecting:
            gc.enable()


def _pieces(whole: Any, lengths: Iterable[int]) -> list[Any]:
    return [whole[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
