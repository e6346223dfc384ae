"""Blender evaluates and lists only what is shown. This shows hidden colliders for the moment of reading them."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from bpy.types import Collection, Object, Scene, ViewLayer

from ..windows import is_running
from .names import naming_of
from .rules import GEOMETRY_TYPES, Rules, layer_collections

_INSTANCING_MODIFIERS = {"NODES", "PARTICLE_SYSTEM"}


@contextmanager
def revealed(
    scene: Scene, view_layer: ViewLayer, rules: Rules, among: Iterable[Object] | None = None
) -> Iterator[list[Object]]:
    """Yields the plain meshes that stay hidden. Those are evaluated anyway, and can be read one by one."""
    objects = list(filter(may_have_geometry, rules.scene_objects if among is None else among))
    colliders = [each for each in objects if not rules.collider(each, each).skipped]
    were_hidden = [each for each in colliders if not each.visible_get(view_layer=view_layer)]
    with ExitStack() as undo:
        undo.callback(view_layer.update)
        for each in colliders:
            _switch_off(undo, each, "hide_viewport")
            if each not in rules.enabled and scene.is_editable:
                # Including a collection again would reset the eye icons of everything in it.
                scene.collection.objects.link(each)
                undo.callback(scene.collection.objects.unlink, each)
        for collection in rules.instanced_collections if not all(map(is_plain_mesh, objects)) else ():
            if not collection.hide_viewport:
                _enable_proxies_in(collection, undo)
        view_layer.update()

        for each in filter(is_plain_mesh, were_hidden):
            if each.visible_get(view_layer=view_layer):  # Enabled, but there is no need to see it.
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


def is_plain_mesh(each: Object) -> bool:
    if each.type != "MESH" or each.instance_type != "NONE":
        return False
    return not each.modifiers or _INSTANCING_MODIFIERS.isdisjoint(modifier.type for modifier in each.modifiers)


def _switch_off(undo: ExitStack, holder: Any, name: str) -> None:
    if getattr(holder, name):
        setattr(holder, name, False)
        undo.callback(setattr, holder, name, True)


def _enable_proxies_in(collection: Collection, undo: ExitStack) -> bool:
    proxies = [each for each in collection.objects if naming_of(each.name).is_proxy]
    for proxy in proxies:
        _switch_off(undo, proxy, "hide_viewport")
    holds_proxies = any([bool(proxies), *(_enable_proxies_in(child, undo) for child in collection.children)])
    if holds_proxies:
        _switch_off(undo, collection, "hide_viewport")
    return holds_proxies
