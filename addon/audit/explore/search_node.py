"""A state that the controller really got to, and the route from the spawn to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...motion.events import Tick
from ...motion.route import Route, RouteStep
from ...motion.state import Command, PlayerState
from ...vectors import Vec3


@dataclass(slots=True, eq=False)
class SearchNode:
    """An exact state, and the input that leads to it from an earlier one."""

    last: Tick
    parent: "SearchNode | None" = None
    commands: Sequence[Command] = ()
    played: Sequence[Tick] = ()  # What each command led to.
    ticks: int = 0  # Since the spawn.
    jumps: int = 0
    spawn: Vec3 | None = None  # Of a route's first.

    @property
    def state(self) -> PlayerState:
        return self.last.state

    def parts(self) -> "list[SearchNode]":
        """From the spawn to this one."""
        parts = [self]
        while parent := parts[-1].parent:
            parts.append(parent)
        return parts[::-1]

    def route(self) -> Route:
        spawn = self.parts()[0].spawn
        assert spawn, "a trial is no route"
        route = Route(spawn)
        for command, ticks in groupby(command for part in self.parts() for command in part.commands):
            count = sum(1 for _ in ticks)
            for each in [RouteStep(1, command)] * count if command != command.held else [RouteStep(count, command)]:
                route.record(each)
        return route
