"""Adds a scene's markers to its level, with a warning for each mark or marker that does nothing."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from itertools import product

import bpy
import numpy as np
from bpy.types import ID, Collection, Object, Scene

from ...collision import Body, Mesh
from ..markers import MARKERS
from ..markers.keys import key_names
from ..markers.marker import BOX_FACES, Found, Marker, has_faces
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
        if each in boxes:
            return [boxes[each]]
        bodies = reading.own_bodies(each.source, each.owner)
        if each.instancer and each.instancer.instancer:  # Its owner may place it several times.
            return [body for body in bodies if body.name != each.source.name or _is_placed_as(body, each)]
        return bodies

    by_mode: dict[str, list[Placed]] = {}  # The mode may be a collection's, on an object that has only a target.
    for each in placed:
        if not (collider := reading.rules.collider(each.source, each.owner)).skipped:
            by_mode.setdefault(collider.volume, []).append(each)
    modes = reading.volume_modes()
    for marker in MARKERS:
        if marker.mode:
            own = [each for each in by_mode.get(marker.mode[0], ()) if marker.is_on(each.source) or own_bodies(each)]
        else:
            own = [each for each in placed if marker.is_on(each.source)]
        checked = [(each, warning_of(marker, each)) for each in own]
        level.warnings.extend(warning for _, warning in checked if warning)
        sound, bodies = [each for each, warning in checked if not warning], []
        if marker.mode:
            idle = {body for each, warning in checked if warning for body in own_bodies(each)}
            if marker.mode[0] in modes:
                bodies = [body for body in reading.volume_bodies(marker.mode[0]) if body not in idle]
            bodies += [boxes[each] for each in sound if each in boxes]
        if bodies if marker.mode else sound:
            marker.read(level, Found(sound, bodies, own_bodies))
    there = key_names(level)
    for goal in level.goals:
        if missing := sorted(set(goal.needs) - there):
            level.warnings.append(f'The goal "{goal.name}" needs the key "{missing[0]}", which no object is')


def warning_of(marker: Marker, placed: Placed) -> str:
    """Why it does nothing, as far as can be told without the rest of the level."""
    if marker.mode:
        what, source = f'The {marker.mode[1].lower()} "{placed.name}"', placed.source
        if placed.is_collapsed:
            return f"{what} is scaled to nothing or has a broken transform, so it does nothing"
        if not (has_faces(source) or _is_cube(source) or source.children):
            return f"{what} is no mesh and no cube empty, so it does nothing"
    return marker.warning(placed)


def _is_placed_as(body: Body, placed: Placed) -> bool:
    return np.allclose(body.matrix[:3], np.array(placed.matrix)[:3] * placed.scale, rtol=1e-4, atol=1e-3)


def _is_cube(each: Object) -> bool:
    return each.type == "EMPTY" and bool(each.empty_display_type == "CUBE" or SIZE.get(each))


def _box_bodies(placed: list[Placed], rules: Rules) -> dict[Placed, Body]:
    """The cube empties that are volumes."""
    found = {}
    for each in placed:
        source, collider = each.source, rules.collider(each.source, each.owner)
        if _is_cube(source) and collider.volume and not (collider.skipped or instanced_by(source) or each.is_collapsed):
            found[each] = Body(source.name, _CUBE, each.box, collider.layers, each.owner.name)
    return found


def mark_warnings(holder: ID) -> Iterator[str]:
    marks = {mark.name: mark for mark in marks_of(holder)}
    for name in dict.fromkeys(stored_names(holder)):
        if name in marks:
            yield from filter(None, [marks[name].warning(holder)])
        elif meant := get_close_matches(name.lower(), marks, 1, 0.9):
            yield f"{describe(holder)} has {name}, which is ignored. The mark is spelled {meant[0]}"


def instanced_marks(instancers: Iterable[Object], scene: Scene, scale: float) -> list[Placed]:
    """The objects that have marks, in the collections that these objects instance."""

    @cache
    def worth_visiting(collection: Collection | None) -> list[Object]:
        objects = collection.all_objects if collection else ()
        return [each for each in objects if stored_names(each) or worth_visiting(instanced_by(each))]

    def inside(instancer: Placed) -> Iterator[Placed]:
        for each in worth_visiting(instanced_by(instancer.source)):
            yield (placed := Placed(each, scene, scale, instancer))
            yield from inside(placed)

    useful = (each for each in instancers if worth_visiting(instanced_by(each)))
    return [placed for each in useful for placed in inside(Placed(each, scene, scale))]


def _marked_objects(scene: Scene, scale: float, rules: Rules) -> list[Placed]:
    instancers = (each for each in rules.scene_objects if instanced_by(each) and rules.is_enabled(each))
    instanced = instanced_marks(instancers, scene, scale)
    # A kit is often kept in the scene, in an excluded collection. Only its instances are in the level.
    in_kits = {each.source for each in instanced} - rules.enabled
    direct = (each for each in rules.scene_objects if stored_names(each) and each not in in_kits)
    return [Placed(each, scene, scale) for each in direct] + instanced
