"""Pulling up onto a ledge from the air."""

from collections.abc import Sequence

from ...settings import Settings
from ..events import Event
from ..motor.ledge import find_ledge
from ..motor.motor import Motor
from ..pulling_up import pull_up
from ..state import Command, PlayerState
from .ability import PASSIVE, Ability, Manoeuvre, Obstacle, Reach


class Mantle(Ability):
    name = "Mantle"

    def is_enabled(self, settings: Settings) -> bool:
        return settings.mantle_height > 0

    def update(self, motor: Motor, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        if state.footing or not any(command.move):
            return state
        highest = state.position[2] + motor.settings.mantle_height
        ledge = find_ledge(motor, state.position, state.height, command.wish, highest)
        return pull_up(state, ledge) if ledge else state

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach._replace(ledge_catch=max(reach.ledge_catch, settings.mantle_height))

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        return PASSIVE

    def obstacles(self, settings: Settings) -> Sequence[Obstacle]:
        return (Obstacle("ledge", "Mantle up"),)
