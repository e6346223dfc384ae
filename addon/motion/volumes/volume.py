"""How a kind of volume is declared."""

from collections.abc import Hashable, Sequence
from math import inf

from ..events import Event
from ..motor.motor import Motor
from ..state import Command, PlayerState


class Volume:
    """All of a level's volumes of one kind. It keeps no state: what it must remember goes in a `Slot`."""

    parts: Sequence[Hashable] = ()  # The bodies and values that it is made from, by which an edit is noticed.
    lowest = inf  # Below this height it cannot act on a falling player.

    def intercept(self, motor: Motor, state: PlayerState, command: Command) -> PlayerState | None:
        """Runs before the move. To return a state is to take the tick over."""
        return None

    def after_move(self, motor: Motor, before: PlayerState, state: PlayerState, events: list[Event]) -> PlayerState:
        return state

    def touches(self, motor: Motor, state: PlayerState) -> bool:
        """Whether it would act on a player here. The audit's probes stop at such a place."""
        return False

    def prompt(self, state: PlayerState) -> str:
        """A line for the walk's display, or nothing."""
        return ""
