"""A route is a spawn and the input that follows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..vectors import Vec3
from .state import Command

Placement = tuple[float, float, float, float]  # An object's origin in the world, and its heading.


class RouteStep(NamedTuple):
    """One command, held for some ticks. The jump, the dash and all after the command happen on the first of them."""

    ticks: int
    command: Command
    teleport: Vec3 | None = None
    changes: Mapping[str, Any] | None = None  # Settings that take new values.
    moved: Mapping[str, Placement] | None = None  # Objects, by name, that are put in new places.
    restart: bool = False  # A new player spawns where `teleport` says, or else at the last one's home.

    def one_by_one(self) -> Iterator["RouteStep"]:
        if self.ticks:
            yield self._replace(ticks=1)
        held = RouteStep(1, self.command.held)
        for _ in range(self.ticks - 1):
            yield held


@dataclass
class Route:
    spawn: Vec3
    steps: list[RouteStep] = field(default_factory=list)
    settings: Mapping[str, Any] = field(default_factory=dict)
    scale: float | None = None  # Metres per unit of the level file.
    animate: bool = False
    start_frame: int | None = None

    @property
    def ticks(self) -> int:
        return sum(step.ticks for step in self.steps)

    def record(self, step: RouteStep) -> None:
        """Adds a step, or lengthens the last one if this only carries it on."""
        last = self.steps[-1] if self.steps else None
        if last and step == RouteStep(step.ticks, last.command.held):
            self.steps[-1] = last._replace(ticks=last.ticks + step.ticks)
        else:
            self.steps.append(step)

    def one_by_one(self) -> Iterator[RouteStep]:
        for step in self.steps:
            yield from step.one_by_one()
