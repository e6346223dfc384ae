"""Adds a scene's markers to its level, with a warning for each mark or marker that does nothing."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import product

import bpy
import numpy as np
from bpy.types import ID, Collection, Object, Scene

from ...collision import Body, Mesh
from ..markers import MARKERS
from ..markers.keys import key_names
from ..markers.marker import BOX_FACES, Found
from ..markers.placed import SIZE, Placed
from ..marks import describe, stored_names
from .collision_marks import marks_of
from .level import Level
from .reading import Reading
from .rules import Rules, instanced_by

_CUBE = Mesh(
    np.array(list(product((-1.0, 1.0), repeat=3))),
    np.array([triangle for a, b, c, d in BOX_FACES for triangle in ((a, b, c), (a, c, d))]),
)


def read_markers(level: Level, scene: Scene, reading: Reading) -> None:
    placed = sorted(_marked_objects(scene, level.scale, reading.rules), key=lambda each: each.name)
    materials = (each for each in bpy.data.materials if each.users)
    collections = (*scene.collection.children_recursive, *reading.rules.instanced_collections)
    for holder in dict.fromkeys((*(each.source for each in placed), *sorted(collections, key=str), *materials)):
        level.warnings.extend(mark_warnings(holder))
    boxes = _box_bodies(placed, reading.rules)

    def own_bodies(each: Placed) -> list[Body]:
        return [boxes[each]] if each in boxes else reading.own_bodies(each.source, each.owner)

    for marker in MARKERS:
        checked = [(each, marker.warning(each)) for each in placed if marker.is_on(each.source)]
        level.warnings.extend(warning for _, warning in checked if warning)
        sound = [each for each, warning in checked if not warning]
        if marker.mode:  # The mode may be a collection's, so an object with only a target is one of them too.
            sound = [
                each for each in placed if reading.rules.collider(each.source, each.owner).volume == marker.mode[0]
            ]
        bodies = reading.volume_bodies(marker.mode[0]) if marker.mode else []
        bodies += [boxes[each] for each in sound if marker.mode and each in boxes]
        if bodies if marker.mode else sound:
            marker.read(level, Found(sound, bodies, own_bodies))
    there = key_names(level)
    for goal in level.goals:
        if missing := sorted(set(goal.needs) - there):
            level.warnings.append(f'The goal "{goal.name}" needs the key "{missing[0]}", which no object is')


def _box_bodies(placed: list[Placed], rules: Rules) -> dict[Placed, Body]:
    """The cube empties that are volumes."""
    found = {}
    for each in placed:
        source, collider = each.source, rules.collider(each.source, each.owner)
        is_cube = source.type == "EMPTY" and (source.empty_display_type == "CUBE" or SIZE.get(source))
        if is_cube and collider.volume and not (collider.skipped or instanced_by(source) or each.is_broken):
            found[each] = Body(source.name, _CUBE, each.box, collider.layers, each.owner.name)
    return found


def mark_warnings(holder: ID) -> Iterator[str]:
    marks = {mark.name: mark for mark in marks_of(holder)}
    for name in dict.fromkeys(stored_names(holder)):
        if name in marks:
            yield from filter(None, [marks[name].warning(holder)])
        elif meant := get_close_matches(name.lower(), marks, 1, 0.9):
            yield f"{describe(holder)} has {name}, which is ignored. The mark is spelled {meant[0]}"


def _marked_objects(scene: Scene, scale: float, rules: Rules) -> list[Placed]:
    @cache
    def worth_visiting(collection: Collection | None) -> list[Object]:
        objects = collection.all_objects if collection else ()
        return [each for each in objects if stored_names(each) or worth_visiting(instanced_by(each))]

    def inside(instancer: Placed) -> Iterator[Placed]:
        for each in worth_visiting(instanced_by(instancer.source)):
            yield (placed := Placed(each, scene, scale, instancer))
            yield from inside(placed)

    instancers = (each for each in rules.scene_objects if worth_visiting(instanced_by(each)) and rules.is_enabled(each))
    instanced = [placed for each in instancers for placed in inside(Placed(each, scene, scale))]
    # A kit is often kept in the scene, in an excluded collection. Only its instances are in the level.
    in_kits = {each.source for each in instanced} - rules.enabled
    direct = (each for each in rules.scene_objects if stored_names(each) and each not in in_kits)
    return [Placed(each, scene, scale) for each in direct] + instanced
