"""Ground that was walked on from its back, which many engines do not collide with."""

from collections.abc import Iterator

import numpy as np

from ..explore.exploration import Exploration
from ..explore.search import one_in_each_cell
from ..field import nodes as n
from ..nearness import area_of
from .check import CandidateFinding, FindingKind


def _detect(found: Exploration) -> Iterator[CandidateFinding | None]:
    field, graph, is_intended = found.field, found.graph, found.input.is_intended
    nodes = graph.nodes()
    nodes = nodes[field.has(nodes, n.BACK)]
    nodes = nodes[np.argsort(~field.has(nodes, n.PLAIN), kind="stable")]  # A route surely ends on a plain one.
    by_object: dict[str, list[int]] = {}
    for node in nodes[one_in_each_cell(field.positions(nodes))].tolist():
        by_object.setdefault(field.label(node), []).append(node)
    for name, own in by_object.items():
        extent = [graph.position(node) for node in own]
        # The spawn itself comes last, since its route has nothing to show.
        first = min(
            own,
            key=lambda each: (
                is_intended(graph.position(each)),
                each == graph.root,
                graph.jumps[each],
                graph.cost[each],
            ),
        )
        message = f"{area_of(extent):.2g} m²" if area_of(extent) < 10 else f"{area_of(extent):,.0f} m²"
        message += f" of {name} faces down, and many engines let the player fall through that"
        if end := found.routes.to(first):
            position = end.state.position
            yield CandidateFinding(end, position, name, message, extent, intended=is_intended(position))


FLIPPED_FLOOR = FindingKind("flipped_floor", "Flipped floor", "note", "object", _detect)
