"""The states and climates that a world may use."""

from collections.abc import Iterable, Mapping
from typing import Any

from .. import values
from .builtin import CLIMATES, STATES
from .entries import Climate, State


class Registry:
    """Entries are given in the library's shape. A refused change leaves the registry as it was."""

    def __init__(self, states: Iterable[State] = STATES, climates: Iterable[Climate] = CLIMATES) -> None:
        self.states = {each.id: each for each in states}
        self.climates = {each.id: each for each in climates}

    def register_state(self, content: Any, field: str = "state") -> None:
        state = State.from_content(content, field)
        self.states[state.id] = state

    def register_climate(self, content: Any, field: str = "climate") -> None:
        climate = Climate.from_content(content, field)
        self.climates[climate.id] = climate

    def patch_state(self, name: str, partial: Any, field: str = "") -> None:
        if name in self.states:
            self.register_state(_patched(self.states[name], partial, field or name), field or name)

    def patch_climate(self, name: str, partial: Any, field: str = "") -> None:
        if name in self.climates:
            self.register_climate(_patched(self.climates[name], partial, field or name), field or name)

    def remove_state(self, name: str) -> None:
        self.states.pop(name, None)

    def remove_climate(self, name: str) -> None:
        self.climates.pop(name, None)

    def state(self, name: Any, field: str = "state") -> State:
        if not isinstance(name, str) or name not in self.states:
            raise values.refusal(field, name, "one of " + ", ".join(self.states))
        return self.states[name]

    def climate(self, name: Any, field: str = "climate") -> Climate:
        if not isinstance(name, str) or name not in self.climates:
            raise values.refusal(field, name, "one of " + ", ".join(self.climates))
        return self.climates[name]


def _patched(entry: State | Climate, partial: Any, field: str) -> Any:
    if values.mapping(field, partial).get("id", entry.id) != entry.id:
        raise values.refusal(f"{field}.id", partial["id"], "left as it is; add an entry to use another id")
    return _merged(entry.content(), partial)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}
    return new
