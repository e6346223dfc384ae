"""A level's volumes, sorted by what they mean to the field."""

from hashlib import blake2b
from typing import TypeVar

import numpy as np

from ...arrays import Array
from ...collision import Body
from ...motion.simulation import Simulation
from ...motion.volumes.bounds import Bounds
from ...motion.volumes.checkpoints import Checkpoints
from ...motion.volumes.keys import Keys, Locks
from ...motion.volumes.kill import KillVolumes
from ...motion.volumes.ladders import Ladders
from ...motion.volumes.links import Links
from ...motion.volumes.pads import Pads
from ...motion.volumes.teleports import Teleports
from ...motion.volumes.water import Water
from ...vectors import to_world

KNOWN = (KillVolumes, Links, Keys, Locks, Pads, Teleports, Water, Ladders, Checkpoints, Bounds)
_NONE = np.empty(0)
T = TypeVar("T")


class Volumes:
    """Only those that notice this player."""

    def __init__(self, sim: Simulation) -> None:
        self._mask, self._radius = sim.settings.physics_intersection_mask, sim.settings.capsule_radius

        def of(kind: type[T]) -> list[T]:
            return [each for each in sim.volumes if isinstance(each, kind)]

        def notices(body: Body) -> bool:
            return bool(body.layers & self._mask)

        self.kills = [body for each in of(KillVolumes) for body in each.bodies if notices(body)]
        self.pads = {body: pad for each in of(Pads) for body, pad in each.pads.items() if notices(body)}
        self.teleports = {body: to for each in of(Teleports) for body, to in each.targets.items() if notices(body)}
        self.ladders = [ladder for each in of(Ladders) for body, ladder in each.ladders.items() if notices(body)]
        self.homes = {body: home for each in of(Checkpoints) for body, home in each.homes.items() if notices(body)}
        self.keys = {key: pickup for each in of(Keys) for key, pickup in each.pickups.items()}
        self.locks = [lock for each in of(Locks) for lock in each.locks]
        self.waters = [body for each in of(Water) for body in each.bodies if notices(body)]
        self._water, self._bounds = next(iter(of(Water)), None), next(iter(of(Bounds)), None)
        self.has_bounds = self._bounds is not None
        self.acting = [*self.kills, *self.pads, *self.teleports]  # The field takes these for solids.
        self.unknown = [type(each).__name__ for each in sim.volumes if each.parts and not isinstance(each, KNOWN)]
        # What a played move depends on besides the solids: a body, and how it acts.
        facts: list[tuple[Body, object]] = [
            *((body, pad[1:]) for body, pad in self.pads.items()),
            *self.teleports.items(),
            *((each.body, each.sides) for each in self.ladders),
            *((body, sorted(lock.keys)) for lock in self.locks for body in lock.bodies),
            *((body, "water") for body in self.waters),
            *((body, "bounds") for body in (self._bounds.bodies if self._bounds else ())),
        ]
        self.hashes = np.array([_hash(*each) for each in facts], np.uint64)
        self.boxes = np.array([body.bounds for body, _ in facts]).reshape(-1, 2, 3)[:, :, :2]

    def is_dry(self, low: Array, high: Array) -> bool:
        return not any((body.bounds[0][:2] <= high).all() and (low <= body.bounds[1][:2]).all() for body in self.waters)

    def water_at(self, places: Array) -> Array:
        if self._water is None or self.is_dry(places.min(axis=0), places.max(axis=0)):
            return _NONE
        return np.array(self._water.interior(self._mask).spans_at(places))

    def bounds_at(self, places: Array) -> Array:
        """The octagon that is tried holds the whole capsule, so what counts as outside surely is."""
        if self._bounds is None:
            return _NONE
        offsets = (to_world(0.0, 1.09 * self._radius + 0.02, heading) for heading in range(0, 360, 45))
        interior = self._bounds.interior
        return np.concatenate([interior.spans_at(places + each) for each in ((0.0, 0.0), *offsets)], axis=2)

    def are_in_bounds(self, places: Array, heights: Array) -> bool:
        if self._bounds is None:
            return True
        bottoms, tops = self._bounds.interior.spans_at(places)
        return bool(((bottoms <= heights[:, None] + 0.1) & (heights[:, None] <= tops)).any(axis=1).all())


def _hash(body: Body, fact: object) -> int:
    return int.from_bytes(
        blake2b(body.triangles().tobytes() + repr((body.label, fact)).encode(), digest_size=8).digest()
    )
