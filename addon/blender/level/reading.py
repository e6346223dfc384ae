"""Makes bodies of evaluated objects, and keeps them by owner so that one owner can be read again alone."""

from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from bpy.types import Depsgraph, Object

from ...arrays import Array
from ...collision import Body
from ...collision.body import FARTHEST
from ...collision.primitives import PRIMITIVES
from ..transforms import world_matrix
from .meshes import Parts, content_of, material_marks, read_parts, shaped
from .rules import GEOMETRY_TYPES, Collider, Rules, instanced_collections

PartsByObject = dict[int, dict[Hashable, Parts]]  # By the session_uid of the object that they came from.
_BY_CONTENT = 0  # No object has this session_uid.


@dataclass(slots=True)
class Copies:
    """Every placement of one mesh by one owner."""

    source: Object
    owner: Object
    collider: Collider
    parts: Parts | None = None  # None for what is skipped, or is no mesh.
    bodies: list[Body] = field(default_factory=list)
    notes: tuple[str, ...] = ()


class Reading:
    def __init__(self, rules: Rules, scale: float, cached: PartsByObject) -> None:
        self._cached = cached
        self.rules = rules
        self.scale = scale
        self.by_owner: dict[Object, list[Copies]] = {}
        self.parts: PartsByObject = {}
        self.meshes_read = 0
        self._shared: dict[Hashable, Parts] = {}
        # By signature. What is known of a body, such as its box and its digest, is kept along with it.
        self.reusable: dict[Hashable, Body] = {}

    def forget(self, owners: Iterable[Object]) -> None:
        """Drops their bodies, to read them again. The owners keep their places in the order."""
        self.by_owner.update((owner, []) for owner in owners)
        self.parts, self._shared, self.meshes_read = {}, {}, 0

    def add_all(
        self,
        depsgraph: Depsgraph,
        hidden: list[Object],
        owners: set[Object] | None = None,
        without: Container[Object] = (),
    ) -> None:
        self._depsgraph, instances, count = depsgraph, depsgraph.object_instances, 0
        found: dict[Hashable, tuple[Copies, list[int]]] = {}
        for count, instance in enumerate(instances, 1):
            owner = (instance.parent or instance.object).original
            if owner not in without and (owners is None or owner in owners):
                evaluated = instance.object
                # Curves and text are listed twice: as themselves, and as the mesh that they evaluate to.
                mesh = evaluated.data.as_pointer() if evaluated.type == "MESH" and instance.show_self else None
                key = (evaluated.original, owner, mesh)
                if key not in found:
                    found[key] = self._add_copies(evaluated if mesh else None, evaluated.original, owner), []
                found[key][1].append(count - 1)
        matrices = np.empty((count, 4, 4), np.float32)
        instances.foreach_get("matrix_world", matrices.ravel())
        self._place(found.values(), matrices.transpose(0, 2, 1))
        self.add_objects(depsgraph, [each for each in hidden if not self.by_owner.get(each)])

    def add_objects(self, depsgraph: Depsgraph, plain_meshes: list[Object]) -> None:
        self._depsgraph, found, matrices = depsgraph, [], []
        for index, each in enumerate(plain_meshes):
            is_stored = each in self.rules.readable_as_stored
            evaluated = each if is_stored else each.evaluated_get(depsgraph)
            found.append((self._add_copies(evaluated, each, each), [index]))
            matrices.append(world_matrix(each) if is_stored else evaluated.matrix_world)
        self._place(found, np.array(matrices).reshape(-1, 4, 4))

    def copies(self) -> Iterator[Copies]:
        return (copies for some in self.by_owner.values() for copies in some)

    @property
    def solids(self) -> list[Body]:
        solids: list[Body] = []
        for owner, some in self.by_owner.items():
            # Geometry Nodes and particles can scatter a mesh together with its proxy.
            replaced = len(some) > 1 and {
                self.rules.render_mesh_of(each.source) for each in some if each.parts and each.source != owner
            }
            for copies in some:
                if not (copies.collider.volume or (replaced and copies.source in replaced)):
                    solids += copies.bodies
        return solids

    def volume_bodies(self, mode: str) -> list[Body]:
        return [body for copies in self.copies() if copies.collider.volume == mode for body in copies.bodies]

    def volume_modes(self) -> set[str]:
        return {copies.collider.volume for copies in self.copies()}

    def own_bodies(self, source: Object, owner: Object) -> list[Body]:
        """An object's meshes, what it instances, and the proxies that stand in for it."""
        stand_ins = self.rules.proxies_of.get(source, [])
        if source == owner:
            found = [copies for each in (owner, *stand_ins) for copies in self.by_owner.get(each, ())]
        else:
            inner = (each.all_objects for each in instanced_collections([source]))
            sources = {source, *stand_ins}.union(*inner)
            found = [copies for copies in self.by_owner.get(owner, ()) if copies.source in sources]
        return [body for copies in found for body in copies.bodies]

    def proxies(self) -> frozenset[str]:
        solid = (copies for copies in self.copies() if copies.bodies)
        return frozenset(
            copies.source.name for copies in solid if copies.collider.proxy or copies.collider.shape != "MESH"
        )

    def colliding_objects(self) -> set[Object]:
        return {each for copies in self.copies() if copies.bodies for each in (copies.source, copies.owner)}

    def skipped(self) -> dict[str, list[str]]:
        """Object names by reason."""
        rules, accounted_for = self.rules, self.colliding_objects()
        notes: dict[str, set[str]] = {}
        for copies in self.copies():
            for reason in copies.notes:
                is_the_owner = copies.collider.skipped and not rules.may_collide(copies.owner)
                named = copies.owner if is_the_owner else copies.source
                notes.setdefault(reason, set()).add(named.name)
                accounted_for.update((named, copies.owner))
        for each in rules.scene_objects:
            reason = rules.collider(each, each).skipped
            if reason and rules.may_collide(each) and each in accounted_for:
                continue
            if (reason or each not in accounted_for) and (each.type in GEOMETRY_TYPES or each.instance_collection):
                notes.setdefault(reason or "Has no faces", set()).add(each.name)
        return {reason: sorted(names) for reason, names in sorted(notes.items())}

    def _add_copies(self, evaluated: Object | None, source: Object, owner: Object) -> Copies:
        collider = self.rules.collider(source, owner)
        copies = Copies(source, owner, collider)
        self.by_owner.setdefault(owner, []).append(copies)
        if evaluated and not collider.skipped:
            copies.parts = self._parts_of(evaluated, source, collider)
        elif evaluated and not self.rules.is_backdrop(owner):
            copies.notes = (collider.skipped,)
        return copies

    def _place(self, found: Iterable[tuple[Copies, list[int]]], placements: Array) -> None:
        """Each of `found` comes with its indices in `placements`."""
        matrices = placements.astype(float, order="C")
        matrices[:, :3] *= self.scale
        broken = ~(np.abs(matrices).reshape(-1, 16) < FARTHEST).all(axis=1)
        linear = matrices[:, :3, :3] != 0
        flat = (linear[:, 0] | linear[:, 1] | linear[:, 2]).sum(axis=1) < 2
        faults = dict.fromkeys(np.flatnonzero(flat).tolist(), "Scaled to zero")
        faults.update(dict.fromkeys(np.flatnonzero(broken).tolist(), "Has a broken transform"))
        for copies, indices in found:
            if copies.parts is None:
                continue
            copies.notes = tuple({faults[index] for index in indices if index in faults})
            if sound := [matrices[index] for index in indices if index not in faults]:
                _add_bodies(copies, copies.parts, sound, self.reusable)

    def _parts_of(self, evaluated: Object, source: Object, collider: Collider) -> Parts:
        marks = material_marks(evaluated)
        shape = collider.shape
        if shape in PRIMITIVES and source.modifiers and evaluated.data != source.evaluated_get(self._depsgraph).data:
            shape = "MESH"  # A rigid body's shape stands for its own mesh, and not for what its nodes scatter.
        # An address alone may be reused, once Blender has evaluated again in a pause or to reveal a collider.
        maker = source if source.modifiers or source.parent_type != "OBJECT" else source.data or source
        key = (evaluated.data.as_pointer(), maker.session_uid, marks, shape)
        # Blender does not report edits to what it does not evaluate, so there only the content can tell.
        is_watched = source not in self.rules.unevaluated
        parts = self._shared.get(key) or (is_watched and self._cached.get(source.session_uid, {}).get(key))
        if not parts and is_watched and shape == "MESH":
            parts = read_parts(evaluated, marks)
            self.meshes_read += 1
        parts = parts or self._by_content(read_parts(evaluated, marks), shape)
        self._shared[key] = self.parts.setdefault(source.session_uid, {})[key] = parts
        return parts

    def _by_content(self, parts: Parts, shape: str) -> Parts:
        """The same content gives the same meshes, so that no hull and no tile is built a second time."""
        key, kept = (content_of(parts), shape), self.parts.setdefault(_BY_CONTENT, {})
        if key not in kept:
            known = self._cached.get(_BY_CONTENT, {}).get(key)
            kept[key] = known or shaped(parts, shape)
            self.meshes_read += not known
        return kept[key]


def _add_bodies(copies: Copies, parts: Parts, matrices: list[Array], reusable: dict[Hashable, Body]) -> None:
    name, owner = copies.source.name, copies.owner.name
    for mark, mesh in parts:
        if mesh.broken_triangles:
            copies.notes += ("Some faces have invalid coordinates",)
        if len(mesh) and mark.mode == "NONE":
            copies.notes += ("Faces whose material is set to No Collision",)
        elif len(mesh):
            layers = mark.layers or copies.collider.layers
            bodies = (Body(name, mesh, matrix, layers, owner) for matrix in matrices)
            copies.bodies += (reusable.pop(body.signature, body) for body in bodies) if reusable else bodies
