"""Turns the evaluated scene into a collision world, and says what it left out."""

from dataclasses import dataclass

from bpy.types import Scene, ViewLayer

from ...collision import Body, World
from ...motion.volumes.volume import Volume
from ..units import metres_per_unit
from .cache import CACHE
from .changes import outline, owners_to_read
from .passages import read_volumes
from .reading import Reading
from .reveal import is_plain_mesh, may_have_geometry, revealed
from .rules import Rules, is_animated
from .scale_check import looks_like_centimetres

__all__ = ["Level", "Reading", "last_level", "read_level"]


@dataclass(frozen=True)
class Level:
    scene_name: str
    scale: float  # Metres per Blender unit.
    world: World
    triggers: list[Body]
    proxies: frozenset[str]  # The names of bodies that are not the shape that the viewport shows.
    skipped: dict[str, list[str]]  # Object names by reason.
    looks_like_centimetres: bool
    is_animated: bool
    meshes_read: int  # How many were not in the cache.
    volumes: list[Volume]

    @property
    def triangle_count(self) -> int:
        return sum(len(body.mesh) for body in self.world.bodies)


def read_level(scene: Scene, view_layer: ViewLayer, scale: float | None = None) -> Level:
    """Reads again only the objects that have changed, and leaves the scene as it was.

    `scale` is the length of a Blender unit in metres, where it is not to be the scene's own.
    """
    view_layer.update()
    CACHE.is_reading = True
    try:
        reading = _read(scene, view_layer, scale or metres_per_unit(scene))
    finally:
        CACHE.is_reading = False
    world = World(reading.solids, CACHE.level.world if CACHE.level else None)
    suspect = reading.scale == 1 and not scene.footfall.use_scale_override and looks_like_centimetres(world)
    triggers, kill_volumes, proxies = [], [], set()
    for copies in reading.copies():
        verdict = copies.verdict
        if verdict.kills or verdict.trigger:
            (kill_volumes if verdict.kills else triggers).extend(copies.bodies)
        if (verdict.proxy or verdict.convex) and copies.bodies:
            proxies.add(copies.source.name)
    CACHE.level = Level(
        scene.name, reading.scale, world, triggers, frozenset(proxies), reading.skipped(), suspect,
        any(map(is_animated, reading.colliders())), reading.meshes_read,
        read_volumes(scene, reading.scale, kill_volumes),
    )  # fmt: skip
    CACHE.is_stale = False
    return CACHE.level


def last_level(scene: Scene) -> Level | None:
    """The level as it was last read, for panels and overlays, which must not read it themselves."""
    return CACHE.level if CACHE.level and CACHE.level.scene_name == scene.name else None


def _read(scene: Scene, view_layer: ViewLayer, scale: float) -> Reading:
    """The last reading brought up to date, if objects have only moved or changed shape since. Else a new one."""
    rules = Rules(scene, view_layer)
    now = outline(scene, view_layer, rules, scale)
    last, CACHE.reading = CACHE.reading, None  # A reading that fails half way is not to be built on.
    if last and now == CACHE.outline:
        reading, owners = last, owners_to_read(last, CACHE.changed)
        reading.forget(owners)
        with revealed(scene, view_layer, reading.rules, owners) as hidden:
            if all(is_plain_mesh(each) or not may_have_geometry(each) for each in owners):
                reading.add_objects(view_layer.depsgraph, list(filter(is_plain_mesh, owners)))
            else:
                reading.add_all(view_layer.depsgraph, hidden, owners)
            CACHE.parts.update(reading.parts)
    else:
        reading = Reading(rules, scale)
        reading.forget(rules.scene_objects)  # Fixes the order of the bodies, whatever is hidden or read again.
        with revealed(scene, view_layer, rules) as hidden:
            reading.add_all(view_layer.depsgraph, hidden)
            CACHE.parts = reading.parts
    CACHE.reading, CACHE.outline, CACHE.changed = reading, now, set()
    return reading
