"""Where the audits of one scene keep their caches and their last result."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..audit.slices import finish
from ..audit.task import Result
from ..errors import InputError
from ..formats.array_file import SUFFIX, prune, read_arrays, write_arrays
from ..formats.audit_result import write_result

_MOST_FILES, _MOST_BYTES = 200, 1_000_000_000  # For all scenes together.


class Store(NamedTuple):
    folder: Path | None  # None keeps nothing on disk.
    name: str

    @property
    def result_path(self) -> Path | None:
        return self.folder and self.folder / f"{self.name}.result{SUFFIX}"

    def copy_caches(self, other: "Store") -> None:
        for path in self.folder.glob(f"{self.name}.player-*{SUFFIX}") if self.folder else ():
            if other.folder and (arrays := finish(read_arrays(path))):
                with suppress(InputError):
                    write_arrays(other.folder / path.name.replace(self.name, other.name, 1), arrays)

    def keep(self, result: Result) -> None:
        """If it cannot be written, the designer only has to audit again after reopening the file."""
        if path := self.result_path:
            with suppress(InputError):
                write_result(path, result)
            prune(path.parent, "", _MOST_FILES, _MOST_BYTES)
