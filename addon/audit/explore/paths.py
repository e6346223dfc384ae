"""The quickest ways from one node to the others, over all the ground and every move that the search has found."""

from collections.abc import Collection

import numpy as np

from ...arrays import Array
from ..bulk import distinct, first_of_each, ranges
from ..field import nodes as n
from .flights import Flights
from .graph import Step
from .moves import Move, Style
from .search import Search

_BATCH = 4.0  # Columns. Nodes whose costs differ by less are expanded together.
_RIM_COST = 1.0  # Columns. It keeps routes away from walls and edges.
_WALK_COST, _LEAP_COST = 0.2, 1.0  # Seconds that the bot spends on lining up.
_SHUNNED = 1e4


class Moves:
    """The graph's moves as arrays, sorted by their starts."""

    def __init__(self, search: Search) -> None:
        self._search, graph, field = search, search.graph, search.field
        self._steps = [*graph.steps, *(self._reversed(each) for each in graph.steps if each.both_ways)]
        self._shortcuts = [
            (endings[index : index + 1], jump) for endings, jump in graph.shortcuts for index in range(len(endings))
        ]
        easy = [endings for endings, _ in graph.shortcuts]
        starts = np.concatenate([[each.start for each in self._steps], *(each["launch"] for each in easy)]).astype(int)
        ends = np.concatenate([[each.end for each in self._steps], *(each["end"] for each in easy)]).astype(int)
        offsets, reach = field.positions(ends) - field.positions(starts), search.bot.reach
        jumps = np.array([each.move.jumps for each in self._steps] + [jump for _, jump in self._shortcuts], bool)
        rising = jumps * reach.launch_speed
        flights = (rising + np.sqrt((rising**2 - 2 * reach.gravity * offsets[:, 2]).clip(0))) / reach.gravity
        seconds = flights + _LEAP_COST
        for index, step in enumerate(self._steps):
            if step.seconds is not None:
                seconds[index] = step.seconds + _LEAP_COST / 2
            elif step.move.style == Style.WALK:
                seconds[index] = _WALK_COST
        self.order = np.argsort(starts, kind="stable")
        self.starts, self.ends, self.seconds = starts[self.order], ends[self.order], seconds[self.order]
        self.banned: set[tuple[int, int]] = set()  # Starts and ends of those that a route could not follow.

    def move(self, index: int) -> Move:
        if (number := self.order.item(index)) < len(self._steps):
            return self._steps[number].move
        move = Flights(self._search).move_of(*self._shortcuts[number - len(self._steps)])
        self._search.unplayed.add(move)
        return move

    def usable(self, keys: frozenset[str]) -> Array:
        is_usable: Array = np.ones(len(self.order), bool)
        is_usable[: len(self._steps)] = [each.move.keys <= keys for each in self._steps]
        is_usable = is_usable[self.order]
        for start, end in self.banned:
            is_usable &= (self.starts != start) | (self.ends != end)
        return is_usable

    def _reversed(self, step: Step) -> Step:
        move, target = step.move, self._search.graph.position(step.start)
        if move.style == Style.SWIM and move.via:
            return Step(step.end, step.start, move._replace(target=move.via, via=move.target))
        return Step(step.end, step.start, move._replace(target=target))


class Paths:
    """A tree like the graph's own, which grows as far as it is asked about."""

    def __init__(
        self, search: Search, moves: Moves, root: int, keys: frozenset[str], shunned: Collection[int] = ()
    ) -> None:
        """The `shunned` nodes are passed only if there is no other way."""
        self._search, self._moves, self._is_usable, size = search, moves, moves.usable(keys), search.field.size
        self.seconds: Array = np.full(size, np.inf)
        self.parent: Array = np.full(size, -1, np.int32)
        self._move = np.full(size, -1, np.int32)
        self._extra = np.zeros(size, np.float32)
        self._extra[list(shunned)] = _SHUNNED
        self._extra[search.field.is_on_a_lock(np.arange(size), keys)] = np.inf
        self._extra[[end for start, end in moves.banned if start < 0]] = np.inf
        self.seconds[root], self._waiting = 0.0, np.array([root])

    def entry(self, node: int) -> Move | None:
        return self._moves.move(self._move.item(node)) if self._move[node] >= 0 else None

    def is_shunned(self, nodes: Array) -> Array:
        return np.asarray(self._extra[nodes.clip(max=len(self._extra) - 1)] > 0)

    def nearest(self, nodes: Collection[int] = ()) -> int | None:
        """The one that is reached soonest, if any is. With none, the whole tree is grown."""
        wanted, search = np.array(list(nodes), int), self._search
        batch = _BATCH * search.field.profile.spacing / search.bot.speed(False, fast=True)
        while len(self._waiting):
            costs = self.seconds[self._waiting]
            if len(wanted) and self.seconds[wanted].min() <= costs.min():
                break
            is_due = costs <= costs.min() + batch * (1 + len(costs) // 200)
            due, self._waiting = self._waiting[is_due], self._waiting[~is_due]
            self._expand(due)
        best = wanted.item(self.seconds[wanted].argmin()) if len(wanted) else None
        return best if best is not None and self.seconds[best] < np.inf else None

    def _expand(self, due: Array) -> None:
        field, graph, bot, moves = self._search.field, self._search.graph, self._search.bot, self._moves
        starts, ends = field.walked_to(due)
        lengths = field.distances(starts, ends)
        # The flood takes ground that is walked one way to be walked both ways.
        children = due[[graph.parent.item(each) >= 0 and each not in graph.entries for each in due.tolist()]]
        parents = graph.parent[children]
        starts, ends = np.append(starts, children), np.append(ends, parents)
        lengths = np.append(lengths, np.linalg.norm(field.positions(children) - field.positions(parents), axis=1))
        speeds = np.where(field.has(ends, n.LOW), bot.speed(True), bot.speed(False, fast=True))
        speeds = np.where(field.has(ends, n.WET), max(bot.settings.swim_speed, 0.1), speeds)
        seconds = (lengths + field.is_rim(ends) * _RIM_COST * field.profile.spacing) / speeds
        first = np.searchsorted(moves.starts, due)
        taken = ranges(first, np.searchsorted(moves.starts, due, "right") - first)[1]
        taken = taken[self._is_usable[taken]]
        indices = np.append(np.full(len(starts), -1), taken)
        starts, ends = np.append(starts, moves.starts[taken]), np.append(ends, moves.ends[taken])
        kept = np.flatnonzero(graph.reached[ends])
        costs = self.seconds[starts[kept]] + np.append(seconds, moves.seconds[taken])[kept] + self._extra[ends[kept]]
        is_better = costs < self.seconds[ends[kept]] - 1e-3
        kept, costs = kept[is_better], costs[is_better]
        ends, best = first_of_each(ends[kept], costs)
        self.seconds[ends], self.parent[ends], self._move[ends] = costs[best], starts[kept[best]], indices[kept[best]]
        self._waiting = distinct(np.concatenate([self._waiting, ends]))
