"""Goals, keys and checkpoints: all that the search must touch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...collision import World
from ...motion.volumes.pickups import Pickup
from ...vectors import Vec3
from ..field.volumes import Volumes
from ..input import Goal
from .moves import Move


@dataclass(frozen=True, eq=False)
class Target:
    name: str
    pickup: Pickup
    goal: Goal | None = None
    key: str = ""
    home: Vec3 | None = None  # Of a checkpoint.


class Touch(NamedTuple):
    """A way to touch a target."""

    start: int
    end: int  # Where the player is afterwards.
    move: Move | None = None  # That touches it in passing. Else it is walked, swum or jumped to.
    keys: frozenset[str] = frozenset()


def targets_of(world: World, goals: Sequence[Goal], volumes: Volumes) -> list[Target]:
    return [
        *(Target(goal.name, goal.pickup(world), goal) for goal in goals),
        *(Target(each.name, pickup, key=each.key) for each, pickup in volumes.keys.items()),
        *(Target(body.label, Pickup(home, 0.0, [body]), home=home) for body, home in volumes.homes.items()),
    ]
