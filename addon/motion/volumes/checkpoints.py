"""Checkpoints."""

from collections.abc import Mapping
from math import dist

from ...collision import Body, World
from ...vectors import DOWN, Vec3
from ..events import Checkpointed, Event
from ..motor.motor import Motor
from ..state import PlayerState
from .triggers import Triggers
from .volume import Volume

_SUNK = 0.5  # How far a volume's floor may be under its bottom.
_FLAT = 0.5
_SAME = 0.5  # A respawn moves the home to the nearest place that has room.


def respawn_point(world: World, body: Body) -> Vec3 | None:
    """The floor in the middle of a volume: the first under its centre, or else the first under its top."""
    low, high = (each.tolist() for each in body.bounds)
    x, y = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
    starts = (((low[2] + high[2]) / 2, low[2] - _SUNK), (high[2], low[2] - _SUNK), (low[2], world.lowest - 1))
    hits = (world.ray((x, y, top), DOWN, top - bottom) for top, bottom in starts if top > bottom)
    floors = [hit for hit in hits if hit and hit.normal[2] > _FLAT]
    # Under a centre that is sunk into a slab lies that slab's underside.
    return next((hit.point for hit in sorted(floors, key=lambda hit: hit.triangle.faces(DOWN) > 0)), None)


class Checkpoints(Volume):
    def __init__(self, homes: Mapping[Body, Vec3]) -> None:
        self.homes = dict(homes)
        self.parts = [*homes, *((body.label, home) for body, home in homes.items())]
        self._triggers = Triggers(homes)

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        touched = self._triggers.holding(state, motor.settings)
        if not touched or any(dist(self.homes[body], state.home) < _SAME for body in touched):
            return state
        events.append(Checkpointed(touched[0].label))
        return state._replace(home=self.homes[touched[0]])
