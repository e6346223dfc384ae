"""The visible geometry that keeps rain off. It is read once, and after that only where Blender reports a change."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from bpy.types import Depsgraph, Material, Object, Scene, ViewLayer

from ...arrays import Array
from ..level.collision_marks import COLLISION
from ..level.meshes import read_parts
from ..level.names import naming_of
from ..level.reveal import may_have_geometry, revealed
from ..level.rules import Rules, instanced_collections, is_plain_mesh
from .rig import is_ours

NO_MATERIAL = 0


@dataclass(eq=False)
class Shape:
    points: Array
    corners: Array
    slots: Array  # Each triangle's material slot.


@dataclass(eq=False)
class Piece:
    """All the copies of one mesh that one object puts into the scene."""

    shape: Shape
    materials: tuple[int, ...]  # The session_uid for each slot.
    is_hidden: bool
    matrices: Array


class Occluders:
    def __init__(self) -> None:
        self.pieces: dict[int, list[Piece]] = {}  # By the session_uid of the object that puts them into the scene.
        self.edited: dict[int, bool] = {}  # By session_uid: whether more than the transform has changed.
        self.edited_collections: set[int] = set()  # They may have gained or lost objects.

    def update(self, scene: Scene, view_layer: ViewLayer) -> None:
        edited, self.edited = self.edited, {}
        objects = [each for each in scene.objects if each.session_uid in edited] if edited else []
        singles = [
            each
            for each in objects
            if (is_plain_mesh(each) or not may_have_geometry(each)) and each.visible_get(view_layer=view_layer)
        ]
        for each in singles:
            uid, evaluated = each.session_uid, each.evaluated_get(view_layer.depsgraph)
            if uid in self.pieces:
                old = [] if edited.pop(uid) else self.pieces[uid]
                self.pieces[uid] = _placed(old[0] if old else _read(evaluated, False, {}), evaluated)
        if edited or self.edited_collections or not self.pieces:
            self._list(scene, view_layer, {uid: each for uid, each in self.pieces.items() if uid not in edited})

    def _list(self, scene: Scene, view_layer: ViewLayer, known: dict[int, list[Piece]]) -> None:
        """Finds every object, and reads those that are not `known`."""
        rules = Rules(scene, view_layer)
        # A roof that is hidden with the eye icon, to work under it, still renders and still shelters.
        hidden = {
            each for each in rules.enabled
            if not (each.visible_get(view_layer=view_layer) or each.hide_viewport or naming_of(each.name).is_proxy)
        }  # fmt: skip

        # Blender does not report the objects that instance an edited collection.
        collections, self.edited_collections = self.edited_collections, set()
        kits = {each.instance_collection: each for each in scene.objects if each.instance_collection}
        stale = {
            kit
            for kit, placed in kits.items()
            for inner in instanced_collections([placed])
            if any(each.session_uid in collections for each in (inner, *inner.children_recursive))
        }

        def reusable(owner: Object) -> list[Piece] | None:
            pieces = known.get(owner.session_uid)
            if is_ours(owner) or owner.hide_render:
                return []
            is_valid = pieces and pieces[0].is_hidden == (owner in hidden) and owner.instance_collection not in stale
            return pieces if is_valid else None

        depsgraph, shapes = view_layer.depsgraph, dict[int, Shape]()
        with revealed(scene, view_layer, rules, hidden) as unlisted:
            self.pieces = _read_instances(depsgraph, reusable, hidden, shapes)
            for each in sorted(unlisted, key=lambda each: each.name):
                pieces, evaluated = reusable(each), each.evaluated_get(depsgraph)
                if pieces is None:
                    pieces = _placed(_read(evaluated, True, shapes), evaluated)
                self.pieces[each.session_uid] = pieces


def _read_instances(
    depsgraph: Depsgraph,
    reusable: Callable[[Object], list[Piece] | None],
    hidden: set[Object],
    shapes: dict[int, Shape],
) -> dict[int, list[Piece]]:
    """The loop runs for each blade of grass, so it only sorts instances into groups. Matrices are copied in bulk."""
    found: dict[int, list[Piece]] = {}
    reused: set[int] = set()
    templates: dict[tuple[int, int], Piece | None] = {}
    groups: dict[tuple[int, Piece], list[int]] = defaultdict(list)
    for index, instance in enumerate(depsgraph.object_instances):
        owner = instance.parent if instance.is_instance else instance.object
        uid = owner.original.session_uid
        if uid not in found:
            pieces = reusable(owner.original)
            found[uid] = pieces or []
            if pieces is not None:
                reused.add(uid)
        if uid in reused or not instance.show_self or (evaluated := instance.object).type != "MESH":
            continue
        key = evaluated.original.session_uid, evaluated.data.as_pointer()
        if key not in templates:
            templates[key] = _read(evaluated, False, shapes)
        if template := templates[key]:
            groups[uid, template].append(index)
    if groups:
        matrices = np.empty((len(depsgraph.object_instances), 4, 4), np.float32)
        depsgraph.object_instances.foreach_get("matrix_world", matrices.ravel())
        hidden_uids = {each.session_uid for each in hidden}
        for (uid, template), indices in groups.items():
            placed = matrices[indices].transpose(0, 2, 1)  # Blender stores them by column.
            found[uid].append(Piece(template.shape, template.materials, uid in hidden_uids, placed))
    return found


def _placed(piece: Piece | None, evaluated: Object) -> list[Piece]:
    return [replace(piece, matrices=np.array([evaluated.matrix_world], np.float32))] if piece else []


def _read(evaluated: Object, is_hidden: bool, shapes: dict[int, Shape]) -> Piece | None:
    """None if it gives no shelter. `shapes` holds the meshes of this reading, by address."""
    if evaluated.type != "MESH" or not _gives_shelter(evaluated.original):
        return None
    materials = [slot.material and slot.material.original for slot in evaluated.material_slots]
    if materials and all(map(_is_only_a_volume, materials)):
        return None
    data: Any = evaluated.data
    if (key := data.as_pointer()) not in shapes:
        mesh = read_parts(evaluated)[0][1]
        slots = np.zeros(len(mesh), np.int32)
        if len(materials) > 1 and len(data.loop_triangles) == len(mesh):
            data.loop_triangles.foreach_get("material_index", slots)
        shapes[key] = Shape(mesh.points, mesh.corners, slots)
    uids = tuple(each.session_uid if each else NO_MATERIAL for each in materials or [None])
    return Piece(shapes[key], uids, is_hidden, np.empty((0, 4, 4))) if len(shapes[key].corners) else None


def _gives_shelter(source: Object) -> bool:
    """Rain is stopped by what stops sunlight, so a sky dome is let through by switching off its shadow."""
    casts_shadow = source.visible_shadow and not source.hide_render
    return casts_shadow and source.display_type != "WIRE" and COLLISION.get(source) != "TRIGGER"


def _is_only_a_volume(material: Material | None) -> bool:
    tree: Any = material and material.node_tree
    output = tree and tree.get_output_node("ALL")
    return bool(output and output.inputs["Volume"].is_linked and not output.inputs["Surface"].is_linked)
