"""Starts the mode "pull_up", which ends a mantle, a swim and a ladder alike."""

from ..vectors import ZERO
from .motor.ledge import Ledge
from .state import PlayerState, Slot

LEDGE = Slot[Ledge | None]("ledge", None)


def pull_up(state: PlayerState, ledge: Ledge) -> PlayerState:
    crouched = state.crouched or ledge.height < state.height
    return LEDGE.set(state.detached("pull_up")._replace(velocity=ZERO, height=ledge.height, crouched=crouched), ledge)
