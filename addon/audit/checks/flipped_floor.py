"""Ground that was walked on from its back, which many engines do not collide with."""

from collections.abc import Iterator

from ..explore.exploration import Exploration
from ..explore.graph import SearchNode
from ..nearness import area_of
from .check import CandidateFinding, FindingKind


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    is_intended = found.input.is_intended
    by_object: dict[str, list[SearchNode]] = {}
    for node in found.graph.places:
        footing = node.state.footing
        if footing and footing.on_back_face:
            by_object.setdefault(footing.contact.triangle.body.label, []).append(node)
    for name, nodes in by_object.items():
        extent = [node.state.position for node in nodes]
        # The spawn itself comes last, since its route has nothing to show.
        first = min(nodes, key=lambda each: (is_intended(each.state.position), not each.ticks, each.jumps, each.ticks))
        message = f"{area_of(extent):.2g} m²" if area_of(extent) < 10 else f"{area_of(extent):,.0f} m²"
        message += f" of {name} faces down, and many engines let the player fall through that"
        position = first.state.position
        yield CandidateFinding(first, position, name, message, extent, intended=is_intended(position))


FLIPPED_FLOOR = FindingKind("flipped_floor", "Flipped floor", "note", "object", _detect)
