"""Turns the evaluated scene into a level. After an edit it reads only the objects that have changed."""

from collections.abc import Generator, Iterator
from typing import TypeVar, cast

import bpy
from bpy.types import Mesh, Object, Scene, ViewLayer

from ...audit.slices import finish
from ...collision import World
from ..accessors import properties_of
from ..runtime import runtime
from ..units import metres_per_unit
from .cache import LevelCache
from .collision_marks import own_marks
from .level import Level
from .libraries import note_missing_links
from .marker_reading import read_markers
from .names import godot_suffix, naming_of
from .reading import Reading
from .reveal import may_have_geometry, revealed
from .rules import Rules, is_animated, is_plain_mesh, rigid_shape
from .scale_check import looks_like_centimetres

T = TypeVar("T")
_AT_ONCE, _FACES_AT_ONCE = 125, 50_000  # Objects, and their faces, between two pauses.


def read_level(scene: Scene, view_layer: ViewLayer, scale: float | None = None) -> Level:
    """Leaves the scene as it was. `scale` is the length of a Blender unit in metres, in place of the scene's own."""
    view_layer.update()
    return finish(reading_steps(scene, view_layer, scale))


def reading_steps(scene: Scene, view_layer: ViewLayer, scale: float | None = None) -> Generator[None, None, Level]:
    """It pauses only while the scene is as the designer left it, and must not be resumed after an edit."""
    cache, scale = runtime[LevelCache], scale or metres_per_unit(scene)
    reading = yield from _read_bodies(scene, view_layer, scale)
    yield
    for bodies in _lots(solids := [each for each in reading.solids if len(each.mesh)]):
        for body in bodies:
            _ = body.mesh.bounds  # They are kept, and the world would measure them all at once.
        yield
    world = World(solids, cache.level.world if cache.level else None)
    yield
    is_moving = False
    for objects in _lots(list(reading.colliding_objects())):
        is_moving = is_moving or any(map(is_animated, objects))
        yield
    level = Level(
        scene.name, scale, world, reading.proxies(), reading.skipped(),
        scale == 1 and not properties_of(scene).use_scale_override and looks_like_centimetres(world),
        is_moving, reading.meshes_read,
    )  # fmt: skip
    yield
    read_markers(level, scene, reading)
    note_missing_links(level, scene)
    cache.level, cache.is_stale = level, False
    return level


def last_level(scene: Scene) -> Level | None:
    """The level as it was last read, for panels and overlays, which must not read it themselves."""
    level = runtime[LevelCache].level
    return level if level and level.scene_name == scene.name else None


def current_level(scene: Scene, view_layer: ViewLayer) -> Level:
    """Skips the reading if Blender has reported no change."""
    return (not runtime[LevelCache].is_stale and last_level(scene)) or read_level(scene, view_layer)


def _read_bodies(scene: Scene, view_layer: ViewLayer, scale: float) -> Generator[None, None, Reading]:
    """Updates the last reading, if objects have only moved or changed shape since. Else it makes a new one."""
    for objects in _lots(list(scene.objects)):
        for each in objects:
            naming_of(each.name)  # It is kept, and the rules would parse all the names at once.
        yield
    cache, rules = runtime[LevelCache], Rules(scene, view_layer)
    yield
    structure = yield from _structure(scene, view_layer, rules, scale)
    reading, cache.reading = cache.reading, None  # A reading that fails half way is not to be built on.
    if reading and structure == cache.structure:
        owners = _owners_to_read(reading, cache.changed)
        reading.forget(owners)
        with cache.reading_quietly(), revealed(scene, view_layer, reading.rules, owners) as hidden:
            if all(is_plain_mesh(each) or not may_have_geometry(each) for each in owners):
                reading.add_objects(view_layer.depsgraph, list(filter(is_plain_mesh, owners)))
            else:
                reading.add_all(view_layer.depsgraph, hidden, owners)
            cache.parts.update(reading.parts)
    else:
        reading = Reading(rules, scale, cache.parts)
        for bodies in _lots(cache.level.world.bodies if cache.level else []):
            reading.reusable.update((body.signature, body) for body in bodies)
            yield
        reading.forget(rules.scene_objects)  # Fixes the order of the bodies, whatever is hidden or read again.
        shown = yield from _add_shown_meshes(reading, view_layer)
        rest = [each for each in rules.scene_objects if each not in shown]
        with cache.reading_quietly(), revealed(scene, view_layer, rules, rest) as hidden:
            reading.add_all(view_layer.depsgraph, hidden, without=shown)
            reading.reusable.clear()
            cache.parts.clear()
            cache.parts.update(reading.parts)
    cache.reading, cache.structure, cache.changed = reading, structure, set()
    return reading


def _add_shown_meshes(reading: Reading, view_layer: ViewLayer) -> Generator[None, None, set[Object]]:
    """Most of a level. These need no revealing and no list of instances, neither of which outlasts a pause."""
    added: set[Object] = set()
    for objects in _lots(reading.rules.scene_objects):
        lot, faces = [], 0
        for each in objects:
            if is_plain_mesh(each) and each.visible_get(view_layer=view_layer) and reading.rules.may_collide(each):
                lot.append(each)
                faces += len(cast(Mesh, each.data).polygons)
            if lot and (faces > _FACES_AT_ONCE or each is objects[-1]):
                reading.add_objects(view_layer.depsgraph, lot)
                added.update(lot)
                lot, faces = [], 0
                yield
    return added


def _lots(objects: list[T]) -> Iterator[list[T]]:
    return (objects[start : start + _AT_ONCE] for start in range(0, len(objects), _AT_ONCE))


def _structure(scene: Scene, view_layer: ViewLayer, rules: Rules, scale: float) -> Generator[None, None, list[object]]:
    """All that a reading depends on, except the shapes and places of objects, whose changes Blender reports."""

    def instancing(each: Object) -> tuple[object, ...]:
        shown = each.visible_get(view_layer=view_layer), each.show_instancer_for_viewport
        return each.instance_type, each.instance_collection, shown

    objects: list[object] = []
    for lot in _lots(list(bpy.data.objects)):
        objects += [
            (each.session_uid, each, each.name, each.type, each.parent, own_marks(each), each.hide_viewport,
             godot_suffix(each), rigid_shape(each), is_plain_mesh(each) or instancing(each))
            for each in lot
        ]  # fmt: skip
        yield
    return [
        (scene.session_uid, view_layer.name, scale, scene.background_set, rules.inputs()),
        objects,
        [(each.session_uid, own_marks(each)) for each in bpy.data.materials],
        [
            (each, each.hide_viewport, each.instance_offset[:], each.objects[:], each.children[:])
            for each in bpy.data.collections
        ],
    ]  # fmt: skip


def _owners_to_read(reading: Reading, changed: set[int]) -> set[Object]:
    """`changed` holds session_uids. Blender does not report on what it does not evaluate, so that is always read."""
    rules = reading.rules
    suspects = rules.unevaluated.union(each for each in bpy.data.objects if each.session_uid in changed)
    owners = {copies.owner for copies in reading.copies() if copies.source in suspects}
    owners.update(each for each in suspects if each in reading.by_owner)
    return {
        each
        for each in owners
        if not (rules.is_backdrop(each) or (is_plain_mesh(each) and rules.collider(each, each).skipped))
    }
