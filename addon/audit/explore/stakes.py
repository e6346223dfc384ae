"""Which dead ends the player cannot win from."""

from collections.abc import Collection
from typing import NamedTuple

from .goals import GoalSeeker
from .graph import Graph
from .progression import Plan, Progression, Situation


class Doom(NamedTuple):
    """A way into a dead end, after which there is no way to win."""

    spawn: int
    situation: Situation
    plan: Plan


class Stakes:
    def __init__(self, graph: Graph, goals: GoalSeeker, progression: Progression) -> None:
        self._graph, self._goals, self._progression = graph, goals, progression

    def has_exit(self, spawn: int) -> bool:
        """If none can be reached at all, that is the fault, and a trap is then what it is in a level without."""
        return self.wins(spawn, self._progression.start(spawn), by_exit=True)

    def wins(self, spawn: int, start: Situation, by_exit: bool | None = None) -> bool:
        """By getting to an exit or, with none, to a goal or back to the spawn."""
        progression, graph = self._progression, self._graph
        by_exit = self.has_exit(spawn) if by_exit is None else by_exit
        ends = [
            (graph.region.item(touch.start), touch.keys)
            for target, touches in self._goals.touches.items() if target.goal and (target.goal.is_exit or not by_exit)
            for touch in touches
        ]  # fmt: skip
        ends += [] if by_exit else [(progression.start(spawn).region, frozenset())]
        return bool(ends) and any(
            region in onward and keys <= each.keys
            for each in progression.situations(start, progression.keys, with_homes=True)
            for onward in [progression.onward(each.region)] for region, keys in ends
        )  # fmt: skip

    def dooms(self, group: Collection[int]) -> list[Doom]:
        return [
            Doom(spawn, situation, plan)
            for spawn in range(len(self._graph.roots))
            for situation, plan in self._progression.worst_arrivals(spawn, group)
            if not self.wins(spawn, situation)
        ]

    def are_high(self, group: Collection[int]) -> bool:
        """Whether a way out would mend a finding: a trap, or a goal that only some spawns get to."""
        progression, goals = self._progression, self._goals
        for spawn in range(1, len(self._graph.roots)):
            regions = progression.regions_from(progression.start(spawn))
            missed = (
                own and own.isdisjoint(regions)
                for each in goals.touches
                if each.goal
                for own in [goals.regions_of(each)]
            )
            if not regions.isdisjoint(group) and any(missed):
                return True
        return bool(self.dooms(group))
