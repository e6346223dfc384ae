"""All that the add-on holds in memory between calls. None of it is saved, and disabling the add-on drops it."""

from typing import Any, TypeVar

T = TypeVar("T")


class Runtime:
    """Each feature declares a class for its state, and `runtime[ThatClass]` is the one instance, made on first use."""

    def __init__(self) -> None:
        self._states: dict[type, Any] = {}

    def __getitem__(self, kind: type[T]) -> T:
        if kind not in self._states:
            self._states[kind] = kind()
        state: T = self._states[kind]
        return state

    def clear(self) -> None:
        self._states.clear()


runtime = Runtime()
