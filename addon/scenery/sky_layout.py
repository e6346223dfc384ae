"""Where each image of a sky box goes. The front is at +Y, and every image is seen unmirrored from inside."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..arrays import Array

Axis = tuple[int, int, int]

_EAST, _WEST, _NORTH, _SOUTH, _UP, _DOWN = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)
_SIDES = ("front", "back", "left", "right")
# Edges overrule names only when they fit this much better, so that plain or painted faces stay as they are named.
_CLEARLY, _VISIBLY = 0.6, 0.002


class Placement(NamedTuple):
    forward: Axis
    up: Axis

    @property
    def right(self) -> Axis:
        x, y, z = np.cross(self.forward, self.up).tolist()
        return x, y, z


class Layout(NamedTuple):
    left: Axis  # Where the image named left is.
    top_up: Axis  # Where the upper edge of the top image points.
    bottom_up: Axis

    def placements(self) -> dict[str, Placement]:
        right = _EAST if self.left == _WEST else _WEST
        sides = zip(_SIDES, (_NORTH, _SOUTH, self.left, right), strict=True)
        return {
            **{face: Placement(forward, _UP) for face, forward in sides},
            "top": Placement(_UP, self.top_up),
            "bottom": Placement(_DOWN, self.bottom_up),
        }


LAYOUTS = {
    "cube_map": Layout(_WEST, _SOUTH, _NORTH),  # The top and bottom join the front.
    "unity": Layout(_EAST, _SOUTH, _NORTH),
    "quake": Layout(_EAST, _EAST, _WEST),  # They join rt, which is on the viewer's left.
}


def fitted(named: Layout, pixels: dict[str, Array]) -> Layout:
    """The layout whose edges meet. `pixels` are squares of one size, with the bottom row first."""
    turns = (_NORTH, _EAST, _SOUTH, _WEST)
    layout = _best(named, [named._replace(left=each) for each in (_WEST, _EAST)], pixels, level=0)
    layout = _best(layout, [layout._replace(top_up=each) for each in turns], pixels, level=1)
    return _best(layout, [layout._replace(bottom_up=each) for each in turns], pixels, level=-1)


def _best(present: Layout, options: list[Layout], pixels: dict[str, Array], level: int) -> Layout:
    errors = {each: _seam_error(each, pixels, level) for each in options}
    best = min(options, key=errors.__getitem__)
    return best if errors[best] < min(errors[present] * _CLEARLY, errors[present] - _VISIBLY) else present


def _seam_error(layout: Layout, pixels: dict[str, Array], level: int) -> float:
    """The mean difference of colour across the four edges of the cube whose middles are at height `level`."""
    edges = defaultdict(list)
    for face, placement in layout.placements().items():
        image, right, up = pixels[face], np.array(placement.right), np.array(placement.up)
        for outward, along, strip in (
            (up, right, image[-1]), (-up, right, image[0]), (right, up, image[:, -1]), (-right, up, image[:, 0]),
        ):  # fmt: skip
            middle = tuple(outward + placement.forward)
            if middle[2] == level:
                edges[middle].append(strip[:: along.sum()])
    return float(np.mean([abs(one - other).mean() for one, other in edges.values()]))
