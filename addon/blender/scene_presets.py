"""Presets to and from a scene, and the user's folder of them that the preset menu lists."""

import re
from dataclasses import replace
from pathlib import Path

import bpy
from bpy.types import Scene

from ..errors import InputError
from ..formats.engines import PROFILES, profile_preset
from ..formats.engines.exporting import OUR_OWN
from ..formats.preset import Preset, write_preset
from .accessors import properties_of
from .scene_settings import read_settings, require_editable, write_settings
from .scenery.settings import apply_scenery, scene_scenery
from .weather.settings import apply_weather, scene_weather

MENU_FOLDER = "footfall"


def user_path(filepath: str) -> Path:
    if not filepath:
        raise InputError("No file was given")
    return Path(bpy.path.abspath(filepath))


def scene_preset(scene: Scene) -> Preset:
    name = properties_of(scene).preset_name
    return Preset(name, read_settings(scene), scene_weather(scene), scenery=scene_scenery(scene))


def apply_preset(scene: Scene, preset: Preset, personal_too: bool = False) -> None:
    require_editable(scene)
    if preset.weather:
        apply_weather(scene, preset.weather)
    if preset.scenery:
        apply_scenery(scene, preset.scenery)
    write_settings(scene, preset.settings, personal_too, preset.covers)
    own = properties_of(scene)
    own.preset_name = preset.name
    if preset.profile:
        own.profile = preset.profile
        if not own.use_export_on_save:  # An export that a game relies on keeps its dialect.
            own.export_engine = scene_engine(scene)


def scene_engine(scene: Scene) -> str:
    """The engine that the level is for, if there is an export for it."""
    profile = PROFILES.get(properties_of(scene).profile)
    return profile.engine if profile and profile.engine else OUR_OWN


def profile_label(scene: Scene) -> str:
    """Empty until an engine has been chosen."""
    if properties_of(scene).profile not in PROFILES:
        return ""
    profile = profile_preset(properties_of(scene).profile)
    try:
        settings = read_settings(scene)
        is_stock = all(getattr(settings, name) == getattr(profile.settings, name) for name in profile.covers)
    except InputError:
        is_stock = False
    return profile.name if is_stock else f"{profile.name} (tuned)"


def save_to_menu(scene: Scene, name: str) -> None:
    name = name.strip()
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", name).strip(". ")
    if not stem:
        raise InputError("Give the preset a name")
    write_preset(menu_folder() / f"{stem}.json", replace(scene_preset(scene), name=name))
    if scene.is_editable:
        properties_of(scene).preset_name = name


def remove_from_menu(shown_name: str) -> None:
    for path in menu_folder().glob("*.json"):
        if path.stem == shown_name:
            try:
                path.unlink()
            except OSError as error:
                raise InputError(f"{path}: cannot remove: {error.strerror}") from None
            return
    raise InputError(f'You have no preset named "{shown_name}"')


def menu_folder() -> Path:
    folder = bpy.utils.user_resource("SCRIPTS", path=f"presets/{MENU_FOLDER}", create=True)
    if not folder:
        raise InputError("Blender could not create its folder for presets")
    return Path(folder)
