"""Switches one viewport to a shading that shows weather, and back."""

import json
from typing import Any

import bpy
from bpy.types import Scene, SpaceView3D

_SWITCHES = ("use_scene_world", "use_scene_lights", "use_scene_world_render", "use_scene_lights_render")


class ViewportShading:
    """Undo leaves viewports alone, so this is kept in memory and not in the rig."""

    def __init__(self) -> None:
        self._address = 0  # Unlike a viewport's place among the screens, it survives a change of layout.
        self._before: dict[str, Any] = {}
        self._paused: dict[str, Any] = {}

    def override(self, scene: Scene, space: SpaceView3D | None) -> None:
        """Material Preview keeps up with moving weather whatever the render engine. Rendered shading is kept."""
        if space is None or self._find() or str(scene.render.engine) == "BLENDER_WORKBENCH":
            return
        shading = space.shading
        self._address, self._before = space.as_pointer(), _values(space)
        if shading.type != "RENDERED":
            shading.type = "MATERIAL"
        for name in _SWITCHES:
            setattr(shading, name, True)

    def restore(self) -> None:
        for space in self._find().values():
            chose_solid = space.shading.type == "SOLID" and self._before["type"] != "WIREFRAME"
            _write(space, {**self._before, "type": "SOLID"} if chose_solid else self._before)
        self._address = 0

    def pause(self) -> None:
        """For the moment of saving, so that the file holds the user's own shading."""
        address = self._address
        for space in self._find().values():
            self._paused = _values(space)
        self.restore()
        self._address = address

    def unpause(self) -> None:
        for space in self._find().values():
            _write(space, self._paused)

    def to_json(self) -> str:
        return json.dumps(dict.fromkeys(self._find(), self._before))

    def from_json(self, text: str) -> None:
        for place, before in json.loads(text).items():
            if space := _viewports().get(place):
                self._address, self._before = space.as_pointer(), before

    def _find(self) -> dict[str, SpaceView3D]:
        return {place: space for place, space in _viewports().items() if space.as_pointer() == self._address}


def _values(space: SpaceView3D) -> dict[str, Any]:
    return {name: getattr(space.shading, name) for name in ("type", *_SWITCHES)}


def _write(space: SpaceView3D, values: dict[str, Any]) -> None:
    for name, present in _values(space).items():
        if values[name] != present:  # Setting the type restarts a rendered viewport.
            setattr(space.shading, name, values[name])


def _viewports() -> dict[str, SpaceView3D]:
    """By their places, which survive reopening the file."""
    return {
        f"{screen.name}/{index}": space
        for screen in bpy.data.screens
        for index, area in enumerate(screen.areas)
        for space in area.spaces
        if isinstance(space, SpaceView3D)
    }
