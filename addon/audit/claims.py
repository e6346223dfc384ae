"""A finding is a claim until its route has been played afresh from the spawn."""

from collections.abc import Callable, Generator
from math import dist, hypot
from typing import NamedTuple

from ..motion import Player, Route, State
from ..vectors import Vec3, bearing, subtract
from .graph import Moment
from .trip import Pilot

_TICKS_BETWEEN_PAUSES = 100
_PATH_SPACING = 0.4
_DRAWN_DROP = 2.0  # The rest of a fall would only clutter the picture.


class Claim(NamedTuple):
    kind: str
    moment: Moment
    position: Vec3
    object: str
    message: str
    extent: list[Vec3]
    measured: float | None = None
    limit: float | None = None
    goal: str = ""
    intended: bool = False

    @property
    def approach(self) -> tuple[Vec3, float]:
        """Where the route ends and which way it faces, or for a fall a few paces short of that."""
        moment = self.moment
        heading = moment.commands[-1].heading if moment.commands else 0.0
        while self.kind == "fall" and moment.before:
            moment = moment.before
            x, y, _ = subtract(self.position, moment.state.position)
            if hypot(x, y) > 1.0 and moment.state.footing:
                return moment.state.position, bearing(x, y)
        return moment.state.position, heading


Intended = Callable[[Vec3], bool]


def replayed(pilot: Pilot, route: Route, outcome: State) -> Generator[None, None, list[Vec3] | None]:
    """The path of a route, if it ends in this very outcome and does not respawn before that."""
    player = Player(pilot.controller.world, pilot.settings, route.spawn, pilot.passages)
    state = player.state
    path = [state.position]
    for tick, step in enumerate(route.one_by_one()):
        if state.respawned:
            return None
        state = player.tick(step)
        if not state.respawned and dist(state.position, path[-1]) > _PATH_SPACING:
            path.append(state.position)
        if tick % _TICKS_BETWEEN_PAUSES == 0:
            yield
    if (state.position, state.fell_from, state.grounded) != (outcome.position, outcome.fell_from, outcome.grounded):
        return None
    while state.fell_from and len(path) > 2 and path[-1][2] < state.fell_from[2] - _DRAWN_DROP:
        path.pop()
    return path if state.respawned else [*path, state.position]
