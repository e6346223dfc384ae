"""Selects objects by name."""

from collections.abc import Iterable

import bpy
from bpy.types import Context


def select_only(context: Context, names: Iterable[str]) -> int:
    """Returns how many could be selected. If none could, the selection stays as it is."""
    objects = context.view_layer.objects
    found = (objects[name] for name in names if name in objects)
    wanted = [each for each in found if each.visible_get() and not each.hide_select]
    if not wanted:
        return 0
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for each in list(objects.selected):
        each.select_set(False)
    for each in wanted:
        each.select_set(True)
    objects.active = wanted[0]
    return len(wanted)
