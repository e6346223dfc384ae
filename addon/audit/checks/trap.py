"""A place that the player can get into and not out of."""

from collections.abc import Iterator

from ...vectors import Vec3
from ..explore.exploration import Exploration
from ..explore.search import one_in_each_cell
from ..field import nodes as n
from ..nearness import area_of, middle_of
from .check import CandidateFinding, FindingKind

_BACKDROP = ". It was too large to explore. If it is only scenery, set it to No Collision"


def _detect(found: Exploration) -> Iterator[CandidateFinding | None]:
    field, graph = found.field, found.graph
    for nodes in found.escapes.traps(found.goals.regions):
        nodes = nodes[one_in_each_cell(field.positions(nodes))]
        extent = [graph.position(node) for node in nodes.tolist()]
        area = area_of(extent) + field.has(nodes, n.OPEN).sum() * field.geometry.tile_size**2
        size = f"{area:.0f} m²" if area >= 1.5 else "a spot"
        yield _candidate(found, nodes.item(middle_of(extent)), extent, f"get into {size}", "on", "")
    returning = graph.leading_to([0, *found.goals.regions])
    for launch, landing in found.backdrops:
        if graph.region[landing] not in returning:
            drop = f"drop {field.feet[launch] - field.feet[landing]:.0f} m"
            yield _candidate(found, landing, [graph.position(launch)], drop, "onto", _BACKDROP)


def _candidate(
    found: Exploration, place: int, extent: list[Vec3], how: str, on: str, more: str
) -> CandidateFinding | None:
    node = found.routes.to(place)
    if node is None:
        return None
    contact = node.state.footing.contact if node.state.footing else node.last.blocker
    name = contact.triangle.body.label if contact else ""
    message = (
        f"The player can {how}{f' {on} {name}' if name else ''}, "
        f"and no way was found back to the spawn{' or on to a goal' if found.input.goals else ''}{more}"
    )
    intended = all(map(found.input.is_intended, extent))
    return CandidateFinding(node, node.state.position, name, message, extent, intended=intended)


TRAP = FindingKind("trap", "Trap", "error", "place", _detect)
