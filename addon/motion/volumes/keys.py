"""Keys, and the locks that they open."""

from collections.abc import Iterable
from typing import NamedTuple

from ...collision import Body
from ...vectors import Vec3
from ..events import Event, TookKey
from ..motor.motor import Motor
from ..state import PlayerState, Slot
from .pickups import DEFAULT_REACH, Pickup
from .volume import Volume

KEYS = Slot[frozenset[str]]("keys", frozenset(), persistent=True)


class Key(NamedTuple):
    name: str  # Of the object.
    key: str
    position: Vec3
    reach: float = DEFAULT_REACH
    bodies: tuple[Body, ...] = ()


class Lock(NamedTuple):
    name: str
    keys: frozenset[str]
    bodies: tuple[Body, ...]  # They are among the world's.


class Keys(Volume):
    def __init__(self, keys: Iterable[Key]) -> None:
        self.pickups = {each: Pickup(each.position, each.reach, each.bodies) for each in keys}
        self.parts = [each[:4] for each in self.pickups]

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        for each, pickup in self.pickups.items():
            if each.key not in (held := KEYS.get(state)) and pickup.is_touched(motor, state):
                state = KEYS.set(state, held | {each.key})
                events.append(TookKey(each.key))
        return state


class Locks(Volume):
    """It does nothing in a tick. `Simulation.for_player` leaves the opened locks out of the world."""

    def __init__(self, locks: Iterable[Lock]) -> None:
        self.locks = list(locks)
        self.parts = [(each.name, *sorted(each.keys)) for each in self.locks]

    def opened_by(self, keys: frozenset[str]) -> frozenset[str]:
        """The labels of their bodies."""
        return frozenset(body.label for each in self.locks if each.keys <= keys for body in each.bodies)
