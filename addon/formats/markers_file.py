"""The markers file: a level's markers as JSON, in an engine's units and axes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..collision import Body
from .engines.markers import Marker
from .files import json_text
from .markers_schema import FORMAT, VERSION, VOLUME_KINDS


class Space(NamedTuple):
    """Where an engine's default glTF or FBX import puts Blender's axes, so that markers line up with the meshes."""

    unit: str
    per_metre: float
    up: str
    handedness: str
    axes: tuple[tuple[int, int, int], ...]  # Its X, Y and Z in Blender's.

    def directions(self, vectors: Any) -> Array:
        turned: Array = np.asarray(vectors, dtype=float) @ np.transpose(self.axes)
        return turned

    def points(self, points: Any) -> Array:
        return self.directions(points) * self.per_metre


SPACES = {
    "godot": Space("metre", 1, "Y", "right", ((1, 0, 0), (0, 0, 1), (0, -1, 0))),
    "unity": Space("metre", 1, "Y", "left", ((-1, 0, 0), (0, 0, 1), (0, -1, 0))),
    "unreal": Space("centimetre", 100, "Z", "left", ((1, 0, 0), (0, -1, 0), (0, 0, 1))),
    "unigine": Space("metre", 1, "Z", "right", ((1, 0, 0), (0, 1, 0), (0, 0, 1))),
}


def markers_text(name: str, markers: Sequence[Marker], engine: str) -> str:
    space = SPACES[engine]
    header = {"format": FORMAT, "version": VERSION, "name": name, "engine": engine}
    header |= {"unit": space.unit, "up": space.up, "handedness": space.handedness}
    return json_text({**header, "markers": [_entry(each, space) for each in markers]}, ["markers"])


def _entry(marker: Marker, space: Space) -> dict[str, Any]:
    entry: dict[str, Any] = {"kind": marker.kind, "name": marker.name}
    for key, value in {"position": marker.position, **marker.details}.items():
        match key:
            case "position" | "target" | "velocity":
                value = _placed(value, space)
            case "forward":
                value = _rounded(space.directions(value))
            case "reach":
                value = _rounded(value * space.per_metre)
            case "walls":
                value = [
                    {"point": _placed(point, space), "normal": _rounded(space.directions(normal))}
                    for point, normal in value
                ]
        entry[key] = value
    if marker.kind in VOLUME_KINDS:
        return entry | _shape(marker.bodies[0], space)
    if marker.kind not in ("spawn", "link"):
        entry["objects"] = sorted({body.label for body in marker.bodies})
    return entry


def _shape(body: Body, space: Space) -> dict[str, Any]:
    points, corners = np.unique(_placed(body.triangles().reshape(-1, 3), space), axis=0, return_inverse=True)
    box = {"min": _rounded(points.min(axis=0)), "max": _rounded(points.max(axis=0))}
    return {**box, "points": _rounded(points), "triangles": corners.ravel().tolist()}


def _placed(points: Any, space: Space) -> Any:
    """To a tenth of a millimetre, which drops the noise of Blender's float32."""
    return _rounded(space.points(np.round(points, 4)))


def _rounded(value: Any) -> Any:
    return (np.round(value, 5) + 0.0).tolist()
