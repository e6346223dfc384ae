"""Replays a route from the spawn, as a user would. Nothing is reported whose route does not end as the search said."""

from collections.abc import Generator
from dataclasses import replace
from math import dist

from ..motion.character import Character
from ..motion.events import Tick
from ..motion.route import Route, RouteStep
from ..settings.controller import shared_values
from ..vectors import Vec3
from .explore.bot import Rollout, SearchNode
from .explore.exploration import Exploration

_TICKS_BETWEEN_PAUSES = 100
_PATH_SPACING = 0.4
_DRAWN_DROP = 2.0  # The rest of a fall would only clutter the picture.


class Prover:
    """Routes share their beginnings, and each shared part is replayed once."""

    def __init__(self, found: Exploration) -> None:
        self._found, self._player = found, Character(found.input.simulation(), found.input.spawn)
        self._spawned = self._player.last
        self._replayed: dict[SearchNode, tuple[Tick, list[Vec3]]] = {}  # With the points that each part adds.

    def prove(self, node: SearchNode) -> Generator[None, None, tuple[Route, list[Vec3]] | None]:
        """The route to a node and its path, if it ends in that very state and does not respawn before that."""
        found, player, node = self._found, self._player, _played_out(self._found, node)
        last, path = self._spawned, [self._spawned.state.position]
        for part in node.parts():
            if part not in self._replayed:
                player.last, points = last, [path[-1]]
                for number, command in enumerate(part.commands):
                    if player.last.respawn:
                        return None
                    tick = player.play(RouteStep(1, command))
                    if not tick.respawn and dist(tick.state.position, points[-1]) > _PATH_SPACING:
                        points.append(tick.state.position)
                    if number % _TICKS_BETWEEN_PAUSES == 0:
                        yield
                self._replayed[part] = player.last, points[1:]
            last, points = self._replayed[part]
            path += points
        state = last.state
        if (state.position, state.grounded, last.respawn) != (
            node.state.position,
            node.state.grounded,
            node.last.respawn,
        ):
            return None
        while (respawn := last.respawn) and len(path) > 2 and path[-1][2] < respawn.origin[2] - _DRAWN_DROP:
            path.pop()
        route = node.route(found.input.spawn)
        route.settings, route.scale = shared_values(found.input.settings), found.input.scale
        return route, path if respawn else [*path, state.position]


def _played_out(found: Exploration, node: SearchNode) -> SearchNode:
    """The search cuts a certain fall short, but its route must go on to the respawn."""
    if not node.last.respawn or node.state.position[2] >= found.bot.point_of_no_return:
        return node
    rollout = Rollout(found.bot, replace(node, last=Tick(node.state)))
    rollout.land(node.commands[-1], to_the_end=True)
    return rollout.node()
