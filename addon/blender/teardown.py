"""Undoes temporary changes to the scene."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any


class Teardown(ExitStack):
    """Skips a callback whose data another window or a script has deleted."""

    def callback(self, callback: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        def unless_deleted() -> None:
            with suppress(ReferenceError):
                callback(*arguments, **keywords)

        return super().callback(unless_deleted)
