"""A bounding volume hierarchy over a list of boxes. BVHTree would miss a box that lies wholly inside another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array

Box = Sequence[float]  # The least X, Y and Z, then the greatest.
_LEAF = 8


class _Node(NamedTuple):
    bounds: Box
    first: int  # The lowest index under it.
    children: "Sequence[_Node]" = ()


class BoxTree:
    def __init__(self, boxes: Sequence[Box]) -> None:
        rows = np.array(boxes).reshape(-1, 6)
        finite = np.flatnonzero(np.isfinite(rows).all(axis=1))
        self._roots = [_build(rows, finite)] if len(finite) else []

    def first_touching(self, box: Box) -> int | None:
        """The lowest index among the boxes that touch one. It does not visit them all, however many there are."""
        best, waiting = None, list(self._roots)
        while waiting:
            node = waiting.pop()
            if (best is None or node.first < best) and touch(node.bounds, box):
                waiting += node.children
                best = best if node.children else node.first
        return best


def touch(a: Box, b: Box) -> bool:
    return a[0] <= b[3] and a[1] <= b[4] and a[2] <= b[5] and b[0] <= a[3] and b[1] <= a[4] and b[2] <= a[5]


def _build(rows: Array, indices: Array) -> _Node:
    own = rows[indices]
    if len(indices) <= _LEAF:
        children = list(map(_Node, own.tolist(), indices.tolist()))
    else:
        centres = own[:, :3] + own[:, 3:]
        order = indices[np.argsort(centres[:, np.ptp(centres, axis=0).argmax()], kind="stable")]
        children = [_build(rows, half) for half in np.array_split(order, 2)]
    children.sort(key=lambda child: -child.first)  # The last is searched first.
    return _Node([*own[:, :3].min(axis=0).tolist(), *own[:, 3:].max(axis=0).tolist()], children[-1].first, children)
