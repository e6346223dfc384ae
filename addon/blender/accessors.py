"""Typed access to `scene.footfall`, which the bpy stubs cannot know about."""

from typing import TYPE_CHECKING, Any, cast

from bpy.types import Collection, Object, PropertyGroup, Scene

from ..settings import Settings

if TYPE_CHECKING:

    class SceneProperties(Settings, PropertyGroup):
        """Every declared setting, and the properties that `scene_settings` adds beside them."""

        shown: PropertyGroup
        preset_name: str
        profile: str
        use_export_on_save: bool
        export_engine: str
        export_path: str
        start: str
        spawn_marker: Object | None
        show_spawn_preview: bool
        body_object: Object | None
        external_camera: Object | None
        only_collection: Collection | None
        use_scale_override: bool
        scale_override: float


def properties_of(scene: Scene) -> "SceneProperties":
    return cast("SceneProperties", cast(Any, scene).footfall)
