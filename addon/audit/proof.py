"""Replays a route from the spawn, as a user would. Nothing is reported whose route does not end as the search said."""

from collections.abc import Generator
from dataclasses import replace
from math import dist

from ..motion.character import Character
from ..motion.events import Tick
from ..motion.route import Route
from ..settings.controller import shared_values
from ..vectors import Vec3
from .explore.exploration import Exploration
from .explore.graph import SearchNode

_TICKS_BETWEEN_PAUSES = 100
_PATH_SPACING = 0.4
_DRAWN_DROP = 2.0  # The rest of a fall would only clutter the picture.


def prove(found: Exploration, node: SearchNode) -> Generator[None, None, tuple[Route, list[Vec3]] | None]:
    """The route to a node and its path, if it ends in that very state and does not respawn before that."""
    node = _played_out(found, node)
    route = node.route(found.input.spawn)
    route.settings, route.scale = shared_values(found.input.settings), found.input.scale
    player = Character(found.input.simulation(), route.spawn)
    path = [player.state.position]
    for number, step in enumerate(route.one_by_one()):
        if player.last.respawn:
            return None
        if not player.play(step).respawn and dist(player.state.position, path[-1]) > _PATH_SPACING:
            path.append(player.state.position)
        if number % _TICKS_BETWEEN_PAUSES == 0:
            yield
    state, respawn = player.state, player.last.respawn
    if (state.position, state.grounded, respawn) != (node.state.position, node.state.grounded, node.last.respawn):
        return None
    while respawn and len(path) > 2 and path[-1][2] < respawn.origin[2] - _DRAWN_DROP:
        path.pop()
    return route, path if respawn else [*path, state.position]


def _played_out(found: Exploration, node: SearchNode) -> SearchNode:
    """The search cuts a certain fall short, but its route must go on to the respawn."""
    if not node.last.respawn or node.state.position[2] >= found.bot.point_of_no_return:
        return node
    rollout = found.search.rollout(replace(node, last=Tick(node.state)))
    rollout.land(node.commands[-1], to_the_end=True)
    return rollout.node()
