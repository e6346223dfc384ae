"""Plays the way from the spawn to a node. It is worked out only for what is to be reported."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, pairwise
from math import dist

import numpy as np

from ...arrays import Array
from ...motion.state import PlayerState
from ...vectors import Vec3, bearing
from ..field import nodes as n
from .graph import Fall
from .moves import BLIND, Move, Style, perform, variants
from .paths import Paths
from .rollout import CAREFUL, Rollout, is_supported
from .search import Doubts, Search, key_of
from .search_node import SearchNode

_NEAR = 0.2  # A point of the way counts as passed within this.
# Degrees from head-on at whatever is in the way. A step is climbed only squarely, and a wall is slid along only askew.
_SIDESTEPS = (None, 0, 0, 50, -50)
_SIDESTEP = 0.2


class Routes:
    """A way that cannot be followed adds to the search's doubts, and the search is then run again."""

    def __init__(
        self, search: Search, starts: Mapping[int, SearchNode], doubts: Doubts, paths: Paths | None = None,
        is_brisk: bool = False,
    ) -> None:  # fmt: skip
        """`starts` are by node. They follow the graph's own tree, unless they are given `paths`."""
        self._doubts, self._paths, self._is_brisk = doubts, paths, is_brisk
        self._entry = paths.entry if paths else search.graph.entries.get
        self.with_keys: Callable[[int, frozenset[str]], SearchNode | None] | None = None  # Fetches them on the way.
        self.failed: list[tuple[int, int]] = []  # Starts and ends of moves. The start is -1 for plain ground.
        self._search, self._graph, self._bot = search, search.graph, search.bot
        self._arrivals: dict[int, SearchNode | None] = dict(starts)
        self._passed: dict[int, SearchNode] = {}  # On the move.

    def to(self, node: int) -> SearchNode | None:
        graph, path = self._graph, [node]
        while path[-1] not in self._arrivals:
            move, parent = self._entry(path[-1]), (self._paths or graph).parent.item(path[-1])
            if move and move.keys and self.with_keys:
                at = self.with_keys(parent, move.keys)
                self._arrivals[path[-1]] = at and self.leap(at, parent, move, self._lands_on(path[-1]))
                if at and self._arrivals[path[-1]] is None:
                    self._doubt(parent, move, path[-1])
            else:
                path.append(parent)
        path.reverse()
        begun = 0
        for index in range(1, len(path)):
            at, move = self._arrivals[path[begun]], self._entry(path[index])
            if at is None:
                return None
            if move and move.style != Style.WALK:
                at = self._arrivals[path[index - 1]] = self._walk(at, path[begun:index])
                arrives = self._lands_on(path[index])
                self._arrivals[path[index]], begun = at and self.leap(at, path[index - 1], move, arrives), index
                if at and self._arrivals[path[index]] is None:
                    self._doubt(path[index - 1], move, path[index])
        if node not in self._arrivals:
            at = self._arrivals[path[begun]]
            self._arrivals[node] = at and self._walk(at, path[begun:])
        return self._arrivals[node]

    def over(self, falls: Iterable[Fall]) -> tuple[Fall, SearchNode] | None:
        """The first of some falls that can be made. Those before it are then of no consequence."""

        def is_fall(rollout: Rollout) -> bool:
            return bool((respawn := rollout.last.respawn) and respawn.cause == "fall")

        failed = []
        for fall in falls:
            keys, fetch = fall.move.keys, self.with_keys
            if at := fetch(fall.launch, keys) if keys and fetch else self.to(fall.launch):
                if end := self.leap(at, fall.launch, fall.move, is_fall):
                    return fall, end
                failed.append(fall)
        for fall in failed:
            self._doubt(fall.launch, fall.move)
        return None

    def _lands_on(self, node: int) -> Callable[[Rollout], bool]:
        target = self._graph.position(node)

        def arrives(rollout: Rollout) -> bool:
            if rollout.last.respawn or dist(rollout.state.position[:2], target[:2]) > 6:
                return False
            is_there = dist(rollout.state.position, target) < _NEAR / 2
            return is_there or (
                self.step_to(rollout, target, 0.5, False) and dist(rollout.state.position, target) < _NEAR
            )

        return arrives

    def leap(self, at: SearchNode, launch: int, move: Move, arrives: Callable[[Rollout], bool]) -> SearchNode | None:
        search, start = self._search, self._graph.position(launch)
        approach = Rollout(self._bot, at)
        approach.stand_at(start[0], start[1])
        at = at if approach.left_the_ground else approach.node()
        is_aimed = move.style not in BLIND
        played = [] if is_aimed and move in search.unplayed else [move]
        for each in dict.fromkeys(chain(played, variants(self._bot, start, move) if is_aimed else ())):
            perform(self._bot, rollout := Rollout(self._bot, at), each)
            if arrives(rollout):
                return rollout.node()
        return None

    def _doubt(self, launch: int, move: Move, end: int = -1) -> None:
        doubts = self._doubts
        self.failed.append((launch, end))
        if move in self._search.unplayed:
            doubts.targets.append(move.target)
        else:
            doubts.moves.add((key_of(self._graph.position(launch)), key_of(move.aim)))

    def _walk(self, at: SearchNode, path: list[int]) -> SearchNode | None:
        """Briskly where the ground is open. If a stretch goes wrong, it is walked again from column to column."""
        graph, field = self._graph, self._search.field
        if passed := next((index for index in range(len(path) - 2, 0, -1) if path[index] in self._passed), 0):
            at, path = self._passed[path[passed]], path[passed:]
        rollout, nodes = Rollout(self._bot, at), np.array(path)
        points = np.array([graph.position(node) for node in path])
        is_rim, is_low = field.is_rim(nodes), field.has(nodes, n.LOW)
        moves = [None, *map(self._entry, path[1:])]
        corners = _corners(points, np.where(is_rim, 0.04, 0.6 * field.profile.spacing))
        corners = self._straightened(corners, points) if self._is_brisk else corners
        for first, last in pairwise(corners):
            if first:  # Later routes branch off here.
                rollout = Rollout(self._bot, self._passed.setdefault(path[first], rollout.node()))
            crouch = bool(is_low[first : last + 2].any())
            crouch = crouch or any(move.crouch for move in moves[first + 1 : last + 1] if move)
            target, pace = graph.position(path[last]), 0.6 if is_rim[last] else 1.0
            if self._is_brisk and not crouch and last < len(path) - 1 and not is_rim[last : last + 3].any():
                if self._run_through(rollout, target):
                    continue
                rollout.rewind(0)
            if not (crouch or is_rim[first + 1 : last].any()):
                rollout.run_toward(target[0], target[1])
            if self.step_to(rollout, target, pace, crouch):
                continue
            rollout.rewind(0)
            rollout.stop()
            for index in range(first + 1, last + 1):
                move, target = moves[index], graph.position(path[index])
                points_on_the_way = (move.via, target) if move and move.via else (target,)
                if not all(self.step_to(rollout, each, CAREFUL, crouch) for each in points_on_the_way):
                    if move:
                        self._doubt(path[index - 1], move, path[index])
                    else:
                        self.failed.append((-1, path[index]))
                        self._doubts.nodes.add(path[index])
                    return None
        rollout.stop()
        if rollout.last.respawn:  # The player slid on into a kill volume, so they creep the last of the way.
            near = next((at for at, tick in enumerate(rollout.ticks) if dist(tick.state.position, points[-1]) < 1), 0)
            rollout.rewind(near)
            rollout.stand_at(points[-1][0], points[-1][1], bool(is_low[-1]))
        if rollout.last.respawn:
            self.failed.append((-1, path[-1]))
            self._doubts.nodes.add(path[-1])
            return None
        return rollout.node()

    def _run_through(self, rollout: Rollout, corner: Vec3) -> bool:
        def is_there(state: PlayerState) -> bool:
            return dist(state.position[:2], corner[:2]) < 1.5 * _NEAR

        rollout.run_toward(corner[0], corner[1], is_there)
        state = rollout.state
        return is_supported(state) and is_there(state) and abs(state.position[2] - corner[2]) < 3 * _NEAR

    def _straightened(self, corners: list[int], points: Array) -> list[int]:
        """Leaves out each corner that plain ground lets the player cut."""
        kept = corners[:1]
        for corner, after in pairwise(corners[1:]):
            if not self._is_plain_between(points[kept[-1]], points[after]):
                kept.append(corner)
        return [*kept, *corners[1:][-1:]]

    def _is_plain_between(self, start: Array, end: Array) -> bool:
        field, spacing = self._search.field, self._search.field.profile.spacing
        line = np.linspace(start, end, int(dist(start[:2], end[:2]) / spacing) + 2)
        sample, nodes = field.at(*(line[:, :2] // spacing).astype(int).T)
        is_level = np.abs(field.feet[nodes] - line[sample, 2]) < 3 * _NEAR
        is_plain = ((is_level & ~field.is_rim(nodes)) | field.has(nodes, n.OPEN)) & ~field.has(nodes, n.LOW)
        is_plain &= self._graph.reached[nodes] & (not self._paths or ~self._paths.is_shunned(nodes))
        return len(np.unique(sample[is_plain])) == len(line)

    def step_to(self, rollout: Rollout, target: Vec3, pace: float, crouch: bool) -> bool:
        for turn in _SIDESTEPS:
            if turn is not None and (wall := rollout.last.blocker):
                rollout.walk_along(bearing(-wall.normal[0], -wall.normal[1]) + turn, _SIDESTEP, 0.6, crouch)
            rollout.walk_to(target[0], target[1], pace, crouch, aim=target)
            x, y, z = rollout.state.position
            if rollout.last.respawn:
                return False
            if dist((x, y), target[:2]) < _NEAR * pace:
                return abs(z - target[2]) < 2 * _NEAR
        return False


def _corners(points: Array, slack: Array) -> list[int]:
    """Douglas and Peucker's simplification, in which each point has its own tolerance."""
    kept, waiting = {0, len(points) - 1}, [(0, len(points) - 1)]
    while waiting:
        first, last = waiting.pop()
        if last - first > 1:
            run, offsets = points[last, :2] - points[first, :2], points[first + 1 : last, :2] - points[first, :2]
            along = np.clip(offsets @ run / max(run @ run, 1e-12), 0, 1)
            excess = np.linalg.norm(offsets - along[:, None] * run, axis=1) - slack[first + 1 : last]
            if excess.max() > 0:
                kept.add(worst := first + 1 + int(excess.argmax()))
                waiting += [(first, worst), (worst, last)]
    return sorted(kept)
