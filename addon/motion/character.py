"""A simulation with its current state, which plays a route's steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from ..collision import World
from ..settings import Settings
from ..vectors import Vec3
from .events import Tick
from .modes import MODES
from .motor.motor import Motor
from .motor.trace import TickTrace
from .riding import MovingBodies
from .route import Placement, Route, RouteStep
from .simulation import Simulation
from .spawning import spawn, teleport
from .state import PlayerState
from .step import step
from .volumes.volume import Volume


class LiveScene(Protocol):
    """The scene behind a level that can change while it is played."""

    def move_objects(self, placements: Mapping[str, Placement]) -> tuple[World, Sequence[Volume]]: ...

    def advance(self, seconds: float) -> MovingBodies | None: ...


class Character:
    """It has no rule of movement. It makes the edits that a route's step asks for, and calls `step`."""

    def __init__(self, sim: Simulation, position: Vec3, scene: LiveScene | None = None) -> None:
        self.sim, self._scene = sim, scene
        self.last = Tick(spawn(sim.motor, position))
        self._start: Vec3 | None = position  # Until the first tick.

    @property
    def state(self) -> PlayerState:
        return self.last.state

    @property
    def motor(self) -> Motor:
        """Its world lacks the locks that the player has opened."""
        return self.sim.for_player(self.state).motor

    @property
    def settings(self) -> Settings:
        return self.sim.settings

    def play(self, route_step: RouteStep, moving: MovingBodies | None = None) -> Tick:
        """One tick of the step. `moving` is for a caller who moves the level's bodies without a scene."""
        if self._scene:
            if route_step.moved:
                self.enter(*self._scene.move_objects(route_step.moved))
            moving = self._scene.advance(self.motor.dt)
        if route_step.changes:
            self._refit(self.sim.with_settings(replace(self.settings, **route_step.changes)))
        sim, state, self._start = self.sim, self.last.state, None
        if sim.motor.trace:
            sim.motor.trace.clear()
        if route_step.restart:
            state = spawn(sim.motor, route_step.teleport or state.home)
        elif route_step.teleport:
            state = teleport(self.motor, state, route_step.teleport)
        self.last = step(sim, state, route_step.command, moving)
        return self.last

    def trace_into(self, trace: TickTrace | None) -> None:
        if trace is not self.motor.trace:
            self.sim = Simulation(self.motor.world, self.settings, self.sim.volumes, self.sim.abilities, trace)

    def enter(self, world: World, volumes: Sequence[Volume]) -> None:
        """Carries on in a level that has been edited."""
        self._refit(Simulation(world, self.settings, volumes, self.sim.abilities, self.motor.trace))
        if self._start:  # A route's first step puts objects back, and one may have been left on the spawn.
            self.last = Tick(spawn(self.motor, self._start))

    def _refit(self, sim: Simulation) -> None:
        self.sim, self.last = sim, Tick(MODES[self.state.mode].refit(sim.for_player(self.state).motor, self.state))


def replay(sim: Simulation, route: Route) -> Iterator[Tick]:
    """Each tick of a route, in a level that stands still."""
    return map(Character(sim, route.spawn).play, route.one_by_one())
