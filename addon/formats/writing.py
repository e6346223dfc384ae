"""Writes a file whole or not at all, and never in place of a file of another kind."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..values import plain
from .files import MEGABYTE, read_json, read_text

# The kind of a file that has a `format` is that format. These are the others.
BLEND = "a .blend file"
PICTURE = "a picture"
PAGE = "an audit's page"
WEATHER_OPTIONS = "the weather's options"
WEATHER_TIMELINE = "a weather timeline"

_FIRST_BYTES = (
    (BLEND, rb"BLENDER|\x28\xb5\x2f\xfd|\x1f\x8b"),  # Plain, Zstandard or gzip.
    (PICTURE, rb"\x89PNG|\xff\xd8\xff"),
    (PAGE, rb"(?s)<!doctype html>.*: Footfall audit</title>"),
    ("footfall.unigine", rb'(?s)\W*(<\?xml[^>]*>\s*)?<property [^>]*\bname="FirstPersonController"'),
)
_FORMAT_FIRST = re.compile(rb'\{\s*"format": "(footfall\.\w+)"')  # Spares parsing a large file of our own.


def write_text(path: Path, text: str, kind: str) -> None:
    """The old file stays as it was unless the new one is complete."""
    check_output(path, kind)
    replace_file(path, text.encode())


def replace_file(path: Path, content: bytes) -> None:
    """The same for a caller who knows that the old file may go."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".footfall-{os.urandom(16).hex()}.tmp"
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(content)
            return
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            os.replace(draft, target)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror}") from None


def check_output(path: Path, kind: str) -> None:
    """Refuses what `write_text` would refuse. Call it before long work, and before Blender writes a file."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: cannot write: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"{path}: cannot write: No such file or folder: {path.parent}")
        if path.is_file() and path.stat().st_size and kind_of(path) != kind:
            name = f"a {kind} file" if kind.startswith("footfall.") else kind
            raise InputError(f"{path} exists and is not {name}, so it was kept. Choose another name, or delete it")
        if path.suffix.lower() == ".blend" and kind != BLEND:
            raise InputError(f"{path}: cannot write: this output is not a .blend file. Give it another extension")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"{path}: cannot write: {'the file' if path.exists() else 'its folder'} is read-only")
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror}") from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder: {error.strerror}") from None


def kind_of(path: Path) -> str:
    """Judged by the content, not the name. It is empty for a kind that Footfall does not write."""
    with path.open("rb") as file:
        head = file.read(4096)
    for kind, pattern in _FIRST_BYTES:
        if re.match(pattern, head):
            return kind
    if found := _FORMAT_FIRST.match(head):
        return found[1].decode()
    with suppress(InputError):
        if head.startswith(b"[gd_scene"):  # A level may hold a copy of the player, but not as its root node.
            root = read_text(path).partition("\n[node ")[2].partition("\n[node ")[0]
            return "footfall.godot" if '\nmetadata/footfall_format = "footfall.godot"' in root else ""
        if isinstance(content := read_json(path, 100 * MEGABYTE), dict):
            keys = {plain(key): value for key, value in content.items()}
            if "format" not in keys and keys.keys() >= {"seed", "climate"}:
                return WEATHER_TIMELINE if "samples" in keys else WEATHER_OPTIONS
            return str(keys.get("format", "")).strip().lower()
    return ""
