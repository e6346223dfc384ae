"""A checksummed file of numpy arrays, for what can be worked out again. Only the code that wrote one reads it."""

import json
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any
from zlib import crc32

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .sharing import retrying

SUFFIX = ".footfall-cache"
_MAGIC = b"Footfall audit cache\n"
_CHUNK = 250_000  # Bytes that are read between two pauses.


def write_arrays(path: Path, arrays: Iterable[Array]) -> None:
    """Whole or not at all, and never in place of a file of another kind."""
    # With the suffix, so that `prune` removes a draft whose writer was killed.
    draft = path.with_name(f"{path.stem}.{os.urandom(4).hex()}{SUFFIX}")
    try:
        if os.path.lexists(path) and not _is_ours(path):
            raise InputError(f"{path} exists and is not an audit's cache, so it was kept. Delete it to use the cache")
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("x+b") as file:
            try:
                start = file.write(_MAGIC + _version() + bytes(4))
                for array in arrays:
                    np.save(file, array, allow_pickle=False)
                file.seek(start)
                *_, checksum = _running_checksum(file)
                file.seek(start - 4)
                file.write(checksum)
                file.close()
                retrying(os.replace, draft, path)
            finally:
                with suppress(OSError):
                    file.close()
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror or error}") from None


def read_arrays(path: Path) -> Generator[None, None, list[Array] | None]:
    """None if the file is missing, damaged or from another version. It pauses every few milliseconds."""
    with suppress(OSError, ValueError, EOFError, MemoryError):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            if file.read(len(head := _MAGIC + _version())) != head:
                return None
            expected, start = file.read(4), file.tell()
            for checksum in _running_checksum(file):  # noqa: B007
                yield
            if checksum != expected:
                return None
            arrays, end = [], file.tell()
            file.seek(start)
            while file.tell() < end:
                arrays.append(np.load(file, allow_pickle=False))
                yield
            return arrays
    return None


def prune(folder: Path, prefix: str = "", most_files: int = 1000, most_bytes: int = 10**12) -> None:
    """Removes the oldest of our own files whose names have this prefix."""
    with suppress(OSError):
        paths = [path for path in folder.glob(f"*{SUFFIX}") if path.name.startswith(prefix) and _is_ours(path)]
        total = 0
        for count, path in enumerate(sorted(paths, key=lambda each: -each.stat().st_mtime_ns), 1):
            total += path.stat().st_size
            if count > most_files or total > most_bytes:
                path.unlink()


def json_array(content: Any) -> Array:
    return np.frombuffer(json.dumps(content, default=lambda number: number.item()).encode(), np.uint8)


def json_of(array: Array) -> Any:
    return json.loads(array.tobytes())


def _is_ours(path: Path) -> bool:
    """A file that was cut short, even to nothing, still is."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return _MAGIC.startswith(file.read(len(_MAGIC)))


def _running_checksum(file: IO[bytes]) -> Iterator[bytes]:
    checksum = 0
    yield bytes(4)
    while chunk := file.read(_CHUNK):
        checksum = crc32(chunk, checksum)
        yield checksum.to_bytes(4)


@cache
def _version() -> bytes:
    """A digest of the code that the content depends on, so that no version number can be forgotten."""
    addon = Path(__file__).parent.parent
    folders = (addon / name for name in ("audit", "collision", "motion"))
    files = [*(path for folder in folders for path in folder.rglob("*.py")), *addon.glob("formats/a*.py")]
    return blake2b(b"".join(path.read_bytes() for path in sorted(files, key=str)), digest_size=16).digest()
