"""Clears the editor's furniture off a viewport, and takes opened locks out of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

import bpy
from bpy.types import Object, Screen, SpaceView3D, ViewLayer

from ...collision import Body
from ...motion.volumes.keys import KEYS, Keys, Locks
from ...walk.walk import Walk

_REGIONS = ("show_region_ui", "show_region_toolbar", "show_region_tool_header", "show_region_header")


class GameView:
    def __init__(self) -> None:
        self._hidden: list[str] | None = None  # The regions that were on show, while it is on.
        self._had_overlays = True

    def set(self, space: SpaceView3D, on: bool) -> None:
        if on and self._hidden is None:
            self._hidden = [name for name in _REGIONS if getattr(space, name)]
            self._had_overlays, space.overlay.show_overlays = space.overlay.show_overlays, False
            _show_regions(space, self._hidden, False)
        elif not on and self._hidden is not None:
            hidden, self._hidden, space.overlay.show_overlays = self._hidden, None, self._had_overlays
            _show_regions(space, reversed(hidden), True)


def _show_regions(space: SpaceView3D, names: Iterable[str], shown: bool) -> None:
    """Blender lays the area out again at once, which needs a window. In the context's own area it would animate."""
    windows, screen = bpy.context.window_manager.windows, cast(Screen, space.id_data)
    window: Any = next((each for each in windows if each.screen == screen), windows[0])
    area = next(each for each in screen.areas if space in each.spaces[:])
    with bpy.context.temp_override(window=window, area=None, region=None):
        editor = area.ui_type
        if editor != "VIEW_3D":  # These properties reach the regions of whichever editor is on show.
            area.ui_type = "VIEW_3D"
        for name in names:
            setattr(space, name, shown)
        if editor != "VIEW_3D":
            area.ui_type = editor


class OpenedLocks:
    """Hides them, and the keys that were taken. One inside an instance cannot be hidden alone, and stays."""

    def __init__(self, view_layer: ViewLayer) -> None:
        self._view_layer = view_layer
        self._keys: frozenset[str] = frozenset()
        self._hidden: dict[str, bool] = {}  # Whether each was selected.

    def follow(self, walk: Walk) -> None:
        keys, layer = KEYS.get(walk.state), self._view_layer
        if keys == self._keys:
            return
        self.restore()
        self._keys = keys
        for name, bodies in _gone(walk, keys):
            for each in self._objects({name, *(body.owner for body in bodies)} if name in layer.objects else ()):
                if not each.hide_get(view_layer=layer):
                    self._hidden[each.name] = each.select_get(view_layer=layer)
                    each.hide_set(True, view_layer=layer)

    def restore(self) -> None:
        hidden, self._hidden, self._keys = self._hidden, {}, frozenset()
        for each in self._objects(hidden):
            each.hide_set(False, view_layer=self._view_layer)
            each.select_set(hidden[each.name], view_layer=self._view_layer)

    def _objects(self, names: Iterable[str]) -> list[Object]:
        return [self._view_layer.objects[name] for name in names if name in self._view_layer.objects]


def _gone(walk: Walk, keys: frozenset[str]) -> Iterator[tuple[str, Sequence[Body]]]:
    """A key whose mesh collides is still in the way, and so stays in sight."""
    for volume in walk.level.volumes:
        if isinstance(volume, Locks):
            yield from ((lock.name, lock.bodies) for lock in volume.locks if lock.keys <= keys)
        elif isinstance(volume, Keys):
            solid = set(walk.level.world.bodies)
            yield from ((key.name, ()) for key in volume.pickups if key.key in keys and solid.isdisjoint(key.bodies))
