"""Writes a preset for an engine, and says what the engine will not get."""

from dataclasses import dataclass, field
from pathlib import Path

from ... import values
from ...errors import InputError
from ...settings import Settings, specs_of
from ...settings.added import export_notes
from ...settings.scope import has_effect
from ..checksum import existing_text, is_unedited, with_checksum
from ..files import json_text
from ..preset import FORMAT, Preset, preset_text
from ..weather import WeatherPreset
from ..writing import kind_of, write_text
from .dialect import Dialect
from .dialects import DIALECTS, ENGINE_OF_EXTENSION, NOT_EXPRESSED, VERSION
from .godot_scene import scene_text
from .godot_text import template
from .unigine import SECTION
from .unigine_prop import prop_text

OUR_OWN = "footfall"  # The engine ID that stands for a plain preset.


@dataclass
class Export:
    path: Path
    text: str
    dialect: Dialect | None = None
    lost: list[str] = field(default_factory=list)  # Settings that matter to this player, and have no field.
    notes: list[str] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)
    kept_script: str = ""  # The note, if the script beside the file had been edited.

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
    notes += export_notes(settings)
    if preset.weather not in (None, WeatherPreset()):
        notes.append("The weather is not in this file: it has exports of its own.")
    header = {"format": dialect.format, "version": VERSION, "name": preset.name, "notes": notes, NOT_EXPRESSED: kept}
    if extension == ".tscn":
        text = scene_text(header, sections, settings)
    elif extension == ".prop":
        text = prop_text(header, sections[SECTION])
    else:
        content = {key: header[key] for key in ("format", "version", "name")} | sections | header
        text = json_text(content, (*sections, "notes", NOT_EXPRESSED))
    lost = [name for name in kept if has_effect(name, settings)]
    return Export(path, with_checksum(text, extension), dialect, lost, notes)


def export_preset(path: Path, preset: Preset, engine: str = OUR_OWN, checksum: bool = False) -> Export:
    """An engine's file always has a checksum. A plain preset is meant for editing, so it gets one only if asked."""
    export = plan_export(path, preset, engine)
    return _write(export, checksum, is_unedited(existing_text(path)))


def repeat_export(path: Path, preset: Preset, engine: str, last_text: str) -> Export:
    """Nobody is asked, so an edited file is kept. `last_text` is what a file without a checksum should hold."""
    export, text = plan_export(path, preset, engine), existing_text(path)
    unedited = is_unedited(text, last_text) or is_unedited(text, export.text)
    if not unedited and path.is_file() and path.stat().st_size:
        if kind_of(path) not in (FORMAT, *(each.format for each in DIALECTS.values())):
            raise InputError(f"{path.name} is not a Footfall export, so it was kept. Choose another file")
        raise InputError(f"{path.name} differs from the last export, so it was kept. To replace it, export by hand")
    return _write(export, True, unedited)


def _write(export: Export, checksum: bool, unedited: bool) -> Export:
    path, dialect = export.path, export.dialect
    if checksum and not dialect:
        export.text = with_checksum(export.text, ".json")
    if existing_text(path) != export.text:  # An engine imports a file again whenever it is touched.
        # An unedited export holds nobody's work, so one for another engine may replace it.
        write_text(path, export.text, kind_of(path) if unedited else dialect.format if dialect else FORMAT)
    export.written.append(path)
    if dialect and dialect.script:
        script, text = path.with_name(dialect.script), template(dialect.script)
        if not script.exists():
            write_text(script, text, "an engine's script")
            export.written.append(script)
        elif existing_text(script) != text:
            export.kept_script = f"{script.name} differs from Footfall's, so it was kept. Delete it to get a new one."
            export.notes.append(export.kept_script)
    return export
