"""The least that the way to each node asks of the player."""

import numpy as np

from ..arrays import Array
from .explore.graph import Graph, MoveKind
from .field import nodes as n


def easiest_kinds(graph: Graph) -> Array:
    """Locks are opened last, so what lies behind one may first have been reached by a crawl or a jump round it."""
    if not any(step.move.keys for step in graph.steps):
        return graph.kind
    field, kinds = graph.field, graph.kind.copy()
    steps = [
        (*ends, MoveKind.of(step.move))
        for step in graph.steps
        for ends in [(step.start, step.end), (step.end, step.start)][: 1 + step.both_ways]
    ]
    starts, ends, asked = np.array(steps).T
    for kind in (MoveKind.WALK, MoveKind.CROUCH):
        walked = ends[:0]
        while True:
            eased = np.concatenate([walked, ends[(asked <= kind) & (kinds[starts] <= kind)]])
            eased = np.unique(eased[graph.reached[eased] & (kinds[eased] > kind) & (field.has(eased, n.LOW) <= kind)])
            if not len(eased):
                break
            kinds[eased] = kind
            walked = field.walked_to(eased)[1]
    return kinds
