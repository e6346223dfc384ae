"""Blender evaluates and lists only what is shown. This shows hidden colliders for the moment of reading them."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy
from bpy.types import Collection, Object, Scene, ViewLayer

from ..windows import is_running
from .names import naming_of
from .rules import GEOMETRY_TYPES, Rules, is_plain_mesh, layer_collections


@contextmanager
def revealed(
    scene: Scene, view_layer: ViewLayer, rules: Rules, among: Iterable[Object] | None = None, for_long: bool = False
) -> Iterator[list[Object]]:
    """Yields the plain meshes that stay hidden. Blender does not list those, but they can be read one by one.

    `for_long` keeps plain meshes out of sight, for when the viewport is drawn meanwhile.
    """
    objects = list(filter(may_have_geometry, rules.scene_objects if among is None else among))
    colliders = list(filter(rules.may_collide, objects))
    were_hidden = [each for each in colliders if not each.visible_get(view_layer=view_layer)]
    with ExitStack() as undo:
        undo.callback(view_layer.update)
        to_enable = [each for each in were_hidden if each not in rules.readable_as_stored]
        disabled = {each for each in to_enable if each.hide_viewport}
        for collection in rules.instanced_collections if not all(map(is_plain_mesh, objects)) else ():
            if not collection.hide_viewport:
                _enable_proxy_collections(collection, disabled, undo)
        if disabled:
            _set_disabled(disabled, False)
            undo.callback(_set_disabled, disabled, True)
        if scene.is_editable and (excluded := [each for each in to_enable if each not in rules.enabled]):
            # Including their own collection again would reset the eye icons of everything in it.
            holder = _collection_of(excluded)
            undo.callback(bpy.data.collections.remove, holder)
            scene.collection.children.link(holder)
        view_layer.update()

        for each in filter(is_plain_mesh, were_hidden if for_long else ()):
            if each.visible_get(view_layer=view_layer):
                each.hide_set(True, view_layer=view_layer)
                undo.callback(each.hide_set, False, view_layer=view_layer)
        hidden = [each for each in were_hidden if not each.visible_get(view_layer=view_layer)]
        if instancers := [each for each in hidden if not is_plain_mesh(each)]:
            for layer in list(layer_collections(view_layer.layer_collection)):
                if layer.hide_viewport and not set(layer.collection.all_objects).isdisjoint(instancers):
                    _switch_off(undo, layer, "hide_viewport")
            for each in instancers:
                if each.hide_get(view_layer=view_layer):
                    each.hide_set(False, view_layer=view_layer)
                    undo.callback(each.hide_set, True, view_layer=view_layer)
            view_layer.update()
        yield [each for each in hidden if is_plain_mesh(each)]


def is_tool_running() -> bool:
    """Timers wait for this to end before they read the level, since revealing would disturb the tool."""
    return is_running("TRANSFORM", "FOOTFALL")


def may_have_geometry(each: Object) -> bool:
    return each.type in GEOMETRY_TYPES or each.instance_type != "NONE" or bool(each.modifiers)


def _switch_off(undo: ExitStack, holder: Any, name: str) -> None:
    if getattr(holder, name):
        setattr(holder, name, False)
        undo.callback(setattr, holder, name, True)


def _collection_of(objects: Iterable[Object]) -> Collection:
    """Filled outside the scene, since each change inside it makes Blender go through all the scene's objects."""
    collection = bpy.data.collections.new("Footfall Revealed")
    for each in objects:
        collection.objects.link(each)
    return collection


def _set_disabled(objects: set[Object], disabled: bool) -> None:
    """Assigning to each would also go through the whole scene each time. So only the last one is assigned to."""
    holder = _collection_of(objects)
    holder.objects.foreach_set("hide_viewport", [disabled] * len(objects))
    bpy.data.collections.remove(holder)
    for each in objects:
        each.update_tag(refresh={"OBJECT"})
    each.hide_viewport = disabled


def _enable_proxy_collections(collection: Collection, disabled: set[Object], undo: ExitStack) -> bool:
    """Adds its disabled proxies to `disabled`, and returns whether it holds any proxy."""
    proxies = [each for each in collection.objects if naming_of(each.name).is_proxy]
    disabled.update(each for each in proxies if each.hide_viewport)
    in_children = [_enable_proxy_collections(child, disabled, undo) for child in collection.children]
    if holds_proxies := bool(proxies) or any(in_children):
        _switch_off(undo, collection, "hide_viewport")
    return holds_proxies
