"""Turns the evaluated scene into a collision world, and says what it left out."""

from bpy.types import Scene, ViewLayer

from ...collision import World
from ..runtime import runtime
from ..units import metres_per_unit
from .cache import LevelCache
from .changes import outline, owners_to_read
from .level import Level
from .passages import read_volumes
from .reading import Reading
from .reveal import is_plain_mesh, may_have_geometry, revealed
from .rules import Rules, is_animated
from .scale_check import looks_like_centimetres

__all__ = ["Level", "Reading", "last_level", "read_level"]


def read_level(scene: Scene, view_layer: ViewLayer, scale: float | None = None) -> Level:
    """Reads again only the objects that have changed, and leaves the scene as it was.

    `scale` is the length of a Blender unit in metres, where it is not to be the scene's own.
    """
    view_layer.update()
    cache = runtime[LevelCache]
    cache.is_reading = True
    try:
        reading = _read(scene, view_layer, scale or metres_per_unit(scene))
    finally:
        cache.is_reading = False
    world = World(reading.solids, cache.level.world if cache.level else None)
    suspect = reading.scale == 1 and not scene.footfall.use_scale_override and looks_like_centimetres(world)
    triggers, kill_volumes, proxies = [], [], set()
    for copies in reading.copies():
        verdict = copies.verdict
        if verdict.kills or verdict.trigger:
            (kill_volumes if verdict.kills else triggers).extend(copies.bodies)
        if (verdict.proxy or verdict.convex) and copies.bodies:
            proxies.add(copies.source.name)
    cache.level = Level(
        scene.name, reading.scale, world, triggers, frozenset(proxies), reading.skipped(), suspect,
        any(map(is_animated, reading.colliders())), reading.meshes_read,
        read_volumes(scene, reading.scale, kill_volumes),
    )  # fmt: skip
    cache.is_stale = False
    return cache.level


def last_level(scene: Scene) -> Level | None:
    """The level as it was last read, for panels and overlays, which must not read it themselves."""
    level = runtime[LevelCache].level
    return level if level and level.scene_name == scene.name else None


def _read(scene: Scene, view_layer: ViewLayer, scale: float) -> Reading:
    """The last reading brought up to date, if objects have only moved or changed shape since. Else a new one."""
    cache, rules = runtime[LevelCache], Rules(scene, view_layer)
    now = outline(scene, view_layer, rules, scale)
    last, cache.reading = cache.reading, None  # A reading that fails half way is not to be built on.
    if last and now == cache.outline:
        reading, owners = last, owners_to_read(last, cache.changed)
        reading.forget(owners)
        with revealed(scene, view_layer, reading.rules, owners) as hidden:
            if all(is_plain_mesh(each) or not may_have_geometry(each) for each in owners):
                reading.add_objects(view_layer.depsgraph, list(filter(is_plain_mesh, owners)))
            else:
                reading.add_all(view_layer.depsgraph, hidden, owners)
            cache.parts.update(reading.parts)
    else:
        reading = Reading(rules, scale, cache.parts)
        reading.forget(rules.scene_objects)  # Fixes the order of the bodies, whatever is hidden or read again.
        with revealed(scene, view_layer, rules) as hidden:
            reading.add_all(view_layer.depsgraph, hidden)
            cache.parts.clear()
            cache.parts.update(reading.parts)
    cache.reading, cache.outline, cache.changed = reading, now, set()
    return reading
