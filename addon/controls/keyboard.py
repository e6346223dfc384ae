"""Turns presses and releases of keys and pad buttons into what the player wants."""

from typing import NamedTuple

from ..settings import Settings
from ..settings.keys import same_key
from .bindings import ARROWS, actions_by_key
from .schemes import SCHEMES


class Intent(NamedTuple):
    right: float = 0.0
    forward: float = 0.0
    run: bool = False
    crouch: bool = False
    jump: bool = False  # Newly pressed.
    rise: float = 0.0
    dash: bool = False  # Newly pressed.


class Keyboard:
    def __init__(self, settings: Settings) -> None:
        self._held: set[str] = set()
        self._tapped: set[str] = set()  # So that a press and release between two ticks still counts.
        self._toggled: set[str] = set()
        self.configure(settings)

    def configure(self, settings: Settings, mode: str = "walk") -> None:
        """Keys that are down stay down."""
        self._scheme = SCHEMES[mode]
        self._actions = (ARROWS if self._scheme.arrows_move else {}) | actions_by_key(settings)
        self._toggles = {
            action for action, on in (("run", settings.toggle_run), ("crouch", settings.toggle_crouch)) if on
        }
        self._toggled &= self._toggles

    def press(self, key: str) -> list[str]:
        """Returns the actions that this press starts."""
        if key in self._held:
            return []
        self._held.add(key)
        actions = self._actions.get(same_key(key), [])
        self._tapped.update(actions)
        self._toggled ^= self._toggles.intersection(actions)
        return actions

    def release(self, key: str) -> None:
        self._held.discard(key)

    def release_all(self) -> None:
        self._held.clear()
        self._tapped.clear()

    def take_intent(self) -> Intent:
        """The intent for one tick."""
        tapped, self._tapped = self._tapped, set()
        down = tapped.union(*(self._actions.get(same_key(key), ()) for key in self._held))
        active = (down - self._toggles) | self._toggled
        if self._scheme.forward_and_left_win:
            down -= {loser for winner, loser in (("forward", "backward"), ("left", "right")) if winner in down}
        return Intent(
            right=float(("right" in down) - ("left" in down)),
            forward=float(("forward" in down) - ("backward" in down)),
            run="run" in active,
            crouch="crouch" in active,
            jump="jump" in tapped,
            rise=float(("jump" in down) - ("crouch" in down)),
            dash="dash" in tapped,
        )
