"""The sky and the fog."""

from typing import Any

import bpy
from bpy.types import Scene, World

from .nodes import Graph, Wire
from .rig import SKY_NAME, marked, new_material, new_mesh_object

CONTROLS = "Weather"  # The node whose inputs are set in each frame.
BACKDROP = "footfall_backdrop"  # Marks a node group whose colour takes the place of our sky, such as a sky box.
CLOUD_CIRCLE = 40.0  # Clouds drift round a circle of this radius in their noise, which keeps its numbers small.
_LUMA = (0.2126, 0.7152, 0.0722)
_FAIR_HORIZON = 0.59  # Its brightness on a clear day, when a backdrop shows as it was painted.
_FOG_ABOVE = 2.0  # Metres of fog over the lid of the fog's box. They make a backdrop's horizon fade first.
_SKY_INPUTS = {
    **dict.fromkeys(("Zenith", "Horizon", "Cloud Light", "Cloud Shade", "Sun", "Disc", "Drift", "Strike"), "vector"),
    **dict.fromkeys(("Cover", "Stars", "Flash", "Stretch", "Wind Angle"), "float"),
}


def build_world() -> Any:
    world = marked(bpy.data.worlds.new(SKY_NAME))
    graph = Graph.emptied(world)
    graph.node("ShaderNodeOutputWorld", {0: graph.add("ShaderNodeGroup", node_tree=_sky(), name=CONTROLS)})
    world.mist_settings.start, world.mist_settings.falloff = 0.0, "INVERSE_QUADRATIC"  # The nearest to the fog's curve.
    # The sky changes in every frame, so each engine's copy of it must be quick to make.
    world.probe_resolution, world.sun_threshold = "256", 0.0
    if hasattr(world, "cycles"):
        world.cycles.sampling_method, world.cycles.sample_map_resolution = "MANUAL", 64
    return world


def backdrop_node(world: Any) -> Any:
    nodes = world.node_tree.nodes if world and world.node_tree else ()
    return next((each for each in nodes if each.type == "GROUP" and BACKDROP in (each.node_tree or ())), None)


def follow_backdrop(rig: Scene, user_world: World | None) -> None:
    """Shows the backdrop of the user's World if it has one, and otherwise our own sky."""
    node = backdrop_node(user_world)
    backdrop = node.node_tree if node else None
    if backdrop != rig.get("Backdrop"):
        controls = rig["Sky"].node_tree.nodes[CONTROLS]
        old, controls.node_tree = controls.node_tree, _weathered(backdrop) if backdrop else _sky()
        tree = rig["Sky"].node_tree
        tree.links.new(controls.outputs[0], tree.get_output_node("ALL").inputs[0])
        rig["Backdrop"] = backdrop
        if not old.users:
            bpy.data.node_groups.remove(old)


def _weathered(backdrop: Any) -> Any:
    """The backdrop dims with the daylight, greys under closed cloud, and fades into the fog."""
    graph = Graph.group("Sky", "ShaderNodeTree", {**_SKY_INPUTS, "Fog": "float"})
    given = graph.inputs
    ray = graph.named("ShaderNodeTexCoord")["Generated"].apply("NORMALIZE")
    painted = graph.add("ShaderNodeGroup", node_tree=backdrop)
    light = (given["Horizon"].apply("DOT_PRODUCT", _LUMA) / _FAIR_HORIZON).apply("MINIMUM", 1.0)
    colour = graph.mix(painted, painted.apply("DOT_PRODUCT", _LUMA), given["Cover"].ramp(0.5, 1.0) * 0.7) * light
    near_strike = ray.apply("DOT_PRODUCT", given["Strike"]).apply("MAXIMUM", 0.0) ** 14
    colour = colour + (near_strike + 0.15) * given["Flash"] * (0.8, 0.85, 1.15)
    through = (given["Fog"] * -_FOG_ABOVE / ray.parts()[2].apply("MAXIMUM", 0.05)).apply("EXPONENT")
    return graph.finish("shader", graph.add("ShaderNodeBackground", {0: graph.mix(given["Horizon"], colour, through)}))


def _sky() -> Any:
    graph = Graph.group("Sky", "ShaderNodeTree", _SKY_INPUTS)
    given = graph.inputs
    ray = graph.named("ShaderNodeTexCoord")["Generated"].apply("NORMALIZE")
    rise = ray.parts()[2]
    height = rise.apply("MAXIMUM", 0.0)
    sunward = ray.apply("DOT_PRODUCT", given["Sun"]).apply("MAXIMUM", 0.0)
    glow = sunward**6 * 0.12 + sunward**90 * 0.7 + sunward.ramp(0.9996, 0.99975) * 40
    cells = graph.named("ShaderNodeTexVoronoi", {"Vector": ray, "Scale": 70.0})
    stars = cells["Distance"].ramp(0.11, 0.02) * cells["Color"].parts()[0] ** 3 * given["Stars"] * 5
    clear = graph.mix(given["Horizon"], given["Zenith"], 1 - (1 - height) ** 4) + given["Disc"] * glow + stars

    density, light = _clouds(graph, ray, height)
    edge = 0.72 - given["Cover"] * 0.62
    cloud = graph.mix(given["Cloud Shade"], given["Cloud Light"], light) + given["Disc"] * sunward**20 * 0.5
    colour = graph.mix(clear, cloud, density.ramp(edge, edge + 0.14))
    near_strike = ray.apply("DOT_PRODUCT", given["Strike"]).apply("MAXIMUM", 0.0) ** 14
    flash = (near_strike * 1.5 + 0.2) * (light + 0.25) * given["Flash"]
    colour = graph.mix(given["Horizon"], colour + flash * (0.8, 0.85, 1.15), rise.ramp(0.0, 0.12))
    ground = 1 - rise.ramp(0.0, -0.25) * 0.55  # Less light comes from below, which gives shapes their form.
    return graph.finish("shader", graph.add("ShaderNodeBackground", {0: colour * ground}))


def _clouds(graph: Graph, ray: Wire, height: Wire) -> tuple[Wire, Wire]:
    """The density of a layer overhead, and how brightly lit it is."""
    given = graph.inputs
    layer = graph.add(
        "ShaderNodeVectorRotate", {"Vector": ray / (height + 0.22), "Angle": given["Wind Angle"]},
        rotation_type="Z_AXIS", invert=True,
    )  # fmt: skip
    at = layer * graph.vector(1 - given["Stretch"], given["Stretch"] + 1, 0.0) + given["Drift"]
    density = graph.noise(at, 1.1, 6.0, 0.56)
    beyond = graph.noise(at + layer * 0.07, 1.1, 2.0, 0.5)
    return density, ((beyond - density) * 1.6 + (0.62 - density) * 1.5 + 0.35).ramp(-0.1, 1.1)


def build_fog() -> Any:
    """A box that absorbs and glows. A World volume would be endless, and hide the sky and the sun."""
    group = Graph.group("Fog", "ShaderNodeTree", {"Colour": "vector", "Density": "float"})
    colour, density = group.inputs.values()
    volume = group.add(
        "ShaderNodeVolumePrincipled",
        {"Color": (0, 0, 0, 1), "Density": density, "Emission Strength": density, "Emission Color": colour},
    )  # fmt: skip
    material = new_material("Fog")
    graph = Graph.emptied(material)
    controls = graph.add("ShaderNodeGroup", node_tree=group.finish("shader", volume), name=CONTROLS)
    graph.node("ShaderNodeOutputMaterial", {"Volume": controls})
    fog = new_mesh_object("Fog")
    corners = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 0)]  # The origin is on the lid.
    fog.data.from_pydata(
        corners, [], [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    )
    fog.data.materials.append(material)
    return fog
