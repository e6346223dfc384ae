"""What the designer changes during a walk, kept so that each change becomes an undo step once it ends.

A step pushed during the walk would also store the walk's temporary changes: the frame, a camera, hidden proxies.
"""

from collections.abc import Callable
from typing import NamedTuple

import bpy


class Edit(NamedTuple):
    label: str
    undo: Callable[[], None]
    redo: Callable[[], None]


class Journal:
    def __init__(self) -> None:
        self.edits: list[Edit] = []
        self.shared_label = ""  # For changes that cannot be undone and redone here. They share the first step.

    def add(self, edit: Edit, merging: bool = False) -> None:
        """With `merging`, a run of edits with one label counts as one."""
        if merging and self.edits and self.edits[-1].label == edit.label:
            edit = edit._replace(undo=self.edits.pop().undo)
        self.edits.append(edit)

    def forget(self) -> None:
        self.edits, self.shared_label = [], ""

    def commit(self) -> None:
        edits, shared = self.edits, self.shared_label
        self.forget()
        if not (edits or shared):
            return
        mode = bpy.context.object.mode if bpy.context.object else "OBJECT"
        if mode != "OBJECT":  # In any other mode a step stores that one object's data, and nothing else.
            bpy.ops.object.mode_set(mode="OBJECT")
        for edit in reversed(edits):
            edit.undo()
        if shared or mode != "OBJECT":
            bpy.ops.ed.undo_push(message=shared or "Walk")
        for edit in edits:
            edit.redo()
            bpy.ops.ed.undo_push(message=edit.label)
        if mode != "OBJECT":
            bpy.ops.object.mode_set(mode=mode)
