"""Where the flights from some nodes end. A wave is spread again only where the level or the search has changed."""

from collections.abc import Callable, Generator, Iterator
from functools import partial

import numpy as np

from ...arrays import Array
from ..bulk import distinct
from ..field import nodes as n
from ..field.nodes import TILE_BITS
from .search import Search
from .wave import MOST_SLIM, Wave
from .wave_memory import Question, WaveMemory

LONGEST_EASY_JUMP, LONGEST_EASY_DROP = 2.5, 1.1
SPARE = 0.1  # An easy jump clears everything by this much.
_RIM_RISE = 0.1  # Sloping ground can rise this much between its last firm column and its edge.
_BLOCK_BITS = TILE_BITS + 2
_NODES_A_TICK = 40

_NODES = ("end", "launch", "rim", "crest", "brink")
ENDING = np.dtype([
    *((name, "i4") for name in _NODES),  # `rim` is the last floor before the end. The rest are as in `wave.LABEL`.
    ("z", "f4"), ("distance", "f4"), ("roof", "f4"), ("is_easy", "?"),
    ("has_throat", "?"), ("throat_x", "f8"), ("throat_y", "f8"), ("throat_z", "f8"),
], align=True)  # fmt: skip
_FIELDS: tuple[str, ...] = ENDING.names or ()

Wanted = Callable[[Array], Array]


class Endings:
    def __init__(self, search: Search) -> None:
        self._search, self._field, self._graph, self._bot = search, search.field, search.graph, search.bot
        self.wave = Wave(search)
        self._memory = WaveMemory(search, self.wave.bounds, ENDING, _NODES)

    def blocks(self, launches: Array) -> Iterator[Array]:
        """Each block of tiles has its own wave, so that an edit leaves the others alone. A small level is one."""
        world = self._bot.motor.world
        is_small = max(np.subtract(world.high, world.low)[:2]) < self._field.profile.spacing * 2**_BLOCK_BITS
        x, y = self._field.x[launches], self._field.y[launches]
        across, ahead = ((each >> _BLOCK_BITS) * (not is_small) for each in (x, y))
        order = np.lexsort((self._field.feet[launches], y, x, ahead, across))
        is_last = np.diff(across[order]) | np.diff(ahead[order])
        yield from (each for each in np.split(launches[order], np.flatnonzero(is_last) + 1) if len(each))

    def find_new(self, launches: Array, jump: bool, farthest: float) -> Generator[None, None, Array]:
        """Those that are easy, or end on a node that has not been reached."""

        def is_new(nodes: Array) -> Array:
            return np.asarray(~self._graph.reached[nodes])

        def is_kept(found: Array) -> Array:
            return np.asarray(found["is_easy"] | is_new(found["end"]))

        return (yield from self._recall_or_find(Question(launches, jump, farthest), is_new, is_kept))

    def find_exits(self, launches: Array, jump: bool, farthest: float, regions: Array) -> Generator[None, None, Array]:
        """Those that end in another region than these, or in a volume that acts."""
        is_outside = partial(self._graph.are_outside, regions=regions)

        def is_kept(found: Array) -> Array:
            return np.asarray(is_outside(found["end"]) | self._field.has(found["end"], n.FATAL))

        return (yield from self._recall_or_find(Question(launches, jump, farthest, regions), is_outside, is_kept))

    def _recall_or_find(self, question: Question, is_wanted: Wanted, is_kept: Wanted) -> Generator[None, None, Array]:
        if (found := self._memory.recall(question)) is None:
            ticks = self._bot.ticks
            found = yield from self._find(question.launches, question.jump, is_wanted, question.farthest)
            found = found.compress(is_kept(found))
            self._memory.remember(question, self.wave.nodes(), found, self._bot.ticks - ticks)
        return found

    def _find(self, launches: Array, jump: bool, is_wanted: Wanted, farthest: float) -> Generator[None, None, Array]:
        """Nearest first. Those that stay within one region are left out."""
        field, graph, reach = self._field, self._graph, self._bot.reach
        if not jump:
            reach = reach._replace(
                launch_speed=0, ledge_catch=0, extra_height=_RIM_RISE, extra_time=0, extra_distance=0
            )
        yield from self.wave.spread(launches, reach, is_wanted, farthest)
        ends = self.wave.nodes()
        self._bot.ticks += len(ends) // _NODES_A_TICK
        labels, flags = self.wave.labels(ends), field.flags[ends]
        can_end = flags & (n.STANDABLE | n.WEDGE | n.FATAL) > 0
        can_end |= (flags & n.VOID > 0) & (field.flags[labels["parent"]] & (n.VOID | n.SLIM) != n.VOID)
        can_end &= (labels["parent"] >= 0) & ((flags & n.SLIM == 0) | (flags & n.TIGHT > 0))
        can_end &= ~graph.reached[ends] | (graph.region[ends] != graph.region[labels["launch"]])
        if not jump:
            can_end &= field.level[ends] < field.level[labels["launch"]] - self._bot.motor.ground.limit
        kept = np.flatnonzero(can_end)
        kept = kept[np.lexsort((field.y[ends[kept]], field.x[ends[kept]], labels["distance"][kept]))]
        return self._endings(ends[kept], labels.take(kept), jump)

    def _endings(self, ends: Array, labels: Array, jump: bool) -> Array:
        found = np.zeros(len(ends), ENDING)
        found["end"], found["rim"], found["is_easy"] = ends, labels["parent"], self._are_easy(ends, labels, jump)
        for name in ("launch", "crest", "brink", "z", "distance", "roof"):
            found[name] = labels[name]
        for _ in range(MOST_SLIM):  # Slim nodes may lie between the edge and the end.
            is_void = self._field.has(found["rim"], n.VOID)
            found["rim"][is_void] = self.wave.labels(found["rim"][is_void])["parent"]
        for throat in distinct(labels["throat"]).tolist():
            if point := self.wave.throats.get(throat):
                for name, value in zip(_FIELDS[-4:], (True, *point), strict=True):
                    found[name][labels["throat"] == throat] = value
        return found

    def _are_easy(self, ends: Array, labels: Array, jump: bool) -> Array:
        """Short, straight and clear of everything, for a standing player who uses no ability in the air."""
        field, plain, distance = self._field, self._bot.moveset.plain.reach, labels["distance"]
        start, crest = field.feet[labels["launch"]], field.feet[labels["crest"]]
        roof = labels["roof"] - (field.profile.standing - field.profile.lowest)
        is_easy = ~labels["doubtful"] & (labels["throat"] < 0) & ~field.has(ends, n.SLIM | n.WEDGE | n.GATE)
        is_easy &= ~field.has(labels["launch"], n.WET) & (field.is_deadly(ends) | ~field.has(ends, n.FATAL))
        if (safe := plain.safe_drop) < np.inf:  # A drop that is surely fatal is as plain as one that is surely safe.
            drop = start - field.feet[ends]
            is_safe = drop + jump * plain.height + SPARE < safe
            is_easy &= is_safe | (drop > safe + SPARE) | field.has(ends, n.WET | n.VOID | n.FATAL)
        is_easy &= (labels["steps"] * field.profile.spacing <= 1.45 * distance) & (roof >= crest + SPARE / 2)
        if jump:
            longest = min(LONGEST_EASY_JUMP, self._bot.standing_jump_distance(plain, plain.height))
            is_easy &= (crest <= start + plain.height - SPARE) & (distance <= longest)
            is_easy &= (roof >= start + plain.height) | (distance <= LONGEST_EASY_DROP)
        else:
            is_easy &= (crest <= start + _RIM_RISE) & (distance <= LONGEST_EASY_DROP)
        return np.asarray(is_easy)
