"""Writes a preset for an engine, and says what the engine will not get."""

from dataclasses import dataclass, field
from pathlib import Path

from ... import values
from ...errors import InputError
from ...settings import Settings, specs_of
from ...settings.scope import has_effect
from ..files import json_text, read_text, write_text
from ..preset import FORMAT, Preset, preset_text
from ..weather import WeatherPreset
from .dialect import Dialect
from .dialects import DIALECTS, ENGINE_OF_EXTENSION, NOT_EXPRESSED, VERSION
from .godot_scene import scene_text
from .unigine import SECTION
from .unigine_prop import prop_text

OUR_OWN = "footfall"  # The engine ID that stands for a plain preset.
_TEMPLATES = Path(__file__).with_name("templates")


@dataclass
class Export:
    path: Path
    text: str
    dialect: Dialect | None = None
    lost: list[str] = field(default_factory=list)  # Settings that matter to this player, and have no field.
    notes: list[str] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)

    def lost_by_group(self, labels: bool = False) -> list[str]:
        groups: dict[str, list[str]] = {}
        for spec in map(specs_of(Settings).__getitem__, self.lost):
            groups.setdefault(spec.group, []).append(spec.label if labels else spec.name)
        return [f"{group}: {', '.join(names)}" for group, names in groups.items()]


def plan_export(path: Path, preset: Preset, engine: str = OUR_OWN) -> Export:
    """What `export_preset` would write. A .tscn or .prop path implies its engine."""
    extension = path.suffix.lower()
    if engine == OUR_OWN:
        engine = ENGINE_OF_EXTENSION.get(extension, OUR_OWN)
    if engine == OUR_OWN:
        return Export(path, preset_text(preset))
    if engine not in DIALECTS:
        raise values.refusal("the engine", engine, "one of " + ", ".join(DIALECTS))
    dialect, settings = DIALECTS[engine], preset.settings
    if extension not in dialect.extensions:
        raise InputError(f"{path}: for {dialect.label} the name must end in {' or '.join(dialect.extensions)}")

    kept, notes, sections = dialect.not_expressed(settings), dialect.notes(settings), dialect.sections(settings)
    if preset.weather not in (None, WeatherPreset()):
        notes.append("The weather is not in this file: it has exports of its own.")
    header = {"format": dialect.format, "version": VERSION, "name": preset.name, "notes": notes, NOT_EXPRESSED: kept}
    if extension == ".tscn":
        text = scene_text(header, sections, _template("player.gd"))
    elif extension == ".prop":
        text = prop_text(header, sections[SECTION])
    else:
        content = {key: header[key] for key in ("format", "version", "name")} | sections | header
        text = json_text(content, (*sections, "notes", NOT_EXPRESSED))
    return Export(path, text, dialect, [name for name in kept if has_effect(name, settings)], notes)


def export_preset(path: Path, preset: Preset, engine: str = OUR_OWN) -> Export:
    export = plan_export(path, preset, engine)
    if _existing(path) != export.text:  # An engine imports a file again whenever it is touched.
        write_text(path, export.text)
    export.written.append(path)
    if export.dialect and export.dialect.script:
        script, text = path.with_name(export.dialect.script), _template(export.dialect.script)
        if not script.exists():
            write_text(script, text)
            export.written.append(script)
        elif _existing(script) != text:
            export.notes.append(f"{script.name} differs from Footfall's, so it was kept. Delete it to get a new one.")
    return export


def holds_an_export(path: Path) -> bool:
    formats = (FORMAT, *(each.format for each in DIALECTS.values()))
    text = _existing(path)
    return any(f'"format": "{each}"' in text or f'footfall_format = "{each}"' in text for each in formats)


def _template(name: str) -> str:
    # The suffix keeps Python's tools off a script that only Unreal can run.
    return (_TEMPLATES / f"{name}.txt").read_text("utf-8")


def _existing(path: Path) -> str:
    try:
        return read_text(path) if path.is_file() else ""
    except (InputError, OSError):
        return ""
