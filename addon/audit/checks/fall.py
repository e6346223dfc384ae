"""Turns the many falls of a search into one finding for each hole or stretch of edge."""

from collections.abc import Iterator
from math import dist, hypot

from ...vectors import Vec3, bearing, subtract
from ..explore.exploration import Exploration
from ..explore.search import Fall
from ..nearness import Nearby
from .check import CandidateFinding, FindingKind

_LINK, _LINK_HEIGHT = 1.3, 2.2  # Falls that are nearer each other than this belong to one stretch.
_OWN_STRETCH = 3.0  # A fence that runs this far from a gap in it is a fault of its own.
_STRAYS = 3  # Fewer falls than this, near a known stretch, are long jumps through that one.


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    split: dict[bool, list[Fall]] = {False: [], True: []}
    for fall in found.search.falls.values():
        split[found.input.is_intended(fall.edge) or found.input.is_intended(fall.last_stood)].append(fall)
    for intended, own in split.items():
        for stretch in _joined_by_take_off(_stretches(own)):
            yield _candidate(stretch, intended)


def _stretches(falls: list[Fall]) -> list[list[Fall]]:
    """The easiest falls are grouped first, so that a walk along the wall tops cannot join two faults into one."""
    stretches: list[list[Fall]] = []
    for jumps in range(3):
        tier = [fall for fall in falls if min(fall.node.jumps, 2) == jumps]
        owners = [stretch for stretch in stretches for _ in stretch]
        edges = [fall.edge for stretch in stretches for fall in stretch]
        beside, close = Nearby(edges, _LINK, 2 * _LINK_HEIGHT), Nearby(edges, _OWN_STRETCH, 2 * _LINK_HEIGHT)
        for cluster in Nearby([fall.edge for fall in tier], _LINK, _LINK_HEIGHT).clusters():
            group = [tier[index] for index in cluster]
            nearby = close if len(group) < _STRAYS else beside
            touched = next((owners[index] for fall in group for index in nearby.around(fall.edge)), None)
            apart = [fall for fall in group if fall.edge not in close]
            if touched is None:
                stretches.append(group)
            elif jumps == 1 and len(apart) >= _STRAYS:
                stretches.append(apart)
                touched += [fall for fall in group if fall.edge in close]
            else:
                touched += group
    return stretches


def _joined_by_take_off(stretches: list[list[Fall]]) -> list[list[Fall]]:
    """One crate from which several walls can be cleared is one fault."""
    joined: list[list[Fall]] = []
    for stretch in stretches:
        start = _take_off(_easiest(stretch))
        same = (
            each
            for each in joined
            if start and (other := _take_off(_easiest(each))) and dist(start, other) < _OWN_STRETCH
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
    def difficulty(fall: Fall) -> tuple[int, bool, int]:
        """A route that leaves the ground at the edge itself shows best where the fault is."""
        return fall.node.jumps, dist(fall.last_stood, fall.edge) > 1.0, fall.node.ticks

    return min(stretch, key=difficulty)


def _candidate(stretch: list[Fall], intended: bool) -> CandidateFinding:
    easiest, extent = _easiest(stretch), [fall.edge for fall in stretch]
    name = easiest.stood_on if _take_off(easiest) else easiest.object
    node = easiest.node
    alike = [fall.edge for fall in stretch if fall.node.jumps == 0 or node.jumps]
    span = dist(*([pick(axis) for axis in zip(*alike, strict=True)][:2] for pick in (min, max)))
    jumped = any(command.jump for command in node.commands)
    message = f"The player can {'jump' if jumped else 'walk'} out of the level from {name or 'here'}"
    if earlier := node.jumps - jumped:
        message += f", after {'a jump' if earlier == 1 else f'{earlier} jumps'} to get there"
    if span >= 2.5:
        message += f". The open edge spans {span:.0f} m"
    return CandidateFinding(
        node, easiest.last_stood, name, message, extent, intended=intended, approach=_approach(easiest)
    )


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
