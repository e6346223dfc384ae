"""Forked lightning: a few shapes in one mesh, one unit tall, of which the modifier shows one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ...weather.streams import Stream
from .nodes import Graph, Wire
from .particles import unlit_material
from .rig import new_mesh_object

MODIFIER = "Weather"
SHAPES = 12
_GLOW = 0.02  # Half the width of the trunk's ribbon, of which the core is a small part.
Path = list[tuple[float, float]]


def build_bolt() -> Any:
    points, corners, shapes = [], [], []
    for shape in range(SHAPES):
        for layer, (path, width) in enumerate(_forks(Stream(shape, "bolt"), (0.0, 1.0), (0.0, -0.05), _GLOW)):
            for step, ((x0, z0), (x1, z1)) in enumerate(pairwise(path)):
                strength = 1.0 if layer == 0 else 0.6 * (1 - step / len(path))
                for x, z, side in ((x0, z0, -1), (x0, z0, 1), (x1, z1, 1), (x1, z1, -1)):
                    points.append((x + side * width, layer * 0.002, z))
                    corners.append((side, 0.0, strength * min(1.0, (1.001 - z) * 6)))  # It comes out of the cloud.
                    shapes.append(shape + 1)
    bolt = new_mesh_object("Bolt")
    mesh = bolt.data
    mesh.from_pydata(points, [], np.arange(len(points)).reshape(-1, 4).tolist())
    mesh.attributes.new("corner", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", np.ravel(corners))
    mesh.attributes.new("shape", "INT", "POINT").data.foreach_set("value", shapes)
    mesh.materials.append(unlit_material("Bolt", _core_and_glow))

    graph = Graph.group("Bolt", "GeometryNodeTree", {"Geometry": "geometry", "Shape": "int"})
    own = graph.add("GeometryNodeInputNamedAttribute", {"Name": "shape"}, data_type="INT")
    others = (own - graph.inputs["Shape"]).apply("ABSOLUTE")
    shown = graph.add("GeometryNodeDeleteGeometry", {0: graph.inputs["Geometry"], "Selection": others})
    bolt.modifiers.new(MODIFIER, "NODES").node_group = graph.finish("geometry", shown)
    return bolt


def _core_and_glow(_: Graph, x: Wire, _y: Wire) -> Wire:
    off_centre = x.apply("ABSOLUTE")
    return off_centre.ramp(0.16, 0.05) * 0.96 + (1 - off_centre) ** 3 * 0.04


def _forks(
    stream: Stream, start: tuple[float, float], end: tuple[float, float], width: float
) -> Iterator[tuple[Path, float]]:
    path, swing = [start, end], (start[1] - end[1]) * 0.3
    for _ in range(6 if width == _GLOW else 4):
        middles = [((a[0] + b[0]) / 2 + (stream.draw() - 0.5) * swing, (a[1] + b[1]) / 2) for a, b in pairwise(path)]
        path = [*(point for both in zip(path, middles, strict=False) for point in both), end]
        swing *= 0.6
    yield path, width
    for _ in range(5 if width == _GLOW else 1 if width > _GLOW / 2 else 0):
        x, z = path[int((0.1 + stream.draw() * 0.55) * len(path))]
        length = (start[1] - end[1]) * (0.2 + 0.25 * stream.draw())
        yield from _forks(stream, (x, z), (x + (stream.draw() - 0.5) * length * 2, z - length), width * 0.6)
