"""Tells whether a file has been edited since Footfall wrote it."""

import re
import zlib
from pathlib import Path

from ..errors import InputError
from .files import MEGABYTE, read_text

# For each extension: how the line before which the checksum goes begins, and the checksum's own line.
_PLACES = {
    ".json": ('  "name"', '  "checksum": "{}",'),
    ".tscn": ("metadata/footfall_name", 'metadata/footfall_checksum = "{}"'),
    ".prop": ("\t<parameter", '\t<!-- Footfall checksum "{}" -->'),
}
_LINE = re.compile(
    r'^(?:  "checksum":|metadata/footfall_checksum =|\t<!-- Footfall checksum) "(\w+)"(?:,| -->)?\n', re.M
)
_PROPERTY = re.compile(r"^((?:metadata/)?\w+) = .*$", re.M)
_FIRST_SCENE = "843da104"  # The checksum of release 0.1's Godot player, with its script but without its values.
_REMARKS = ('editor_description = "Written by Footfall.', "metadata/footfall_not_expressed")


def checksum_of(text: str) -> str:
    return f"{zlib.crc32(text.strip().encode(errors='replace')):08x}"


def with_checksum(text: str, extension: str) -> str:
    before, line = _PLACES.get(extension.lower(), _PLACES[".json"])
    return text.replace(f"\n{before}", f"\n{line.format(checksum_of(text))}\n{before}", 1)


def is_unedited(text: str, expected: str = "") -> bool:
    """A text with no checksum is compared with `expected`, which may have gained fields since it was written."""
    if not text:
        return False
    if found := _LINE.search(text):
        return found[1] == checksum_of(_LINE.sub("", text, 1))
    old, new = _lines(text), _lines(_LINE.sub("", expected, 1))
    if text.startswith("[gd_scene"):
        values = (line for line in old if _PROPERTY.match(line) and not line.startswith(_REMARKS))
        return checksum_of(_PROPERTY.sub(r"\1", text)) == _FIRST_SCENE and set(values) <= set(new)
    remaining = iter(new)
    return all(line in remaining for line in old)


def existing_text(path: Path) -> str:
    """Empty if it cannot be read. A checkout's line endings and an added BOM make no difference."""
    try:
        return read_text(path, 100 * MEGABYTE) if path.is_file() else ""
    except (InputError, OSError):
        return ""


def _lines(text: str) -> list[str]:
    """Leaves out the comment of a .prop, whose notes change from release to release."""
    return [line.rstrip(",") for line in text.strip().split("\n") if not line.startswith("\t<!-- Footfall:")]
