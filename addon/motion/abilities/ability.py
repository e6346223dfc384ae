"""How an ability is declared. The walk, the audit, the gym and the spawn's arcs all read this one declaration."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Literal, NamedTuple

import numpy as np

from ...arrays import Array
from ...ballistics import apex_height, flight_time
from ...settings import Settings
from ...settings.added import Setting
from ..events import Event, Tick
from ..motor.motor import Motor
from ..state import Command, PlayerState

Role = Literal["walk", "sprint", "duck", "take_off", "in_air", "passive"]


class Reach(NamedTuple):
    """An upper bound on where one leap can carry. The audit tries every target within it, and none beyond."""

    gravity: float
    speed: float  # The top speed on the ground.
    lowest_height: float  # Of the capsule.
    ledge_catch: float  # A ledge this far above the feet is still landed on.
    launch_speed: float = 0.0
    crouched_launch_speed: float = 0.0
    extra_height: float = 0.0  # These three are gained in the air, beyond what the launch gives.
    extra_time: float = 0.0
    extra_distance: float = 0.0
    late_take_off: float = 0.0  # Seconds past an edge. What that gains is part of `extra_distance`.
    safe_drop: float = inf

    @property
    def height(self) -> float:
        """How far the feet can rise."""
        return apex_height(self.launch_speed, self.gravity) + self.extra_height

    @property
    def crouched_height(self) -> float:
        return apex_height(self.crouched_launch_speed, self.gravity) + self.extra_height

    def air_time(self, rise: float = 0.0) -> float:
        """Seconds until the feet come down through `rise`."""
        return flight_time(self.launch_speed, self.gravity, rise - self.extra_height) + self.extra_time

    def distance(self, rise: float = 0.0) -> float:
        return self.speed * self.air_time(rise) + self.extra_distance

    def distances(self, rises: Array) -> Array:
        """`distance` in bulk, and minus infinity for a rise that is too high."""
        squared = self.launch_speed**2 - 2 * self.gravity * (rises - self.extra_height)
        seconds = (self.launch_speed + np.sqrt(squared.clip(0))) / self.gravity + self.extra_time
        return np.where(squared >= 0, seconds * self.speed + self.extra_distance, -np.inf)

    def plus(self, height: float = 0.0, time: float = 0.0, distance: float = 0.0) -> "Reach":
        return self._replace(
            extra_height=self.extra_height + height,
            extra_time=self.extra_time + time,
            extra_distance=self.extra_distance + distance,
        )


class Manoeuvre(NamedTuple):
    """How a bot uses an ability: `control` edits the command that it is about to give, knowing the last tick.

    An "in_air" manoeuvre is asked on every tick of a leap, and the audit tries its leaps with and without each.
    A "passive" one is never asked: it says that the ability needs no input of its own.
    """

    role: Role
    control: Callable[[Command, Tick], Command]


PASSIVE = (Manoeuvre("passive", lambda command, _: command),)


class Obstacle(NamedTuple):
    """The gym builds a pair of these: one just within the ability's limit, and one just beyond."""

    shape: Literal["tunnel", "ledge", "gap", "late gap", "drop"]
    title: str


class Ability:
    """Something that a player on foot can do. It keeps nothing itself: what it must remember goes in a `Slot`."""

    name: str
    settings: Sequence[Setting[Any]] = ()  # Its own, if it is not built in.
    updates_when_disabled = False  # For one that must wind down if it is switched off while in use.

    def is_enabled(self, settings: Settings) -> bool:
        return True

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        """Runs before the move. To leave the ground, set `velocity` and clear `footing`."""
        return state

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        """Runs last, in every mode."""
        return state

    def speed(self, settings: Settings, state: PlayerState, command: Command, speed: float) -> float:
        """The speed that a full push of the stick asks for, given what earlier abilities made it."""
        return speed

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        """With none, the audit cannot use the ability, and so cannot pass a level."""
        return ()

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return ()
