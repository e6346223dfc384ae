"""Windows refuses a file for a moment while another process renames or scans it."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

_TRIES, _SECONDS_BETWEEN = 200, 0.003


def retrying(action: Callable[..., T], *arguments: Any) -> T:
    for _ in range(_TRIES):
        try:
            return action(*arguments)
        except PermissionError:
            time.sleep(_SECONDS_BETWEEN)
    return action(*arguments)
