"""A route is a spawn and the input that follows. Live walks and replays both go through `Player.tick`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import dist
from typing import Any, NamedTuple

from ..collision import Body, World
from ..settings import Settings
from ..vectors import Vec3
from .controller import Controller
from .modes import classic
from .modes.helicopter import Helicopter
from .modes.landing import board, step_out
from .motor.hull import CABIN_RADIUS
from .motor.riding import ride
from .motor.trace import TickTrace
from .passages import Passages
from .state import Command, State

Placement = tuple[float, float, float, float]  # An object's origin in the world, and its heading.


class RouteStep(NamedTuple):
    """One command, held for some ticks. The jump and all that follows the command happen on the first of them."""

    ticks: int
    command: Command
    teleport: Vec3 | None = None
    changes: Mapping[str, Any] | None = None  # Settings that take new values.
    moved: Mapping[str, Placement] | None = None  # Objects, by name, that are put in new places.

    def one_by_one(self) -> Iterator["RouteStep"]:
        if self.ticks:
            yield self._replace(ticks=1)
        held = RouteStep(1, self.command._replace(jump=False))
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
        if last and step == RouteStep(step.ticks, last.command._replace(jump=False)):
            self.steps[-1] = last._replace(ticks=last.ticks + step.ticks)
        else:
            self.steps.append(step)

    def one_by_one(self) -> Iterator[RouteStep]:
        for step in self.steps:
            yield from step.one_by_one()


class Player:
    """A controller and its current state."""

    def __init__(self, world: World, settings: Settings, spawn: Vec3, passages: Passages | None = None) -> None:
        self.passages = passages or Passages()
        self._trace: TickTrace | None = None
        self.controller = Controller(world, settings)
        self.state = self.controller.spawn(spawn)
        self._spawn: Vec3 | None = spawn  # Until the first tick.
        self.parked: State | None = None  # The helicopter, where the player left it.
        self._helicopter: Helicopter | None = None
        self._fetched_from: Vec3 | None = None  # Where the player was, until they fly a helicopter that stands off.

    @property
    def settings(self) -> Settings:
        return self.controller.settings

    def trace_into(self, trace: TickTrace | None) -> None:
        if trace is not self._trace:
            self._trace = trace
            self.controller = Controller(self.controller.world, self.settings, trace)

    def enter(self, world: World, passages: Passages) -> None:
        """Carries on in a level that has been edited."""
        self.passages = passages
        self._rebuild(world, self.settings)
        if self._spawn:  # A route's first step puts objects back, and one may have been left on the spawn.
            self.state = self.controller.spawn(self._spawn)

    def tick(self, step: RouteStep, moving: list[Body] | None = None, looped: bool = False) -> State:
        """`moving` holds the moving bodies at the end of this tick, during which their animation may have `looped`."""
        self._spawn = None
        if self._trace:
            self._trace.clear()
        if step.changes:
            self._rebuild(self.controller.world, replace(self.settings, **step.changes))
        if step.teleport:
            self.state = self.controller.spawn(step.teleport, self.state.home)
        turned = 0.0
        if moving is not None:
            self.state = ride(self.controller, self.state, moving, looped)
            if self.state.crushed_by:
                return self.state
            turned = self.state.turned
        self.state = self._step(self.state, step.command)
        if turned:
            self.state = self.state._replace(turned=turned)
        return self.state

    def _step(self, state: State, command: Command) -> State:
        if command.mode == "helicopter":
            helicopter = self._bound_helicopter()
            if state.craft is None:
                stood = state.position
                state, self.parked = board(helicopter, state, command.heading, self.parked), None
                stands_off = dist(stood, state.position) > CABIN_RADIUS * self.settings.rotor_radius
                self._fetched_from = stood if stands_off else None
            assert state.craft
            if command.rise > 0 or (not state.craft.landed and (command.rise or any(command.move))):
                self._fetched_from = None
            return helicopter.step(state, state.craft, command)
        if craft := state.craft:
            self.parked = state if craft.landed else None
            if self._fetched_from:
                state = self.controller.spawn(self._fetched_from, state.home)
            else:
                state = step_out(self.controller, state, craft)
        if command.mode == "classic":
            return classic.step(self.controller, state, command)
        return self.passages.step(self.controller, state, command)

    def _bound_helicopter(self) -> Helicopter:
        if self._helicopter is None or self._helicopter.controller is not self.controller:
            self._helicopter = Helicopter(self.controller)
        return self._helicopter

    def _rebuild(self, world: World, settings: Settings) -> None:
        self.controller = Controller(world, settings, self._trace)
        self.state = state = self.controller.refit(self.state)
        if state.glide:
            self.state = classic.freed(self.controller, state)
        elif state.craft and not self._bound_helicopter().hull.fits(state.position):
            self.state = board(self._bound_helicopter(), state, state.craft.heading, None)


def play(route: Route, world: World, settings: Settings, passages: Passages | None = None) -> Iterator[State]:
    """The state after each tick."""
    return map(Player(world, settings, route.spawn, passages).tick, route.one_by_one())
