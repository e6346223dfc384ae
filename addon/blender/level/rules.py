"""Decides for each object whether it collides, in what shape and on which layers."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, cast

from bpy.types import BooleanModifier, Collection, LayerCollection, Mesh, Object, Scene, ViewLayer

from ...collision.primitives import PRIMITIVES
from ..accessors import properties_of
from .collision_marks import UNMARKED, VOLUME_MODES, CollisionMarks, inherited_marks, own_marks
from .names import GODOT_SHAPES, godot_suffix, naming_of
from .pairing import render_meshes

GEOMETRY_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
REPLACED = "Replaced by its collision proxy"
CUTTER = "A Boolean cutter"
NOT_IMPORTED = "Named -noimp, or a child of one"
NO_SUFFIX = "Has no Godot collision suffix"


class Collider(NamedTuple):
    """How an object's geometry collides."""

    skipped: str = ""  # Why it does not.
    layers: int = 1
    shape: str = "MESH"  # Or "HULL", or one of the primitives.
    proxy: bool = False
    volume: str = ""  # Its collision mode, if that makes it a volume and not a solid.


def layer_collections(root: LayerCollection) -> Iterator[LayerCollection]:
    yield root
    for child in root.children:
        yield from layer_collections(child)


class Rules:
    """Made before anything is revealed, so that it sees the scene as the designer left it."""

    def __init__(self, scene: Scene, view_layer: ViewLayer) -> None:
        own = properties_of(scene)
        # Blender 4.5 stores a pointer as soon as it is read, and glTF exports would then carry it as an extra.
        only = own.only_collection if own.is_property_set("only_collection") else None
        self.player = own.body_object if own.use_object_body else None
        self._godot_only = own.use_godot_rules
        self._only = set(only.all_objects) if only else None
        self.enabled: set[Object] = set()  # By their collections. The object itself may still be disabled.
        self._excluded: set[Object] = set()
        self._sort_collections(view_layer.layer_collection)
        self.scene_objects = list(scene.objects)
        self._in_scene = set(self.scene_objects)
        self.instanced_collections = instanced_collections(self.scene_objects)
        self._instanced = {each for collection in self.instanced_collections for each in collection.all_objects}
        everything = self._in_scene | self._instanced
        self._disabled = {each for each in everything if each.hide_viewport}
        self._disabled_in_instances = self._instanced.difference(*map(_enabled_objects_in, self.instanced_collections))
        self._cutters = _cutters(everything)
        self._inherited = inherited_marks(scene)
        self._render_mesh: dict[Object, Object] = {}
        self.proxies_of: dict[Object, list[Object]] = {}
        self._replaced: set[Object] = set()
        self._match_proxies(everything)
        self._colliders: dict[tuple[Object, Object], Collider] = {}

    def collider(self, source: Object, owner: Object) -> Collider:
        """For the geometry of `source`, put into the scene by `owner`. Without instancing they are one object."""
        key = (source, owner)
        if key not in self._colliders:
            self._colliders[key] = self._decide(source, owner)
        return self._colliders[key]

    def inputs(self) -> tuple[object, ...]:
        """What colliders depend on, besides each object's own name, marks and parent."""
        return (
            self.player, self._only, self.scene_objects, self.enabled, self._excluded, self._cutters,
            self._inherited, self._render_mesh, self._replaced, self._godot_only, self.readable_as_stored,
        )  # fmt: skip

    @cached_property
    def unevaluated(self) -> set[Object]:
        """What may collide, although Blender evaluates it only while it is revealed."""
        absent = (self._in_scene - self.enabled) | (self._in_scene & self._disabled)
        proxies = {each for each in self._disabled_in_instances if naming_of(each.name).is_proxy}
        return proxies | {each for each in absent if self.may_collide(each)}

    @cached_property
    def readable_as_stored(self) -> set[Object]:
        """Unevaluated meshes that evaluation would not change, as most proxies are. They need no revealing."""
        return set(filter(_is_as_stored, self.unevaluated & self._in_scene))

    def follow_visibility(self, each: Object) -> None:
        """For an object whose animation disables and enables it."""
        if each.hide_viewport != (each in self._disabled):
            self._disabled ^= {each}
            self._colliders.clear()

    def may_collide(self, owner: Object) -> bool:
        """Itself, or through what it instances, which under Godot's rules goes by its own name."""
        skipped = self.collider(owner, owner).skipped
        return not skipped or (skipped == NO_SUFFIX and not is_plain_mesh(owner))

    def is_enabled(self, owner: Object) -> bool:
        return owner not in self._disabled and (owner in self.enabled or owner in (self._only or ()))

    def is_backdrop(self, owner: Object) -> bool:
        """Opted out in a background scene, as the weather is, and so not worth listing."""
        return owner not in self._in_scene and own_marks(owner).mode == "NONE"

    def render_mesh_of(self, proxy: Object) -> Object | None:
        return self._render_mesh.get(proxy)

    def _decide(self, source: Object, owner: Object) -> Collider:
        mark = owners_mark = self._mark(owner)
        if source != owner:
            mark = self._mark(source).over(owners_mark)
        if mark.mode == "NONE" or owners_mark.mode == "NONE":
            return Collider("Set to No Collision")
        if mark.mode == "DOOR":
            return Collider("A passable door")
        naming, owners_naming = naming_of(source.name), naming_of(owner.name)
        proxy = naming.is_proxy or owners_naming.is_proxy
        skipped = self._why_absent(owner)
        if not skipped and source != owner and not proxy and source in self._disabled_in_instances:
            skipped = "Disabled in viewports"
        if not skipped and mark.mode == "AUTO":
            skipped = self._why_left_out(source, owner)
        shape = GODOT_SHAPES.get(godot_suffix(source), "MESH")
        if not self._godot_only:
            is_hull = (
                naming.unreal_hull or owners_naming.unreal_hull or GODOT_SHAPES.get(owners_naming.suffix) == "HULL"
            )
            shape = rigid_shape(source) or ("HULL" if is_hull else shape)
        return Collider(skipped, mark.layers or 1, shape, proxy, mark.mode if mark.mode in VOLUME_MODES else "")

    def _why_absent(self, owner: Object) -> str:
        if owner == self.player:
            return "The player's own body"
        if self._only is not None and owner not in self._only:
            return "Outside the only collection"
        if naming_of(owner.name).is_proxy:
            return ""
        if owner in self._disabled:
            return "Disabled in viewports"
        if owner in self.enabled or self._only is not None:
            return ""
        if owner not in self._in_scene:
            return "In the background scene"
        return "In an excluded collection" if owner in self._excluded else "In a disabled collection"

    def _why_left_out(self, source: Object, owner: Object) -> str:
        """By the conventions that the mode Always overrules."""
        for each in dict.fromkeys((source, owner)):
            naming = naming_of(each.name)
            if _not_imported(each):
                return NOT_IMPORTED
            if each == source and naming.suffix in ("navmesh", "occonly"):
                return "Named -navmesh or -occonly"
            if naming.lower_detail and not self._godot_only:
                return "A lower level of detail"
            if each in self._cutters and not (naming.is_proxy or self._godot_only):
                return CUTTER
        if self._godot_only:
            return "" if godot_suffix(source) in GODOT_SHAPES else NO_SUFFIX
        # Geometry Nodes and particles can scatter a mesh without its proxy, which only the instances show.
        with_proxy = source == owner or owner.instance_type == "COLLECTION"
        return REPLACED if owner in self._replaced or (with_proxy and source in self._replaced) else ""

    def _mark(self, each: Object) -> CollisionMarks:
        mark = own_marks(each)
        if each in self._render_mesh:  # Proxies are usually hidden, so designers mark the mesh that they can see.
            mark = mark.over(own_marks(self._render_mesh[each]))
        return mark.over(self._inherited.get(each, UNMARKED))

    def _sort_collections(self, layer: LayerCollection, disabled: bool = False) -> None:
        disabled = disabled or layer.collection.hide_viewport
        if layer.exclude:
            self._excluded.update(layer.collection.objects)
        elif not disabled:
            self.enabled.update(layer.collection.objects)
        for child in layer.children:
            self._sort_collections(child, disabled)

    def _match_proxies(self, everything: set[Object]) -> None:
        proxies = (each for each in everything if each.type in GEOMETRY_TYPES or each.instance_collection)
        for proxy, render in render_meshes([each for each in proxies if naming_of(each.name).is_proxy], everything):
            self._render_mesh[proxy] = render
            self.proxies_of.setdefault(render, []).append(proxy)
            in_play = self._only is None or proxy in self._only or proxy in self._instanced
            if in_play and self._mark(proxy).mode != "NONE" and not _not_imported(proxy):
                self._replaced.add(render)


def is_animated(each: Object, depth: int = 0) -> bool:
    """A quick guess, for offering to play the scene. `depth` stops a cycle of constraint targets."""
    for holder in (each, each.data, getattr(each.data, "shape_keys", None)):
        data = getattr(holder, "animation_data", None)
        if data and (data.action or data.drivers or data.nla_tracks):
            return True
    if each.rigid_body and each.rigid_body.type == "ACTIVE":
        return True
    targets = [getattr(constraint, "target", None) for constraint in each.constraints]
    targets += [getattr(modifier, "object", None) for modifier in each.modifiers]
    if each.parent and is_animated(each.parent, depth):
        return True
    return depth < 2 and any(is_animated(target, depth + 1) for target in targets if target)


def _is_as_stored(each: Object) -> bool:
    mesh = cast(Mesh, each.data)
    if not is_plain_mesh(each) or each.modifiers or mesh.shape_keys or mesh.is_editmode or is_animated(each):
        return False
    while each and not each.constraints and (each.parent_type == "OBJECT" or not each.parent):
        each = each.parent
    return each is None


def _not_imported(each: Object | None) -> bool:
    while each and naming_of(each.name).suffix != "noimp":
        each = each.parent
    return each is not None


def _enabled_objects_in(collection: Collection) -> set[Object]:
    if collection.hide_viewport:
        return set()
    own = {each for each in collection.objects if not each.hide_viewport}
    return own.union(*map(_enabled_objects_in, collection.children))


def is_plain_mesh(each: Object) -> bool:
    """A mesh that instances nothing."""
    if each.type != "MESH" or each.instance_type != "NONE":
        return False
    return not each.modifiers or all(modifier.type not in ("NODES", "PARTICLE_SYSTEM") for modifier in each.modifiers)


def rigid_shape(each: Object) -> str:
    """The primitive that its rigid body has, if any."""
    body = each.rigid_body
    return body.collision_shape if body and body.collision_shape in PRIMITIVES else ""


def instanced_by(each: Object) -> Collection | None:
    return each.instance_collection if each.instance_type == "COLLECTION" else None


def instanced_collections(objects: list[Object]) -> set[Collection]:
    found: set[Collection] = set()
    waiting = list(objects)
    while waiting:
        collection = instanced_by(waiting.pop())
        if collection and collection not in found:
            found.add(collection)
            waiting.extend(collection.all_objects)
    return found


def _cutters(objects: set[Object]) -> set[Object]:
    found: set[Object] = set()
    for each in objects:
        for modifier in each.modifiers:
            if isinstance(modifier, BooleanModifier) and (modifier.show_viewport or modifier.show_render):
                if modifier.operand_type == "OBJECT" and modifier.object:
                    found.add(modifier.object)
                elif modifier.operand_type == "COLLECTION" and modifier.collection:
                    found.update(set(modifier.collection.all_objects) - {each})
    return found
