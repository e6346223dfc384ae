"""The shortcuts that start a walk and stop an audit, and whatever else is bound to the walk's keys."""

from collections.abc import Iterator
from typing import Any, cast

import bpy
from bl_keymap_utils import keymap_hierarchy
from bpy.types import KeyConfig, KeyMap, KeyMapItem

from . import ids

VIEWPORT = "3D View"
# Blender binds the same keys in these two modes, whose keymaps come before the viewport's. So each has its own item.
LABELS = {VIEWPORT: "Start Walk", "Pose": "In Pose Mode", "Armature": "Editing Bones"}
_BEFORE_VIEWPORT = ("Frames", "Grease Pencil", "Generic Gizmo")  # Besides those that Blender lists under the viewport.


def add_shortcut() -> None:
    if config := bpy.context.window_manager.keyconfigs.addon:
        for name in LABELS:
            keymap = config.keymaps.new(name=name, space_type="VIEW_3D" if name == VIEWPORT else "EMPTY")
            keymap.keymap_items.new(ids.WALK, "W", "PRESS", ctrl=True, shift=True)
        config.keymaps[VIEWPORT].keymap_items.new(ids.AUDIT_STOP, "ESC", "PRESS")


def remove_shortcut() -> None:
    if config := bpy.context.window_manager.keyconfigs.addon:
        for keymap, item in (*shortcuts(config), *shortcuts(config, ids.AUDIT_STOP)):
            keymap.keymap_items.remove(item)


def shortcuts(config: KeyConfig, operator: str = ids.WALK) -> list[tuple[KeyMap, KeyMapItem]]:
    keymaps = (config.keymaps[name] for name in LABELS if name in config.keymaps)
    return [(keymap, item) for keymap in keymaps for item in keymap.keymap_items if item.idname == operator]


def shortcut_clashes(config: KeyConfig, home: KeyMap, shortcut: KeyMapItem) -> list[str]:
    """A message for each keymap that takes the keys first, and for each viewport binding that shares them."""
    in_viewport = home.name == VIEWPORT
    roots = (VIEWPORT, *_BEFORE_VIEWPORT) if in_viewport else (home.name,)
    names = set(_keymaps_under(roots, cast(Any, keymap_hierarchy).generate()))
    messages = []
    for keymap in config.keymaps:
        if keymap.is_modal or not (keymap.name in names or (in_viewport and keymap.space_type == "VIEW_3D")):
            continue
        bound = [item for item in keymap.keymap_items if item.active and item.compare(shortcut)]
        if keymap.name == VIEWPORT:
            messages += [f"This shortcut is also bound to {_title(item)}" for item in bound if item.idname != ids.WALK]
        elif bound and bound[0].idname != ids.WALK:
            messages.append(f"{_title(bound[0])}, in the {keymap.name} keymap, takes this shortcut first")
    return messages


def _keymaps_under(roots: tuple[str, ...], tree: Any, is_under: bool = False) -> Iterator[str]:
    """The roots' own names too. A mode's keymap is under the viewport's, and its tools' are under the mode's."""
    for name, _, _, children in tree:
        if is_under or name in roots:
            yield name
        yield from _keymaps_under(roots, children, is_under or name in roots)


def _title(item: KeyMapItem) -> str:
    return item.name or item.idname  # The operator of a disabled add-on has no name.
