"""Ladder volumes, which start and end the mode "climb"."""

from collections.abc import Iterable
from math import hypot, inf
from typing import NamedTuple

import numpy as np

from ...collision import Body, World
from ...vectors import ZERO, Vec2, Vec3
from ..events import Event
from ..motor.motor import Motor
from ..state import Command, PlayerState, Slot
from .triggers import Triggers
from .volume import Volume

STEERS = 0.5  # The least share of the input that must go toward the wall, or away from it.
_WALL_REACH = 0.6  # How far outside the volume its wall may be.
_THINNER = 0.8  # A volume that is less deep than this share of its width has no wall at its narrow ends.
_OVER_THE_TOP = 0.3


class Rungs(NamedTuple):
    """A side from which a ladder is climbed."""

    toward: Vec2
    wall: float  # How far along `toward` it stands.
    top: float


RUNGS = Slot[Rungs | None]("rungs", None)
LET_GO = Slot("let go of a ladder", False)


class Ladder(NamedTuple):
    body: Body
    foot: Vec3  # The middle of its bottom.
    sides: tuple[Rungs, ...]

    @classmethod
    def against(cls, world: World, body: Body) -> "Ladder":
        """Finds its wall. A ladder that stands free is climbed from both sides."""
        points = body.triangles().reshape(-1, 3)
        edges = (np.roll(body.triangles(), 1, axis=1) - body.triangles()).reshape(-1, 3)[:, :2]
        lengths = np.linalg.norm(edges, axis=1)
        axes = np.vstack([(1.0, 0.0), edges[lengths > 1e-4] / lengths[lengths > 1e-4, None]])[:200]
        normals = axes[:, ::-1] * (1, -1)
        thin = normals[np.ptp(points[:, :2] @ normals.T, axis=0).argmin()]
        frame = np.array([thin, thin[::-1] * (1, -1)])
        low, high = (points[:, :2] @ frame.T).min(axis=0), (points[:, :2] @ frame.T).max(axis=0)
        (x, y), halves = ((low + high) / 2 @ frame).tolist(), ((high - low) / 2).tolist()
        bottom, top = points[:, 2].min().item(), points[:, 2].max().item()
        walled: list[Rungs] = []
        free = []
        for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1)):
            if axis and halves[0] < _THINNER * halves[1] and walled:
                break
            (dx, dy), half = (frame[axis] * sign).tolist(), halves[axis]
            # From the near face, since the volume may be sunk into its wall. The ledge may be all the wall there is.
            starts = ((x - dx * half, y - dy * half, z) for z in np.arange(top - 0.05, bottom + 0.3, -0.1).tolist())
            hits = (world.ray(start, (dx, dy, 0.0), 2 * half + _WALL_REACH) for start in starts)
            gaps = [hit.distance for hit in hits if hit and hit.distance > 1e-3 and abs(hit.normal[2]) < 0.7]
            near = x * dx + y * dy - half
            if gaps:
                walled.append(Rungs((dx, dy), near + min(gaps), top))
            elif not axis:
                free.append(Rungs((dx, dy), near + 2 * half, top))
        return cls(body, (x, y, bottom), tuple(walled or free))


class Ladders(Volume):
    def __init__(self, ladders: Iterable[Ladder]) -> None:
        self.ladders = {each.body: each for each in ladders}
        self.parts = [*self.ladders, *(each[1:] for each in self.ladders.values())]
        self.lowest = min((each.foot[2] for each in self.ladders.values()), default=inf)
        self._triggers = Triggers(self.ladders)

    def intercept(self, motor: Motor, state: PlayerState, command: Command) -> PlayerState | None:
        wish, (x, y, z) = command.wish, state.position
        if state.mode not in ("walk", "swim") or not any(wish) or command.jump or LET_GO.get(state):
            return None
        is_falling = state.mode == "walk" and not state.footing and state.velocity[2] <= 0
        for body in self._triggers.holding(state, motor.settings) if motor.settings.climb_speed else ():
            for rungs in self.ladders[body].sides:
                dx, dy = rungs.toward
                toward, depth = (wish[0] * dx + wish[1] * dy) / hypot(*wish), rungs.wall - x * dx - y * dy
                goes_up = toward >= STEERS and (z < rungs.top - _OVER_THE_TOP or is_falling)
                if depth > motor.capsule.radius / 2 and (goes_up or (toward <= -STEERS and is_falling)):
                    held = state.without_transient_slots().detached("climb")
                    return RUNGS.set(held._replace(velocity=ZERO, crouched=state.crouched), rungs)
        return None

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        if state.mode != "climb" and not LET_GO.get(state):
            return state
        touched = self._triggers.holding(state, motor.settings)
        if state.mode != "climb":
            return LET_GO.set(state, bool(touched) and state.mode == "walk" and not state.footing)
        # One volume may stand on another.
        held = RUNGS.get(state)
        sides = [each for body in touched for each in self.ladders[body].sides if held and _is_alike(each, held)]
        if sides:
            return RUNGS.set(state, max(sides, key=lambda each: each.top))
        return RUNGS.set(state._replace(mode="walk"), None)


def _is_alike(one: Rungs, other: Rungs) -> bool:
    return one.toward[0] * other.toward[0] + one.toward[1] * other.toward[1] > 0.9
