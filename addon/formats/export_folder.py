"""A folder of exported files inside a game's project. It lists their checksums, so that an edited one is kept."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from ..errors import InputError
from .files import MEGABYTE, read_json
from .writing import make_folder, replace_file

FOLDER, _LEDGER, _FORMAT = "footfall", "exported.json", "footfall.exported"
_BINARY = (".glb",)


@dataclass
class Written:
    new: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)  # They were edited, or are not ours.


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> Written:
    """`files` are by their paths inside the folder."""
    ledger, result = folder / _LEDGER, Written()
    known = _read_ledger(ledger)
    sums = dict(known)
    try:
        for name, content in files.items():
            path, data = folder / name, content.encode(errors="replace") if isinstance(content, str) else content
            wanted, present = _checksum(path, data), _checksum_on_disk(path)
            if present == wanted:
                result.unchanged.append(path)
            elif present in (None, known.get(name)):
                make_folder(path.parent)
                replace_file(path, data)
                result.new.append(path)
            else:
                result.kept.append(path)
                continue
            sums[name] = wanted
    finally:  # Else the files that were written before a failure would count as edited.
        if sums != known:
            content = json.dumps({"format": _FORMAT, "version": 1, "sha256": dict(sorted(sums.items()))}, indent=2)
            replace_file(ledger, f"{content}\n".encode())
    return result


def write_if_missing(path: Path, text: str) -> list[Path]:
    """For a file that is the engine's from then on."""
    if os.path.lexists(path):
        return []
    make_folder(path.parent)
    replace_file(path, text.encode(errors="replace"))
    return [path]


def _read_ledger(path: Path) -> dict[str, str]:
    if not os.path.lexists(path):
        return {}
    try:
        match read_json(path, 100 * MEGABYTE):
            case {"format": "footfall.exported", "version": 1, "sha256": dict(sums)}:
                return {name: each for name, each in sums.items() if isinstance(each, str)}
        raise InputError("it is not the list of exported files that this release writes")
    except InputError as error:
        raise InputError(f"{path}: {error}. Nothing was exported. Restore it, or delete it") from None


def _checksum_on_disk(path: Path) -> str | None:
    if not os.path.lexists(path):
        return None
    try:
        return _checksum(path, path.read_bytes()) if path.is_file() and not path.is_symlink() else ""
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror}") from None


def _checksum(path: Path, data: bytes) -> str:
    """A checkout's line endings and an added BOM are no edit."""
    if path.suffix not in _BINARY:
        data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return sha256(data).hexdigest()
