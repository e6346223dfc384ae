"""Typed access to `scene.footfall.scenery`."""

from typing import Any, cast

from bpy.types import Scene, World

from ...settings import specs_of
from ...settings.scenery import Scenery
from ..properties import read_values, write_values


class ScenerySettings(Scenery):
    """Only the type checker uses this."""

    previous_world: World | None


def scenery_of(scene: Scene) -> ScenerySettings:
    return cast(ScenerySettings, cast(Any, scene).footfall.scenery)


def scene_scenery(scene: Scene) -> Scenery:
    """The checked values."""
    return Scenery(**read_values(scenery_of(scene), specs_of(Scenery).values()))


def apply_scenery(scene: Scene, scenery: Scenery) -> None:
    """Builds nothing, and leaves the choice of World alone."""
    write_values(scenery_of(scene), specs_of(Scenery).values(), scenery)
