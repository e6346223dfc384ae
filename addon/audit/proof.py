"""Checks a route from the spawn to its end. Nothing is reported whose route does not end as the search said.

The search has played it in one piece. Code that a script has added may not do the same twice, so then it is replayed.
"""

from collections.abc import Generator, Iterator
from math import dist
from typing import NamedTuple

from ..motion.character import Character
from ..motion.events import Teleported, Tick
from ..motion.route import Route, RouteStep
from ..motion.spawning import spawn
from ..settings.controller import shared_values
from ..vectors import Vec3
from .explore.exploration import Exploration
from .explore.rollout import played_out
from .explore.search_node import SearchNode
from .fingerprint import registered_abilities

_TICKS_BETWEEN_PAUSES = 100
_PATH_SPACING = 0.4
_DRAWN_DROP = 2.0  # The rest of a fall would only clutter the picture.


class Proof(NamedTuple):
    route: Route
    path: list[Vec3]
    metres: float  # Travelled, which a teleport or a respawn is not.


class Prover:
    """Routes share their beginnings, and each shared part is followed once."""

    def __init__(self, found: Exploration) -> None:
        self._found, self._player = found, Character(found.input.simulation(), found.input.spawn)
        self._must_replay = bool(registered_abilities() or found.field.geometry.volumes.unknown)
        # The last tick of each part, and the points and metres that it adds.
        self._followed: dict[SearchNode, tuple[Tick, list[Vec3], float]] = {}

    def prove(self, node: SearchNode) -> Generator[None, None, Proof | None]:
        """The route to a node and its path, if it ends in that very state and respawns only as planned."""
        found, node = self._found, played_out(self._found.bot, node)
        route = node.route()
        last = Tick(spawn(self._player.sim.motor, route.spawn))
        path, metres = [last.state.position], 0.0
        for part in node.parts():
            if part not in self._followed:
                points, length = [path[-1]], 0.0
                for number, tick in enumerate(self._replay(last, part) if self._must_replay else part.played):
                    # Only a plan goes on after a respawn, and it does so from a node without that event.
                    if last.respawn and (number or (part.parent and part.parent.last.respawn)):
                        return None
                    before, state, last = last.state, tick.state, tick
                    is_cut = tick.respawn or tick.find(Teleported) or (before.mode, state.mode) == ("link", "walk")
                    length += 0.0 if is_cut else dist(before.position, state.position)
                    if not tick.respawn and dist(state.position, points[-1]) > _PATH_SPACING:
                        points.append(state.position)
                    if number % _TICKS_BETWEEN_PAUSES == 0:
                        yield
                self._followed[part] = last, points[1:], length
            last, points, length = self._followed[part]
            path += points
            metres += length
        state = last.state
        if (state.position, state.grounded, last.respawn) != (
            node.state.position,
            node.state.grounded,
            node.last.respawn,
        ):
            return None
        while (respawn := last.respawn) and len(path) > 2 and path[-1][2] < respawn.origin[2] - _DRAWN_DROP:
            path.pop()
        route.settings, route.scale = shared_values(found.input.settings), found.input.scale
        return Proof(route, path if respawn else [*path, state.position], metres)

    def _replay(self, start: Tick, part: SearchNode) -> Iterator[Tick]:
        self._player.last = start
        return (self._player.play(RouteStep(1, command)) for command in part.commands)
