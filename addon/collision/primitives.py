"""Meshes for the primitive shapes of a rigid body: upright, and centred on the origin."""

import numpy as np

from ..arrays import Array
from .body import Mesh

PRIMITIVES = ("BOX", "SPHERE", "CAPSULE", "CYLINDER", "CONE")
_SIDES = 32  # A round shape is then within 1% of its radius.
_CORNERS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


def primitive(shape: str, half_size: Array) -> Mesh:
    """Sized as Blender's simulation sizes it, from half the object's bounds."""
    radius, top = float(half_size[: 3 if shape == "SPHERE" else 2].max()), float(half_size[2])
    angles = np.arange(_SIDES) * 2 * np.pi / _SIDES
    outline = _CORNERS * half_size[:2] if shape == "BOX" else radius * np.column_stack([np.cos(angles), np.sin(angles)])
    if shape in ("SPHERE", "CAPSULE"):
        straight = max(0.0, top - radius)
        cap = [(np.cos(angle), straight + radius * np.sin(angle)) for angle in angles[: _SIDES // 4]]
        cap.append((0.0, straight + radius))
        return _lathe(outline, list(dict.fromkeys([(width, -z) for width, z in cap[::-1]] + cap)))
    return _lathe(outline, [(0.0, -top), (1.0, -top), *[(1.0, top)] * (shape != "CONE"), (0.0, top)])


def _lathe(outline: Array, profile: list[tuple[float, float]]) -> Mesh:
    """`profile` gives the outline's scale and height, from the bottom up. At both ends the scale is zero."""
    sides = len(outline)
    points = np.array([(width * x, width * y, z) for width, z in profile for x, y in outline])
    here = np.arange((len(profile) - 1) * sides)
    beside = here - here % sides + (here + 1) % sides
    lower, upper = (
        np.column_stack([here, beside, beside + sides]),
        np.column_stack([here, beside + sides, here + sides]),
    )
    return Mesh(points, np.concatenate([lower[sides:], upper[:-sides]]))
