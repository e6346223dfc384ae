"""Shows the walk: through the player's eyes, through a camera of the user's, from outside, or not at all."""

from contextlib import ExitStack

from bpy.types import Object, Scene
from mathutils import Matrix, Vector

from ...errors import InputError
from ...settings import Settings
from ...walk.walk import Walk
from ..accessors import properties_of
from ..transforms import heading_and_pitch, transform_keeper, view_rotation
from .viewport import Viewport


def external_camera(scene: Scene, settings: Settings) -> Object | None:
    if settings.camera_mode != "use_external":
        return None
    camera = properties_of(scene).external_camera or scene.camera
    if camera is None or camera.type != "CAMERA" or scene.objects.get(camera.name) != camera:
        raise InputError("The camera mode is Use External, but no camera of this scene is chosen in the Camera panel")
    return camera


def pitch_of(camera: Object) -> float:
    turn = camera.matrix_world.to_3x3().normalized()
    return heading_and_pitch(turn @ Vector((0, 0, -1)), turn @ Vector((0, 1, 0)))[1]


class Cameras:
    def __init__(self, scene: Scene, viewport: Viewport, external: Object | None, undo: ExitStack) -> None:
        self._scene, self._viewport = scene, viewport
        self._restore_external = undo.enter_context(ExitStack())
        self._drive(external)

    def _drive(self, external: Object | None) -> None:
        self._restore_external.close()
        self._external = external
        if external:
            self._restore_external.callback(transform_keeper(external))

    def show(self, walk: Walk) -> None:
        settings, (eye, heading, pitch), scale = walk.view_settings, walk.viewpoint, walk.level.scale
        if (settings.camera_mode == "use_external") != (self._external is not None):  # Changed in the menu.
            self._drive(external_camera(self._scene, settings))
        if self._external:
            placed = Matrix.LocRotScale([part / scale for part in eye], view_rotation(heading, pitch), None)
            self._external.matrix_world = placed
        if orbit := walk.debug_camera:
            position = orbit.position(walk.player.motor, walk.feet, walk.state.height)
            self._viewport.show(position, orbit.heading, orbit.pitch, settings, scale)
        elif self._external:
            self._viewport.look_through(self._external)
        elif settings.camera_mode == "none":
            self._viewport.restore(keep_view=False)
        else:
            self._viewport.show(eye, heading, pitch, settings, scale)
