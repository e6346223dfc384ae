"""Typed access to the properties that Footfall adds to Blender, which the bpy stubs cannot know about."""

from typing import TYPE_CHECKING, Any, cast

import bpy
from bpy.types import AddonPreferences, Collection, Context, Object, PropertyGroup, Scene, SpaceView3D, WindowManager

from ..settings import Settings

PACKAGE = (__package__ or "").removesuffix(".addon.blender")

if TYPE_CHECKING:

    class Preferences(Settings, AddonPreferences):
        """The personal settings."""

    class ShownProperties(Settings, PropertyGroup):
        """The settings that have a unit or are layers, as `panel_values` converts them."""

    class WindowProperties(WindowManager):
        footfall_show_trail: bool

    class SceneProperties(Settings, PropertyGroup):
        """Every declared setting, and the properties that `scene_settings` adds beside them."""

        shown: ShownProperties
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
        use_godot_rules: bool
        use_scale_override: bool
        scale_override: float


def properties_of(scene: Scene) -> "SceneProperties":
    return cast("SceneProperties", cast(Any, scene).footfall)


def preferences() -> "Preferences | None":
    """None when the package is used from Python without being enabled as an add-on."""
    addons = bpy.context.preferences.addons
    return cast("Preferences", addons[PACKAGE].preferences) if PACKAGE in addons else None


def window_properties(context: Context) -> "WindowProperties":
    return cast("WindowProperties", context.window_manager)


def viewport_of(context: Context) -> SpaceView3D:
    """For code that only runs in a 3D viewport."""
    return cast(SpaceView3D, context.space_data)
