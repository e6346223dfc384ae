"""The preset file: a named set of settings."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .. import values
from ..settings import Settings, specs_of
from ..settings.added import added_values
from ..settings.scenery import Scenery
from .document import reading
from .files import json_text, read_json
from .scenery import read_scenery
from .weather import WeatherPreset, read_section, section_content
from .writing import write_text

FORMAT = "footfall.preset"
VERSION = 1
SECTIONS = ("checksum", "name", "controller", "weather", "scenery")


@dataclass(frozen=True)
class Preset:
    name: str = "Default"
    settings: Settings = field(default_factory=Settings)
    weather: WeatherPreset | None = None  # A preset without it leaves a scene's weather alone.
    warnings: tuple[str, ...] = field(default=(), compare=False)  # Those from reading the file.
    scenery: Scenery | None = field(default=None, kw_only=True)  # Without it, a scene's is left alone.
    # A profile or an engine's file sets only the settings in `covers`. `profile` is the one that it is based on.
    covers: frozenset[str] | None = field(default=None, compare=False, kw_only=True)
    profile: str = field(default="", compare=False, kw_only=True)

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that this preset replaces."""
        return {name: each for name, each in _flat(self.settings).items() if self.covers is None or name in self.covers}


def _flat(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in specs_of(Settings)} | added_values(settings)


def read_preset(path: Path) -> Preset:
    with reading(path) as reader:
        content = reader.document(read_json(path), FORMAT, VERSION, SECTIONS)
        name = values.text("name", content.get("name", path.stem))
        given = reader.settings("controller", content.get("controller", {}))
        settings = Settings(**given)
        if (
            "crouch_height" in given
            and settings.use_crouch
            and abs(settings.crouched_height - settings.crouch_height) > 1e-9
        ):
            reader.warn(
                f"controller.crouch_height is {settings.crouch_height:g} but acts as {settings.crouched_height:g}, "
                "since it must lie between two radii and the standing height"
            )
        if settings.near_clipping >= settings.far_clipping:
            reader.warn("controller.near_clipping is not below far_clipping, so the player would see nothing")
        weather = read_section(reader, content["weather"]) if "weather" in content else None
        scenery = read_scenery(reader, content["scenery"]) if "scenery" in content else None
        return Preset(name, settings, weather, tuple(reader.warnings), scenery=scenery)


def preset_text(preset: Preset) -> str:
    content = {"format": FORMAT, "version": VERSION, "name": preset.name, "controller": _flat(preset.settings)}
    if preset.weather:
        content["weather"] = section_content(preset.weather)
    if preset.scenery:
        content["scenery"] = asdict(preset.scenery)
    return json_text(content, ("controller", "weather", "scenery"))


def write_preset(path: Path, preset: Preset) -> None:
    write_text(path, preset_text(preset), FORMAT)
