"""The helicopter's triangles, in rotor radii from the bottom of its skids. It faces +Y."""

from functools import cache
from itertools import pairwise

import numpy as np

from ..arrays import Array
from ..motion.motor.hull import HUB_HEIGHT
from ..vectors import Vec3

Model = tuple[Array, Array]  # Triangles, and the colour of each.

TAIL_HUB: Vec3 = (0.035, -0.86, 0.47)
_PAINT, _STRIPE, _GLASS = (0.93, 0.42, 0.08), (0.92, 0.92, 0.9), (0.16, 0.3, 0.42)
_METAL, _BLADE = (0.3, 0.31, 0.33), (0.13, 0.13, 0.14)


@cache
def body() -> Model:
    # Along the fuselage: Y, the height of the middle, the half width and the half height.
    stations = [
        (0.43, 0.25, 0.0, 0.0), (0.4, 0.26, 0.07, 0.07), (0.3, 0.29, 0.14, 0.15), (0.15, 0.32, 0.175, 0.2),
        (0.0, 0.33, 0.18, 0.21), (-0.07, 0.33, 0.175, 0.205), (-0.2, 0.37, 0.13, 0.16), (-0.34, 0.43, 0.05, 0.065),
        (-0.6, 0.44, 0.033, 0.04), (-0.7, 0.445, 0.028, 0.034), (-0.92, 0.45, 0.02, 0.022), (-0.93, 0.45, 0.0, 0.0),
    ]  # fmt: skip
    around = np.linspace(0, 2 * np.pi, 13)
    rings = [
        np.column_stack([wide * np.cos(around), np.full(13, y), z + tall * np.sin(around)])
        for y, z, wide, tall in stations
    ]
    shell = np.concatenate([_between(first, second) for first, second in pairwise(rings)])
    _, y, z = shell.mean(axis=1).T
    colours = np.tile(_PAINT, (len(shell), 1))
    colours[((y < 0) & (y > -0.07)) | ((y < -0.6) & (y > -0.7))] = _STRIPE
    colours[(y > 0.15) & (z > 0.28)] = _GLASS
    parts = [
        (shell, colours),
        _bar((0, 0, 0.5), (0, 0, HUB_HEIGHT), 0.018, 0.018, _METAL),
        _bar((0, 0.08, 0.54), (0, -0.18, 0.53), 0.06, 0.035, _STRIPE),
        _bar((0, -0.87, 0.45), (0, -0.93, 0.62), 0.006, 0.035, _PAINT),
        _bar((-0.13, -0.76, 0.45), (0.13, -0.76, 0.45), 0.03, 0.005, _STRIPE),
    ]
    for x in (-0.2, 0.2):
        parts.append(_bar((x, -0.26, 0.012), (x, 0.28, 0.012), 0.012, 0.012, _METAL))
        parts.append(_bar((x, 0.28, 0.012), (x, 0.36, 0.05), 0.012, 0.012, _METAL))
        parts += [_bar((x, y, 0.012), (x / 2, y, 0.18), 0.009, 0.009, _METAL) for y in (-0.12, 0.17)]
    return _joined(parts)


@cache
def rotor() -> Model:
    """About its hub, with Z as its shaft."""
    parts = [_bar((0, 0, -0.015), (0, 0, 0.025), 0.035, 0.035, _METAL)]
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        parts.append(_bar((0, 0, 0), (0.92 * x, 0.92 * y, 0), 0.03, 0.004, _BLADE))
        parts.append(_bar((0.92 * x, 0.92 * y, 0), (0.995 * x, 0.995 * y, 0), 0.03, 0.004, _STRIPE))
    return _joined(parts)


def _bar(start: Vec3, end: Vec3, half_width: float, half_height: float, colour: Vec3) -> Model:
    way = np.subtract(end, start)
    side = np.cross(way, (0, 0, 1)) if way[:2].any() else np.array([1.0, 0.0, 0.0])
    up = np.cross(side, way)
    side, up = side * half_width / np.linalg.norm(side), up * half_height / np.linalg.norm(up)
    ring = np.array([side + up, side - up, -side - up, up - side, side + up])
    rings = (0 * ring + start, ring + start, ring + end, 0 * ring + end)
    triangles = np.concatenate([_between(first, second) for first, second in pairwise(rings)])
    return triangles, np.tile(colour, (len(triangles), 1))


def _between(first: Array, second: Array) -> Array:
    """A band that joins two closed rings."""
    a, b, c, d = first[:-1], first[1:], second[1:], second[:-1]
    return np.concatenate([np.stack([a, b, c], axis=1), np.stack([c, d, a], axis=1)])


def _joined(parts: list[Model]) -> Model:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])
