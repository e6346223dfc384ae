"""Keeps meshes, bodies and tiles between walks, and forgets each when Blender says that its object changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bpy.app import handlers
from bpy.types import Depsgraph, Object, Scene

from ..registration import registration
from ..runtime import runtime
from .level import Level
from .reading import PartsByObject, Reading


class LevelCache:
    def __init__(self) -> None:
        self.parts: PartsByObject = {}
        self.level: Level | None = None
        self.reading: Reading | None = None  # Holds objects, so it is of use only while `structure` is true.
        self.structure: list[object] = []
        self.changed: set[int] = set()  # The session_uids of the objects that were evaluated again since.
        self.is_stale = True  # Whether the scene has changed since `level` was read.
        self.is_reading = False
        self.revision = 0  # Counts changes to the scene.
        self.listeners: set[Callable[[], None]] = set()

    def note_change(self) -> None:
        if not self.is_reading:
            self.is_stale = True
            self.revision += 1
            for listener in self.listeners:
                listener()

    @contextmanager
    def reading_quietly(self) -> Iterator[None]:
        """To reveal a collider is no edit."""
        self.is_reading = True
        try:
            yield
        finally:
            self.is_reading = False

    def clear(self) -> None:
        self.parts.clear()
        self.level = self.reading = None
        self.structure, self.changed = [], set()
        self.note_change()


def note_change(_holder: Any, _context: Any) -> None:
    """For the `update` of a property that changes what collides."""
    runtime[LevelCache].note_change()


@handlers.persistent
def _forget_changed(_: Scene, depsgraph: Depsgraph | None = None) -> None:
    cache = runtime[LevelCache]
    if (cache.parts or cache.reading) and depsgraph:
        for update in depsgraph.updates:
            if isinstance(update.id, Object):
                cache.changed.add(uid := update.id.original.session_uid)
                if update.is_updated_geometry:
                    cache.parts.pop(uid, None)
    cache.note_change()


@handlers.persistent
def _forget_all(*_: Any) -> None:
    runtime[LevelCache].clear()


register, unregister = registration(
    hooks=[
        *((hook, _forget_changed) for hook in (handlers.depsgraph_update_post, handlers.frame_change_post)),
        *((hook, _forget_all) for hook in (handlers.load_post, handlers.undo_post, handlers.redo_post)),
    ],
)
