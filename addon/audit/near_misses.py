"""Keeps the near misses that shut off an area, by letting a slightly abler player through to look."""

from collections import deque
from collections.abc import Generator
from math import hypot

from ..motion import Controller, State
from ..vectors import Vec3
from .claims import Claim, Intended
from .graph import CELL, CROUCH, JUMP, WALK, Cell, Graph, Moment, cell_of, centre_of
from .limits import eased
from .nearness import Nearby, middle_of
from .trip import Pilot, Trip
from .walker import NEIGHBOURS, Stop

_UNREACHED = JUMP + 1
# In cells. Less is the top of a stool or the back of a shelf.
_LEAST_UNREACHED, _LEAST_HARDER = 6, 16
_MOST_CELLS = 60
_MOST_LOOKS = 3  # At one obstacle.
_BEYOND = {
    CROUCH: "The area beyond is reached only by crouching",
    JUMP: "The area beyond is reached only by jumping",
    _UNREACHED: "The area beyond was not reached",
}


class NearMisses:
    def __init__(self, pilot: Pilot, graph: Graph, manners: list[int]) -> None:
        self._pilot, self._graph, self._manners = pilot, graph, manners

    def claims(self, stops: list[Stop], is_intended: Intended) -> Generator[None, None, list[Claim]]:
        groups: dict[tuple[str, int], list[Stop]] = {}
        for stop in stops:
            groups.setdefault((stop.blockage.kind, self._manners[stop.moment.place]), []).append(stop)
        claims: list[Claim] = []
        for (kind, _), group in sorted(groups.items()):
            for cluster in Nearby([stop.moment.state.position for stop in group], 3 * CELL, 1.0).clusters():
                members = [group[index] for index in cluster]
                extent = [stop.moment.state.position for stop in members]
                told = Nearby(
                    [point for claim in claims if claim.kind == kind for point in claim.extent], CELL * 3, 1.0
                )
                if any(point in told for point in extent):
                    continue
                for index in dict.fromkeys(
                    [middle_of(extent), *range(0, len(members), len(members) // _MOST_LOOKS + 1)]
                ):
                    stop = members[index]
                    if beyond := (yield from self._beyond(stop)):
                        found, position = stop.blockage, stop.moment.state.position
                        message = f"{found.message}. {_BEYOND[beyond]}"
                        claims.append(Claim(
                            kind, stop.moment, position, found.body.label, message, extent, found.measured, found.limit,
                            intended=is_intended(position),
                        ))  # fmt: skip
                        break
        return claims

    def _beyond(self, stop: Stop) -> Generator[None, None, int | None]:
        """What it takes to get behind the obstacle, if that is an area and takes more than getting in front."""
        own, state = self._pilot, stop.moment.state
        pilot = Pilot(Controller(own.controller.world, eased(own.settings, stop.blockage)), own.passages)
        crouch = state.crouched and stop.blockage.kind != "ceiling_too_low"
        here = max(self._manners[stop.moment.place], CROUCH if state.crouched else WALK)
        trip = Trip(pilot, Moment(pilot.controller.spawn(state.position)))
        trip.walk_along(stop.heading, 2 * own.settings.capsule_radius + CELL, crouch=crouch)
        waiting = deque([trip.moment()])
        seen: set[tuple[Cell, int]] = set()
        found: list[int] = []
        while waiting and len(seen) < _MOST_CELLS:
            moment = waiting.popleft()
            position = moment.state.position
            key = cell_of(position), round(position[2] / CELL)
            if key in seen or moment.state.respawned:
                continue
            seen.add(key)
            if (manner := self._manner_at(position)) > here:
                found += [manner] * self._can_stand(moment.state)
                if found.count(_UNREACHED) >= _LEAST_UNREACHED or len(found) >= _LEAST_HARDER:
                    return _UNREACHED if found.count(_UNREACHED) >= _LEAST_UNREACHED else min(found)
            elif len(seen) > 1:
                continue
            for right, ahead in NEIGHBOURS[:4]:
                trip = Trip(pilot, moment)
                trip.walk_to(*centre_of((key[0][0] + right, key[0][1] + ahead)), crouch=crouch)
                waiting.append(Moment(trip.state))
            yield
        return None

    def _can_stand(self, state: State) -> bool:
        """Whether the real player could. The steep bank or the crawlspace itself is not an area that is shut off."""
        controller, footing = self._pilot.controller, state.footing
        if footing is None or footing.normal[2] < controller.ground.walkable:
            return False
        x, y, z = state.position
        return not controller.capsule.contacts(
            (x, y, z + self._pilot.catch / 2), self._pilot.lowest_height * 0.9, -0.01
        )

    def _manner_at(self, position: Vec3) -> int:
        """The easiest way in which the real player gets within a cell of here, on this side of any wall."""
        capsule, graph = self._pilot.controller.capsule, self._graph
        knee = (position[0], position[1], position[2] + self._pilot.lowest_height / 2)
        within = max(self._pilot.controller.ground.limit, 0.1)
        for place in sorted(graph.around(position, CELL, within), key=self._manners.__getitem__):
            x, y, _ = graph.position(place)
            length = hypot(x - knee[0], y - knee[1])
            if length < 1e-6 or not capsule.ray(knee, ((x - knee[0]) / length, (y - knee[1]) / length, 0.0), length):
                return self._manners[place]
        return _UNREACHED
