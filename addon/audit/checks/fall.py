"""Turns the many falls of a search into one finding for each hole or stretch of edge."""

from collections.abc import Iterable, Iterator
from math import dist, hypot, inf
from typing import NamedTuple

from ...vectors import Vec3, bearing, subtract
from ..explore.exploration import Exploration
from ..explore.graph import Fall, Graph
from ..explore.moves import Style
from ..explore.routes import Routes
from ..explore.search_node import SearchNode
from ..field.nodes import WET
from ..nearness import Nearby, clusters, open_span
from .check import CandidateFinding, FindingKind

_LINK = 1.5  # Falls that are nearer each other than this, seen from above, belong to one stretch.
_LEAP_LINK = 3.0  # The same for leaps, which cross an edge at fewer places.
_MOST_TRIED = 3  # Falls of one stretch, for a route.


class _Stretch(NamedTuple):
    falls: list[Fall]  # Easiest first.
    edges: list[tuple[Vec3, int]]  # With the jumps that it takes to go over each.


def falls(found: Exploration, routes: Routes | None = None) -> Iterator[CandidateFinding | None]:
    is_intended, graph = found.input.is_intended, found.graph
    for intended in (False, True):
        own = [
            each
            for each in graph.falls.values()
            if (is_intended(each.edge) or is_intended(each.last_stood)) == intended
        ]
        rims = [each for each in dict.fromkeys(graph.rims) if is_intended(each[0]) == intended]
        for stretch in _joined_by_take_off(_stretches(own, rims)):
            played = (routes or found.routes).over(stretch.falls[:_MOST_TRIED])
            yield played and _candidate(graph, stretch, *played, intended)


def _stretches(falls: list[Fall], rims: list[tuple[Vec3, int]]) -> Iterator[_Stretch]:
    """Only the edges' places count. How a route got to one depends on the order of the search."""
    edges = [*((fall.edge, fall.jumps) for fall in falls), *rims]
    points = [point for point, _ in edges]
    beside, close = Nearby(points, _LINK, inf), Nearby(points, _LEAP_LINK, inf)

    leaps = [*(fall.move.jumps or fall.move.style == Style.SWIM for fall in falls), *[True] * len(rims)]

    def linked(index: int) -> list[int]:
        if leaps[index]:
            return list(close.around(points[index]))
        return [*beside.around(points[index]), *(other for other in close.around(points[index]) if leaps[other])]

    for cluster in clusters(len(edges), linked):
        if own := [falls[index] for index in cluster if index < len(falls)]:
            yield _Stretch(sorted(own, key=_difficulty), [edges[index] for index in cluster])


def _joined_by_take_off(stretches: Iterable[_Stretch]) -> list[_Stretch]:
    """One crate from which several walls can be cleared is one fault."""
    joined: list[_Stretch] = []
    for stretch in stretches:
        start = _take_off(stretch.falls[0])
        same = (
            each for each in joined if start and (other := _take_off(each.falls[0])) and dist(start, other) < _LEAP_LINK
        )
        if known := next(same, None):
            known.falls[:] = sorted(known.falls + stretch.falls, key=_difficulty)
            known.edges.extend(stretch.edges)
        else:
            joined.append(stretch)
    return joined


def _take_off(fall: Fall) -> Vec3 | None:
    """Where a long leap began, if it began above the ground that it left behind."""
    start = fall.last_stood
    return start if fall.jumps and dist(start[:2], fall.edge[:2]) > 1.0 and start[2] > fall.edge[2] + 0.5 else None


def _difficulty(fall: Fall) -> tuple[int, bool, float]:
    """A route that leaves the ground at the edge itself shows best where the fault is."""
    return fall.jumps, dist(fall.last_stood, fall.edge) > 1.0, fall.cost


def _candidate(graph: Graph, stretch: _Stretch, easiest: Fall, node: SearchNode, intended: bool) -> CandidateFinding:
    assert node.last.respawn
    extent, position = [point for point, _ in stretch.edges], node.last.respawn.origin
    name = easiest.stood_on if _take_off(easiest) else easiest.object
    further_jumps = [max(0, jumps - easiest.jumps) for _, jumps in stretch.edges]
    presses = sum(command.jump for part in node.parts() for command in part.commands)  # As in `Finding.jumps`.
    span = open_span(extent, [presses + more for more in further_jumps])
    jumped = any(command.jump for command in node.commands)
    volumes = graph.field.geometry.volumes
    how = "jump" if jumped else "swim" if graph.field.has(easiest.launch, WET) else "walk"
    how = "be launched" if any(pad.label == name for pad in volumes.pads) else how
    message = f"The player can {how} out of the {'bounds' if volumes.has_bounds else 'level'} from {name or 'here'}"
    if earlier := node.jumps - jumped:
        message += f", after {'a jump' if earlier == 1 else f'{earlier} jumps'} to get there"
    if (prop := _last_jumped_from(graph, easiest)) not in ("", name):
        name, message = prop, f"{message}. The last jump is from {prop}"
    if span >= 2.5:
        message += f". The open edge spans {span:.0f} m"
    return CandidateFinding(
        node, position, name, message, extent, intended=intended, approach=_approach(node, position),
        further_jumps=further_jumps,
    )  # fmt: skip


def _last_jumped_from(graph: Graph, fall: Fall) -> str:
    """The object that gives the player a leg up, if they first have to jump onto it."""
    node = fall.launch
    while fall.jumps > 1 and graph.jumps[node] >= fall.jumps and graph.parent[node] >= 0:
        node = graph.parent.item(node)
    return graph.field.label(node) if fall.jumps > 1 else ""


def _approach(end: SearchNode, edge: Vec3) -> tuple[Vec3, float] | None:
    """A place on the route a few paces short of the edge, facing it."""
    node = end
    while node.parent:
        node = node.parent
        x, y, _ = subtract(edge, node.state.position)
        if hypot(x, y) > 1.0 and node.state.footing:
            return node.state.position, bearing(x, y)
    return node.state.position, end.commands[-1].heading


FALL = FindingKind("fall", "Fall", "error", "place", falls)
