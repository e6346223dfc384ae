"""What an audit is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..collision import Body, World
from ..motion.simulation import Simulation
from ..motion.volumes.pickups import DEFAULT_REACH, Pickup
from ..motion.volumes.volume import Volume
from ..settings import Settings
from ..vectors import Vec3

DEFAULT_TICKS = 3_000_000
_SLACK = 0.35  # A box that is drawn around a hole also holds its rim, and one on the floor holds the feet.


class Budget(NamedTuple):
    ticks: int = DEFAULT_TICKS
    seconds: float | None = None  # An audit that this cuts short is not repeatable.


class Goal(NamedTuple):
    name: str
    position: Vec3
    owner: tuple[str, ...] = ()  # Names the goal's own meshes: see `owns`.
    reach: float = DEFAULT_REACH
    is_exit: bool = False
    needs: tuple[str, ...] = ()  # The keys that the player is meant to hold on arrival.

    def owns(self, body: Body) -> bool:
        """Whether a body is part of the goal, so that to touch it is to reach the goal.

        A scene object's name, such as "Chest", matches `Body.owner`: the object's mesh and all that it instances.
        One mesh of an instance is matched by its `Body.label`, such as "Chest in Room.001".
        """
        return body.owner in self.owner or body.label in self.owner

    def pickup(self, world: World) -> Pickup:
        return Pickup(self.position, self.reach, filter(self.owns, world.bodies) if self.owner else ())


class Spawn(NamedTuple):
    name: str
    position: Vec3
    heading: float = 0.0


class Mover(NamedTuple):
    """An animated object, which the audit holds still."""

    name: str
    labels: tuple[str, ...]  # Of its bodies.
    low: Vec3  # Of the box that it sweeps.
    high: Vec3
    stops: tuple[Vec3, ...] = ()  # On its top.


class IntendedBox(NamedTuple):
    """Whatever is found in it is intended."""

    name: str
    matrix: Array  # Places the cube from -1 to 1.

    def holds(self, point: Vec3) -> bool:
        linear = self.matrix[:3, :3]
        local = np.linalg.solve(linear, np.array(point) - self.matrix[:3, 3])
        return bool((np.abs(local) <= 1 + _SLACK / np.linalg.norm(linear, axis=0)).all())


@dataclass(frozen=True)
class AuditInput:
    """Everything that an audit's result depends on, besides the registered abilities."""

    world: World
    settings: Settings
    spawn: Vec3
    goals: Sequence[Goal] = ()
    volumes: Sequence[Volume] = ()
    intended: Sequence[IntendedBox] = ()
    budget: Budget = field(default_factory=Budget)
    scale: float | None = None  # Metres per unit of the level file, for the routes to carry.
    warnings: Sequence[str] = ()  # Sentences from reading the level, for the report to repeat.
    missing: Sequence[str] = ()  # The same about parts that could not be read, which make the verdict inconclusive.
    spawn_name: str = "Spawn"
    other_spawns: Sequence[Spawn] = ()
    movers: Sequence[Mover] = ()

    @property
    def spawns(self) -> list[Spawn]:
        return [Spawn(self.spawn_name, self.spawn), *self.other_spawns]

    def simulation(self) -> Simulation:
        return Simulation(self.world, self.settings, self.volumes)

    def is_intended(self, point: Vec3) -> bool:
        return any(box.holds(point) for box in self.intended)
