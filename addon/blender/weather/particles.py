"""Each kind of particle: where it is, its shape, and how it is shaded. An object's colour tints its particles."""

from collections.abc import Callable
from math import tau
from typing import Any

from bpy.types import Scene

from .emitter import UP, Emitter
from .nodes import Graph, Wire
from .rig import new_material
from .shelter import clearance, topmost

SPLASH_BEATS = 32  # Before the pattern of splashes repeats.
SHEET_RUN = 4000.0  # Metres that the sheets' texture scrolls before it starts again.
_STREAK_ANGLE = 0.0007  # Half a streak's width as the viewer sees it, so that far rain does not vanish.


def unlit_material(name: str, shape: Callable[[Graph, Wire, Wire], Wire], alpha: str = "opacity") -> Any:
    """Unlit and see-through, which costs little and is free of noise. `shape` gives the opacity over a quad.

    `alpha` says what the object's alpha means: "opacity", the head lamp's "beam", or a "clock" that `shape` reads.
    """
    material = new_material(name)
    material.surface_render_method = "BLENDED"
    if hasattr(material, "cycles"):
        material.cycles.emission_sampling = "NONE"
    graph = Graph.emptied(material)
    x, y, own_opacity = graph.attribute("corner").parts()
    tint = graph.named("ShaderNodeObjectInfo")
    colour, opacity = tint["Color"], shape(graph, x, y)
    if alpha == "beam":
        ahead = graph.named("ShaderNodeCameraData")["View Vector"].parts()[2].apply("ABSOLUTE")
        colour = colour + ahead.ramp(0.86, 0.99) * tint["Alpha"] * (0.9, 0.85, 0.7)
    elif alpha == "opacity":
        opacity = opacity * own_opacity * tint["Alpha"]
    shader = graph.mix_shaders(
        opacity, graph.add("ShaderNodeBsdfTransparent"), graph.add("ShaderNodeEmission", {0: colour})
    )
    graph.node("ShaderNodeOutputMaterial", {0: shader})
    return material


def _soft(x: Wire, y: Wire) -> Wire:
    return (1 - x * x) * (1 - y * y)


def _rain(rig: Scene) -> Any:
    emitter = Emitter("Rain", rig)
    graph, tier = emitter.graph, emitter.index.apply("MODULO", 4)
    size = (tier + 1 + tier.apply("GREATER_THAN", 2.5) * 2) * 8  # Nested boxes put more drops close by.
    box, pace = size * (1.0, 1.0, 0.625), (emitter.index.apply("MODULO", 3) + 7) / 8
    centre = emitter.viewer + (emitter.forward * 0.4 + (0.0, 0.0, 0.15)) * box
    points = emitter.points(emitter.wrapped(emitter.random(1) * box + emitter.travel * pace, box, centre))
    distance = emitter.position.apply("DISTANCE", emitter.viewer)
    along = emitter.exposure
    points = emitter.uncovered(points, along, along * -1)
    across = emitter.across(emitter.velocity) * graph.math("MULTIPLY_ADD", distance, _STREAK_ANGLE, 0.001)

    def streak(graph: Graph, x: Wire, y: Wire) -> Wire:
        metres = graph.named("ShaderNodeCameraData")["View Distance"] * rig["scale"]
        return _soft(x, y) * metres.ramp(0.4, 1.5) * (0.75 - metres.ramp(2, 30) * 0.45)

    return emitter.finish(emitter.quads(points, across, along), unlit_material("Rain", streak, alpha="beam"))


def _splashes(rig: Scene) -> Any:
    """Fixed spots, which the shader lights up in turn. Viewer is over their middle, and above the whole level."""
    emitter = Emitter("Splashes", rig)
    graph, flat = emitter.graph, (1.0, 1.0, 0.0)
    spot = emitter.wrapped(emitter.random(2) * 16, 16.0, emitter.viewer) * flat
    height, is_even = topmost(graph, rig, spot + emitter.viewer * UP)
    points = emitter.without(emitter.points(spot + graph.vector(0.0, 0.0, height + 0.04), numbered=True), 1 - is_even)
    across = emitter.forward.apply("CROSS_PRODUCT", UP) * 0.06
    material = unlit_material("Splashes", _splash_shape, alpha="clock")
    return emitter.finish(emitter.quads(points, across, (0.0, 0.0, 0.036), emitter.random(3).parts()[0]), material)


def _splash_shape(graph: Graph, x: Wire, y: Wire) -> Wire:
    """The object's alpha is the clock, and each quad's opacity is its own chance number."""
    chance = graph.attribute("corner").parts()[2]
    beat = graph.named("ShaderNodeObjectInfo")["Alpha"] * SPLASH_BEATS + chance
    age, turn = beat.apply("FRACT"), beat.apply("FLOOR").apply("MODULO", SPLASH_BEATS)
    is_hit = (chance * 37 + turn * turn * 0.618).apply("FRACT").apply("LESS_THAN", 0.35)
    rise, spread = (y + 0.65) * 0.6, age.apply("SQRT") * 0.7 + 0.2  # Rise is in the same unit as x.
    seen = (graph.vector(x, rise * 4.2, 0.0).apply("LENGTH") - spread).apply("ABSOLUTE").ramp(0.3, 0.0) * 0.55
    for seed in (11.3, 23.7, 41.9):  # Droplets, each thrown its own way, over a ring that spreads on the ground.
        side, lift = ((chance * seed * each + turn * 0.37).apply("FRACT") for each in (7, 19))
        at = graph.vector((side * 1.7 - 0.85) * age, (lift * 2.4 + 1.2) * age * (1 - age), 0.0)
        seen = seen.apply("MAXIMUM", graph.vector(x, rise, 0.0).apply("DISTANCE", at).ramp(0.1, 0.02))
    return seen * age.ramp(1.0, 0.3) * is_hit * 0.7


def _tumbling(name: str, rig: Scene, box: tuple[float, ...], size: float, flutter: float, material: Any) -> Any:
    """Velocity's z is the phase of the tumble, in turns."""
    emitter = Emitter(name, rig)
    pace = (emitter.index.apply("MODULO", 5) + 4) / 8
    turn = (emitter.random(4) + emitter.velocity.parts()[2] * pace * (1.0, 2.0, 3.0)) * tau
    place = emitter.random(3) * box + emitter.travel * pace + (turn * 0.5).apply("SINE") * flutter
    centre = emitter.viewer + (emitter.forward * 0.38 + (0.0, 0.0, 0.2)) * box
    points = emitter.points(emitter.wrapped(place, box, centre), numbered=True)
    near = emitter.position.apply("DISTANCE", emitter.viewer).ramp(0.5, size * 45)
    along = turn.apply("SINE").apply("NORMALIZE") * (near * size * (emitter.random(5).parts()[0] + 0.5))
    across = along.apply("CROSS_PRODUCT", turn.apply("COSINE").apply("NORMALIZE")) * 0.6
    return emitter.finish(emitter.quads(emitter.uncovered(points, along, along * -1), across, along, pace), material)


def _ash(rig: Scene) -> Any:
    material = unlit_material("Ash", lambda _, x, y: _soft(x, y).ramp(0, 0.5))
    return _tumbling("Ash", rig, (8.0, 8.0, 5.0), 0.022, 0.25, material)


def _debris(rig: Scene) -> Any:
    material = new_material("Debris")
    graph = Graph.emptied(material)
    x, y, kind = graph.attribute("corner").parts()
    tint = graph.named("ShaderNodeObjectInfo")["Color"]
    colour = {0: graph.mix((0.1, 0.16, 0.02), (0.65, 0.2, 0.02), kind.ramp(0.5, 1.0)) * tint}
    leaf = graph.mix_shaders(0.35, *(graph.add(f"ShaderNodeBsdf{each}", colour) for each in ("Diffuse", "Translucent")))
    inside = (x.apply("ABSOLUTE") + y * y).apply("LESS_THAN", 1.0)
    graph.node("ShaderNodeOutputMaterial", {0: graph.mix_shaders(inside, graph.add("ShaderNodeBsdfTransparent"), leaf)})
    return _tumbling("Debris", rig, (20.0, 20.0, 6.0), 0.075, 0.4, material)


def _veil_material(name: str, rig: Scene, texture: Callable[[Graph, Wire], Wire], alpha: str = "opacity") -> Any:
    """For quads too large to drop whole: they fade, pixel by pixel, under roofs and towards the ground."""

    def shape(graph: Graph, x: Wire, y: Wire) -> Wire:
        above = clearance(graph, rig)[0]
        grain = graph.attribute("grain")
        return texture(graph, grain) * _soft(x, y) ** 2 * above.ramp(0.0, 0.7)

    return unlit_material(name, shape, alpha)


def _billboards(name: str, rig: Scene, box: float, half: tuple[float, float], lift: float, material: Any) -> Any:
    """Upright quads that drift with the air at the viewer's level. Travel's z scrolls their texture."""
    emitter = Emitter(name, rig)
    graph, flat = emitter.graph, (1.0, 1.0, 0.0)
    centre = emitter.viewer + emitter.forward * (box * 0.3)
    place = emitter.wrapped(emitter.random(6) * box + emitter.travel, box, centre) * flat
    points = emitter.points(place + emitter.viewer * UP + (0.0, 0.0, lift))
    from_centre = ((emitter.position - centre) * flat).apply("LENGTH")
    from_viewer = ((emitter.position - emitter.viewer) * flat).apply("LENGTH")
    opacity = from_centre.ramp(box * 0.5, box * 0.36) * from_viewer.ramp(1.5, 7.0) * emitter.strength
    grain = emitter.random(7) * 40 + graph.vector(0.0, emitter.travel.parts()[2], 0.0)
    return emitter.finish(
        emitter.quads(points, emitter.across(UP) * half[0], (0.0, 0.0, half[1]), opacity, grain), material
    )


def _sheet_texture(graph: Graph, grain: Wire) -> Wire:
    """The object's alpha scrolls the texture, so that the quads can stand still."""
    grain = grain - graph.named("ShaderNodeObjectInfo")["Alpha"] * (0.0, SHEET_RUN, 0.0)
    opacity = graph.attribute("corner").parts()[2]
    streaks = graph.noise(grain * (22.0, 0.7, 0.0), 1.0, 1.0).ramp(0.45, 0.8)
    return graph.noise(grain * (0.45, 0.08, 0.0), 1.0).ramp(0.38, 0.75) * (streaks * 0.65 + 0.35) * opacity


def _sheets(rig: Scene) -> Any:
    return _billboards(
        "Sheets", rig, 48.0, (8.0, 10.0), 2.0, _veil_material("Sheets", rig, _sheet_texture, alpha="clock")
    )


def _mist(rig: Scene) -> Any:
    material = _veil_material(
        "Mist", rig, lambda graph, grain: graph.noise(grain * (0.6, 0.25, 0), 1.0, 3.0).ramp(0.35, 0.75)
    )
    return _billboards("Mist", rig, 40.0, (6.0, 2.2), -1.0, material)


def _dust(rig: Scene) -> Any:
    material = _veil_material(
        "Dust", rig, lambda graph, grain: graph.noise(grain * (3.5, 0.16, 0), 1.0, 3.0).ramp(0.52, 0.8)
    )
    return _billboards("Dust", rig, 40.0, (7.0, 3.0), -0.5, material)


def _haze(rig: Scene) -> Any:
    def shimmer(graph: Graph, grain: Wire) -> Wire:
        """Fine, broken slivers of sky, which only distant air shows."""
        metres = graph.named("ShaderNodeCameraData")["View Distance"] * rig["scale"]
        slivers = graph.noise(grain * (0.7, 9.0, 0.0), 1.0, 2.0).ramp(0.4, 0.75)
        return (slivers * 0.75 + 0.25) * metres.ramp(7.0, 18.0)

    return _billboards("Haze", rig, 48.0, (9.0, 2.4), -1.2, _veil_material("Haze", rig, shimmer))


def _curtain(rig: Scene) -> Any:
    """A wall of cloud and rain across Forward, the front's direction. Travel's x is how far past the viewer it is."""
    emitter = Emitter("Curtain", rig)
    passed, _, fallen = emitter.travel.parts()
    side = emitter.forward.apply("CROSS_PRODUCT", UP) * ((emitter.index - emitter.count / 2) * 12)
    depth = emitter.forward * (passed + emitter.random(8).parts()[0] * 14 - 7)
    points = emitter.points(emitter.viewer + side + depth + (0.0, 0.0, 8.0))
    opacity = ((emitter.position - emitter.viewer) * (1.0, 1.0, 0.0)).apply("LENGTH").ramp(2.0, 14.0)
    grain = emitter.random(9) * 40 + emitter.graph.vector(0.0, fallen, 0.0)
    material = _veil_material(
        "Curtain", rig, lambda graph, at: graph.noise(at * (0.5, 0.02, 0), 1.0, 4.0, 0.7).ramp(0.15, 0.7)
    )
    return emitter.finish(emitter.quads(points, emitter.across(UP) * 20, (0.0, 0.0, 50.0), opacity, grain), material)


BUILDERS: dict[str, Callable[[Any], Any]] = {
    "Rain": _rain, "Splashes": _splashes, "Sheets": _sheets, "Mist": _mist, "Ash": _ash, "Debris": _debris,
    "Dust": _dust, "Haze": _haze, "Curtain": _curtain,
}  # fmt: skip
