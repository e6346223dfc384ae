"""A place that the player can get into and not out of."""

from collections.abc import Iterator

from ..explore.exploration import Exploration
from ..nearness import area_of, middle_of
from .check import CandidateFinding, FindingKind


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    for group in found.escapes.traps(found.goals.places):
        extent = [found.graph.position(place) for place in group]
        node = found.graph.places[group[middle_of(extent)]]
        footing, area = node.state.footing, area_of(extent)
        contact = footing.contact if footing else node.last.blocker
        name = contact.triangle.body.label if contact else ""
        size = f"{area:.0f} m²" if area >= 1.5 else "a spot"
        message = (
            f"The player can get into {size}{f' on {name}' if name else ''}, "
            f"and no way was found back to the spawn{' or on to a goal' if found.input.goals else ''}"
        )
        intended = all(map(found.input.is_intended, extent))
        yield CandidateFinding(node, node.state.position, name, message, extent, intended=intended)


TRAP = FindingKind("trap", "Trap", "error", "place", _detect)
