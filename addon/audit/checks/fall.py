"""Turns the many falls of a search into one finding for each hole or stretch of edge."""

from collections.abc import Iterator
from math import dist, hypot, inf

from ...vectors import Vec3, bearing, subtract
from ..explore.exploration import Exploration
from ..explore.search import Fall
from ..nearness import Nearby, clusters, span_of
from .check import CandidateFinding, FindingKind

_LINK = 1.5  # Falls that are nearer each other than this, seen from above, belong to one stretch.
_LEAP_LINK = 3.0  # The same for leaps, which cross an edge at fewer places.


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    split: dict[bool, list[Fall]] = {False: [], True: []}
    for fall in found.search.falls.values():
        split[found.input.is_intended(fall.edge) or found.input.is_intended(fall.last_stood)].append(fall)
    for intended, own in split.items():
        for stretch in _joined_by_take_off(_stretches(own)):
            yield _candidate(stretch, intended)


def _stretches(falls: list[Fall]) -> list[list[Fall]]:
    """Only the edges' places count. How a route got to one depends on the order of the search."""
    edges = [fall.edge for fall in falls]
    beside, close = Nearby(edges, _LINK, inf), Nearby(edges, _LEAP_LINK, inf)
    leaps = [any(command.jump for command in fall.node.commands) for fall in falls]

    def linked(index: int) -> list[int]:
        leapt = (other for other in close.around(edges[index]) if leaps[index] or leaps[other])
        return [*beside.around(edges[index]), *leapt]

    return [[falls[index] for index in cluster] for cluster in clusters(len(falls), linked)]


def _joined_by_take_off(stretches: list[list[Fall]]) -> list[list[Fall]]:
    """One crate from which several walls can be cleared is one fault."""
    joined: list[list[Fall]] = []
    for stretch in stretches:
        start = _take_off(_easiest(stretch))
        same = (
            each
            for each in joined
            if start and (other := _take_off(_easiest(each))) and dist(start, other) < _LEAP_LINK
        )
        if known := next(same, None):
            known += stretch
        else:
            joined.append(stretch)
    return joined


def _take_off(fall: Fall) -> Vec3 | None:
    """Where a long leap began, if it began above the ground that it left behind."""
    start = fall.last_stood
    return start if fall.node.jumps and dist(start[:2], fall.edge[:2]) > 1.0 and start[2] > fall.edge[2] + 0.5 else None


def _easiest(stretch: list[Fall]) -> Fall:
    def difficulty(fall: Fall) -> tuple[int, bool, bool, int]:
        """A leap from what was climbed names the cause. Otherwise a route that leaves at the edge shows it best."""
        from_perch = fall.node.jumps > 1 and _take_off(fall)
        return fall.node.jumps, not from_perch, dist(fall.last_stood, fall.edge) > 1.0, fall.node.ticks

    return min(stretch, key=difficulty)


def _candidate(stretch: list[Fall], intended: bool) -> CandidateFinding:
    easiest, extent = _easiest(stretch), [fall.edge for fall in stretch]
    name = easiest.stood_on if _take_off(easiest) else easiest.object
    node = easiest.node
    span = span_of([fall.edge for fall in stretch if fall.node.jumps == 0 or node.jumps])
    jumped = any(command.jump for command in node.commands)
    message = f"The player can {'jump' if jumped else 'walk'} out of the level from {name or 'here'}"
    if earlier := node.jumps - jumped:
        message += f", after {'a jump' if earlier == 1 else f'{earlier} jumps'} to get there"
    if span >= 2.5:
        message += f". The open edge spans {span:.0f} m"
    return CandidateFinding(
        node, easiest.last_stood, name, message, extent, intended=intended, approach=_approach(easiest),
        further_jumps=[fall.node.jumps - node.jumps for fall in stretch],
    )  # fmt: skip


def _approach(fall: Fall) -> tuple[Vec3, float] | None:
    """A place on the route a few paces short of the edge, facing it."""
    node = fall.node
    while node.parent:
        node = node.parent
        x, y, _ = subtract(fall.last_stood, node.state.position)
        if hypot(x, y) > 1.0 and node.state.footing:
            return node.state.position, bearing(x, y)
    return node.state.position, fall.node.commands[-1].heading


FALL = FindingKind("fall", "Fall", "error", "place", _detect)
