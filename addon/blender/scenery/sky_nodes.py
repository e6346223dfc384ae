"""The shader of a sky box: six images, looked up by the direction of the view alone."""

from math import radians
from typing import Any

import bpy
from bpy.types import Image

from ...scenery.sky_layout import Layout, Placement
from ..weather.nodes import Graph, Wire
from ..weather.sky import BACKDROP


def build_group(images: dict[str, Any], layout: Layout) -> Any:
    graph = Graph(bpy.data.node_groups.new("Footfall Sky Box", "ShaderNodeTree"))
    graph.tree[BACKDROP] = True
    view = graph.named("ShaderNodeTexCoord")["Generated"].apply("NORMALIZE")
    ray = graph.add("ShaderNodeVectorRotate", {"Vector": view}, rotation_type="Z_AXIS", invert=True, name="Rotation")
    texels = max(image.size[0] for image in images.values())
    colours, weights = zip(
        *(_face(graph, ray, images[face], placement, texels) for face, placement in layout.placements().items()),
        strict=True,
    )
    share = graph.add("ShaderNodeValue", name="Strength") / sum(weights[1:], weights[0])
    return graph.finish("vector", sum(colours[1:], colours[0]) * share)


def _face(graph: Graph, ray: Wire, image: Image, placement: Placement, texels: int) -> tuple[Wire, Wire]:
    """The weighted colour, and the weight.

    Each image has coordinates of its own that run on past its edges, since a jump would show as a line in EEVEE.
    Neighbours blend over one texel, as texels do within an image.
    """
    ahead = ray.apply("DOT_PRODUCT", placement.forward)
    x, y = (
        ray.apply("DOT_PRODUCT", axis) / (ahead.apply("MAXIMUM", 0.01) * 2) for axis in (placement.right, placement.up)
    )
    inside = 0.5 - x.apply("ABSOLUTE").apply("MAXIMUM", y.apply("ABSOLUTE"))
    weight = graph.add("ShaderNodeClamp", {0: inside * texels + 0.5}) * ahead.apply("GREATER_THAN", 0.0)
    colour = graph.add("ShaderNodeTexImage", {0: graph.vector(x + 0.5, y + 0.5, 0.0)}, image=image, extension="EXTEND")
    return colour * weight, weight


def adjust_group(group: Any, rotation: float, strength: float) -> None:
    """The user may have deleted either node."""
    if node := group.nodes.get("Rotation"):
        node.inputs["Angle"].default_value = radians(rotation)
    if node := group.nodes.get("Strength"):
        node.outputs[0].default_value = strength
