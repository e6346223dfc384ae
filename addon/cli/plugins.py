"""--plugin"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import InputError
from ..worker.plugins import load_plugin, plugins_fault, unload_plugin


@contextmanager
def loaded(paths: Sequence[Path]) -> Iterator[None]:
    """An error in a plugin's code is the user's to mend, so it is bad input and not a crash."""
    with ExitStack() as undo:
        for path in paths:
            load_plugin(path)
            undo.callback(unload_plugin, path)
        try:
            yield
        except Exception as error:
            if fault := plugins_fault(error):
                raise InputError(fault) from None
            raise
