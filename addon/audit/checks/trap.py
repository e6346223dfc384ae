"""A place that the player can get into and not out of. With an exit in the level, one from which no exit is reached."""

from collections.abc import Iterator
from math import dist

from ...motion.volumes.keys import KEYS
from ...vectors import Vec3
from ..explore.exploration import Exploration
from ..explore.progression import Situation
from ..explore.search import one_in_each_cell
from ..explore.search_node import SearchNode
from ..explore.stakes import Doom
from ..explore.targets import Target
from ..field import nodes as n
from ..movers import lift_hint
from ..nearness import area_of, middle_of
from ..report import listed
from .check import CandidateFinding, FindingKind

_BACKDROP = ". It was too large to explore. If it is only scenery, set it to No Collision"
_MOST_TRIED = 3  # Ways into one trap.


def _detect(found: Exploration) -> Iterator[CandidateFinding | None]:
    field, graph = found.field, found.graph
    doomed = {group: dooms for group in found.escapes.shut() if (dooms := found.stakes.dooms(group))}
    onward = {group: found.progression.regions_from(dooms[0].situation) for group, dooms in doomed.items()}
    for group, dooms in doomed.items():
        # Of dead ends that lead into each other through locks or respawns, only the last is reported.
        later = [other for other in doomed if other != group and other <= onward[group]]
        if any(not group <= onward[other] or min(other) < min(group) for other in later):
            continue
        nodes = found.graph.nodes_of(group)
        nodes = nodes[one_in_each_cell(field.positions(nodes))]
        extent = [graph.position(node) for node in nodes.tolist()]
        area = area_of(extent) + field.has(nodes, n.OPEN).sum() * field.geometry.tile_size**2
        size, place = f"{area:.0f} m²" if area >= 1.5 else "a spot", nodes.item(middle_of(extent))
        for doom in dooms[:_MOST_TRIED]:
            if trapped := _trapped(found, doom, place):
                node, cause = trapped
                yield _candidate(found, node, extent, f"get into {size}", "on", doom.spawn, cause)
                break
            yield None
    returning = graph.leading_to([0, *found.goals.regions], with_keys=True)
    for launch, landing in found.backdrops:
        if graph.region[landing] not in returning and (end := found.routes.to(landing)):
            drop = f"drop {field.feet[launch] - field.feet[landing]:.0f} m"
            yield _candidate(found, end, [graph.position(launch)], drop, "onto", 0, _BACKDROP)


def _trapped(found: Exploration, doom: Doom, place: int) -> tuple[SearchNode, str] | None:
    """A route, and what makes it a trap. None if the route cannot help picking up what gets the player out."""
    if all(target.goal for target in found.targets):
        node = found.routes.to(place) if len(found.starts) == 1 else found.journeys.with_keys(place, spawn=doom.spawn)
        return (node, "") if node else None
    node = found.journeys.to(doom.spawn, doom.plan, place, avoids=True)
    if node is None:
        return None
    progression, checkpoint = found.progression, _checkpoint_of(found, node)
    home = progression.homes.get(checkpoint, doom.situation.home) if checkpoint else progression.start(doom.spawn).home
    real = Situation(doom.situation.region, KEYS.get(node.state), home)
    if found.stakes.wins(doom.spawn, real):
        return None
    cause, lacking = "", progression.keys - real.keys
    if found.stakes.wins(doom.spawn, real._replace(keys=progression.keys)):
        for key in sorted(lacking):
            lacking -= (
                {key} if found.stakes.wins(doom.spawn, real._replace(keys=real.keys | lacking - {key})) else set()
            )
        cause = f". This is a soft lock: the player has left {listed('key', lacking)} behind"
    if checkpoint and not found.graph.fatal.isdisjoint(progression.regions_from(real)):
        cause += f". A respawn only leads back to {checkpoint.name}"
    return node, cause


def _checkpoint_of(found: Exploration, node: SearchNode) -> Target | None:
    return next((each for each in found.targets if each.home and dist(each.home, node.state.home) < 0.5), None)


def _candidate(
    found: Exploration, node: SearchNode, extent: list[Vec3], how: str, on: str, spawn: int, more: str
) -> CandidateFinding:
    contact = node.state.footing.contact if node.state.footing else node.last.blocker
    name = contact.triangle.body.label if contact else ""
    way = f"back to the spawn{' or on to a goal' if found.input.goals else ''}"
    where = " of water" if node.state.mode == "swim" else f" {on} {name}" if name else ""
    message = (
        f"The player can {how}{where}, and no way was found {'on to an exit' if found.stakes.has_exit(spawn) else way}"
    )
    message += more + lift_hint(found.input, extent)
    intended = all(map(found.input.is_intended, extent))
    return CandidateFinding(node, node.state.position, name, message, extent, intended=intended)


TRAP = FindingKind("trap", "Trap", "error", "place", _detect)
