"""Uses a 3D viewport as the player's camera, and restores it."""

from math import radians, tan
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import Area, Object, Region, Space, SpaceView3D
from mathutils import Vector

from ...menu.rows import Rect
from ...settings import Settings
from ...vectors import Vec3
from ...walk.screen import Screen
from ..accessors import viewport_of
from ..gpu.canvas import Canvas
from ..transforms import view_rotation
from .game_view import GameView

_SENSOR = 72.0  # Millimetres across the viewport's longer side: a 36 mm sensor, zoomed out by two.
_VIEW = ("view_perspective", "view_location", "view_rotation", "view_distance")
_SPACE = ("lens", "clip_start", "clip_end", "lock_cursor", "show_gizmo", "lock_camera", "use_local_camera")
_OVERLAY = ("show_text", "show_cursor")


class Viewport:
    """Found again by address at each use, because an area can be closed at any time."""

    def __init__(self, space: SpaceView3D) -> None:
        self._address = space.as_pointer()
        self._view = _copied(space.region_3d, _VIEW)
        self._space = _copied(space, _SPACE)
        self._overlay = _copied(space.overlay, _OVERLAY)
        self._locked_to = space.lock_object.name if space.lock_object else ""
        self._camera = space.camera.name if space.camera else ""
        self._is_changed = False
        self._game_view = GameView()

    def area(self) -> Area | None:
        """None once no window shows this viewport."""
        screens = (window.screen for window in bpy.context.window_manager.windows)
        return next((area for screen in screens for area in screen.areas if self.is_space(area.spaces.active)), None)

    def is_space(self, space: Space | None) -> bool:
        return space is not None and space.as_pointer() == self._address

    def is_drawing(self) -> bool:
        """In a draw handler: whether this is the view being drawn, and not another quarter of a quad view."""
        context = bpy.context
        return self.is_space(context.space_data) and context.region_data == viewport_of(context).region_3d

    def screen(self, scale: float) -> Screen:
        """The view as it was last drawn, which is what the user is pointing at."""
        area = self.area()
        space, canvas = cast(SpaceView3D, area.spaces.active), Canvas(area, main_region(area))
        return Screen(
            size=(canvas.width, canvas.height),
            free=Rect(canvas.left, 0, canvas.right - canvas.left, canvas.top),
            ui_scale=bpy.context.preferences.system.ui_scale,
            grid=max(space.overlay.grid_scale_unit * scale, 1e-3),
            placement=np.diag((scale, scale, scale, 1.0)) @ np.linalg.inv(np.array(space.region_3d.view_matrix)),
            projection=np.array(space.region_3d.window_matrix),
        )

    def show(self, eye: Vec3, heading: float, pitch: float, settings: Settings, scale: float) -> None:
        area, space = self.area(), self._take()
        view, region = space.region_3d, main_region(area)
        upright_sensor = _SENSOR * min(1.0, region.height / region.width)
        space.lens = upright_sensor / 2 / tan(radians(settings.fov) / 2)
        space.clip_start, space.clip_end = settings.near_clipping / scale, settings.far_clipping / scale
        view.view_perspective, view.view_distance = "PERSP", 0.0
        view.view_location, view.view_rotation = Vector(eye) / scale, view_rotation(heading, pitch)

    def look_through(self, camera: Object) -> None:
        space = self._take()
        if space.camera != camera or space.region_3d.view_perspective != "CAMERA":
            space.use_local_camera, space.camera, space.lock_camera = True, camera, False
            space.region_3d.view_perspective = "CAMERA"

    def set_game_view(self, on: bool) -> None:
        if space := self._find_space():
            self._game_view.set(space, on)

    def restore(self, keep_view: bool) -> None:
        space = self._find_space()
        if space is None or not self._is_changed:
            return
        self._is_changed = False
        view = space.region_3d
        if space.use_local_camera:
            space.camera = bpy.data.objects.get(self._camera)
        _assign(space, self._space)
        _assign(space.overlay, self._overlay)
        if keep_view and view.view_perspective != "CAMERA":
            # The pivot goes ahead of the eye, so that orbiting and zooming work as before.
            space.lock_cursor = False
            view.view_distance = self._view["view_distance"]
            view.view_location += view.view_rotation @ Vector((0.0, 0.0, -view.view_distance))
        else:
            space.lock_object = bpy.data.objects.get(self._locked_to)
            _assign(view, self._view)

    def _find_space(self) -> SpaceView3D | None:
        """The area may show another editor by now, or be on a screen that no window shows."""
        spaces = (space for screen in bpy.data.screens for area in screen.areas for space in area.spaces)
        return next((each for each in spaces if isinstance(each, SpaceView3D) and self.is_space(each)), None)

    def _take(self) -> SpaceView3D:
        space = cast(SpaceView3D, self.area().spaces.active)
        if not self._is_changed:
            self._is_changed = True
            space.lock_object, space.lock_cursor, space.show_gizmo = None, False, False
            space.overlay.show_text = space.overlay.show_cursor = False
        return space


def main_region(area: Area) -> Region:
    """In a quad view the last region is the one that is free to turn."""
    return [region for region in area.regions if region.type == "WINDOW"][-1]


def _copied(holder: Any, names: tuple[str, ...]) -> dict[str, Any]:
    values = {name: getattr(holder, name) for name in names}
    return {name: value.copy() if hasattr(value, "copy") else value for name, value in values.items()}


def _assign(holder: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(holder, name, value)
