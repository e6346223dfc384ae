"""Reads a preset in any dialect: ours, an engine's JSON, or UNIGINE's .prop."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ... import values
from ...errors import InputError
from ..document import Reader, reading
from ..files import parse_json, read_text
from ..preset import FORMAT, Preset, read_preset
from .dialect import Dialect
from .dialects import DIALECTS, NOT_EXPRESSED, VERSION
from .profiles import profile_preset
from .unigine_prop import prop_content

_HEADER = ("checksum", "name", "notes", NOT_EXPRESSED)


def import_preset(path: Path) -> Preset:
    with reading(path) as reader:
        content = _content(path)
        header = {values.plain(key): each for key, each in content.items()} if isinstance(content, dict) else {}
        if "format" in header:
            dialect = _dialect_of_format(header["format"])
        elif dialect := _guess_dialect(header):
            reader.warn(f"it names no format, so it was read as the fields of {dialect.label}")
            content = {"format": dialect.format, **({} if "version" in header else {"version": VERSION}), **content}
        if dialect:
            return _read(reader, dialect, content, path.stem)
    return read_preset(path)


def _content(path: Path) -> Any:
    text = read_text(path)
    if text.lstrip().startswith("[gd_"):
        raise InputError("a Godot scene cannot be imported; put its values in Godot's JSON dialect")
    if text.lstrip().startswith("<") or path.suffix.lower() == ".prop":
        return prop_content(text)
    return parse_json(text)


def _dialect_of_format(name: Any) -> Dialect | None:
    formats = {FORMAT: None, **{each.format: each for each in DIALECTS.values()}}
    spelling = str(name).strip().lower()
    if spelling not in formats:
        raise values.refusal("format", name, "one of " + ", ".join(formats))
    return formats[spelling]


def _field_names(dialect: Dialect) -> tuple[str, ...]:
    return (*(each.name for each in dialect.fields), *dialect.aliases, *dialect.ignored)


def _sections(dialect: Dialect) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.section for each in dialect.fields))


def _guess_dialect(header: dict[str, Any]) -> Dialect | None:
    """The engine that has the most of a bare file's keys. Units differ, so a tie is not guessed at."""
    if "controller" in header:
        return None  # One of ours, and its reader says what is missing.
    keys = {*header, *(values.plain(key) for each in header.values() if isinstance(each, dict) for key in each)}
    scores = {
        each.id: len(keys.intersection(map(values.plain, {*_field_names(each), *_sections(each)} - {*each.borrowed})))
        for each in DIALECTS.values()
    }
    best = [DIALECTS[name] for name, score in scores.items() if score == max(scores.values()) > 0]
    if len(best) > 1:
        formats = " or ".join(f'"{each.format}"' for each in best)
        raise InputError(f'these fields fit more than one engine; add "version": {VERSION} and "format": {formats}')
    return best[0] if best else None


def _read(reader: Reader, dialect: Dialect, content: Any, stem: str) -> Preset:
    names, sections = _field_names(dialect), _sections(dialect)
    top = reader.document(content, dialect.format, VERSION, (*_HEADER, *sections, *names))
    given: dict[str, Any] = {}
    for part in (top, *(reader.fields(section, top[section], names) for section in sections if section in top)):
        for key, value in part.items():
            name = dialect.aliases.get(key, key)
            if name in given and given[name] != value:
                raise InputError(f"{name} is given twice, with different values; keep one")
            if key in names and key not in dialect.ignored:
                given[name] = value
    if not given:
        raise InputError(f"it has none of the fields of {dialect.label}'s player, such as {dialect.fields[0].name}")
    dialect.check_fields(given, "notes" in top, reader.warn)
    profile = profile_preset(dialect.id)
    base = profile.settings
    changes = dialect.read(given, reader.settings(NOT_EXPRESSED, top.get(NOT_EXPRESSED, {})), base, reader.warn)
    return Preset(
        values.text("name", top.get("name", stem)), replace(base, **changes), warnings=tuple(reader.warnings),
        covers=frozenset((*profile.changes, *changes)), profile=dialect.id,
    )  # fmt: skip
