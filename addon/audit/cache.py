"""What an audit has learned about each part of a level, for the next audit to reuse.

Everything is looked up by the content that it came from, so an edit needs no bookkeeping and nothing can go stale.
"""

from hashlib import blake2b
from os import getpid
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..collision import Body
from ..motion.abilities import ABILITIES
from ..motion.volumes.bounds import Bounds
from ..motion.volumes.keys import Keys, Locks
from ..settings.controller import shared_values
from .input import AuditInput

_PACKAGE = __name__.removesuffix("audit.cache")

TrialKey = tuple[float, ...]


class Trial(NamedTuple):
    """The result of a move that was played."""

    result: tuple[float, ...]
    ticks: int
    box: tuple[int, int, int, int]  # The least and greatest X and Y of the cells that it came near.
    digest: int  # Of their content.


class AuditCache:
    def __init__(
        self,
        key: str = "",
        arrays: dict[bytes, Array] | None = None,
        trials: dict[TrialKey, Trial] | None = None,
        keeps_tiles: bool = True,
    ) -> None:
        """A cache for one audit need not keep tiles, since its field holds them."""
        self.keeps_tiles = keeps_tiles
        self.key = key  # Of all that holds for the whole level: the player and the links.
        self.arrays, self.trials = arrays or {}, trials or {}  # The arrays are of bytes: tiles and waves.
        self._used_arrays: set[bytes] = set()
        self._used_trials: set[TrialKey] = set()

    def begin(self, key: str) -> None:
        if key != self.key:
            self.key, self.arrays, self.trials = key, {}, {}
        self._used_arrays, self._used_trials = set(), set()

    def drop_unused(self) -> None:
        """After a complete audit. Some is kept for an undo, but the cache does not grow with each edit."""
        if len(self.trials) <= 2 * len(self._used_trials) and len(self.arrays) <= 2 * len(self._used_arrays):
            return
        self.arrays = {digest: each for digest, each in self.arrays.items() if digest in self._used_arrays}
        self.trials = {key: trial for key, trial in self.trials.items() if key in self._used_trials}

    def array(self, digest: bytes) -> Array | None:
        self._used_arrays.add(digest)
        return self.arrays.get(digest)

    def keep_array(self, digest: bytes, array: Array) -> None:
        self.arrays[digest] = array

    def trial(self, key: TrialKey) -> Trial | None:
        self._used_trials.add(key)
        return self.trials.get(key)

    def keep_trial(self, key: TrialKey, trial: Trial) -> None:
        self.trials[key] = trial


def cache_key(audit_input: AuditInput) -> str:
    unplaced = (each for each in audit_input.volumes if not isinstance(each, Keys | Locks))  # The cells hold the rest.
    links = [volume.parts for volume in unplaced if not any(isinstance(each, Body) for each in volume.parts)]
    links.append([any(isinstance(each, Bounds) for each in audit_input.volumes)])
    # A registered ability's code and figures are unknown, so its audits share a cache only within one process.
    abilities = [
        each.name if type(each).__module__.startswith(_PACKAGE) else (getpid(), id(each)) for each in ABILITIES
    ]
    facts = (shared_values(audit_input.settings), links, abilities, np.__version__)
    return blake2b(repr(facts).encode(), digest_size=16).hexdigest()
