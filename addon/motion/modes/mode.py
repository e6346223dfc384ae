"""How a mode is declared."""

from abc import ABC, abstractmethod

from ...settings import Settings
from ..events import Event
from ..motor.motor import Motor
from ..simulation import Simulation
from ..state import Command, PlayerState


class Mode(ABC):
    """It keeps nothing itself: what it must remember goes in a `Slot`."""

    on_foot = False  # It lasts while the command asks for "walk", and moving bodies carry and crush the player.
    meets_volumes = False

    @abstractmethod
    def move(self, sim: Simulation, state: PlayerState, command: Command, events: list[Event]) -> PlayerState:
        """One tick."""

    def enter(self, motor: Motor, state: PlayerState, command: Command) -> PlayerState:
        """Runs before the first move, when a command has asked for this mode."""
        return state

    def leave(self, motor: Motor, state: PlayerState) -> PlayerState:
        """Runs when a command has asked for another mode."""
        return state

    def refit(self, motor: Motor, state: PlayerState) -> PlayerState:
        """The same player after an edit to the settings or the level, which may have left them inside something."""
        return state

    def view_settings(self, settings: Settings) -> Settings:
        """The settings that the camera and the mouse use in this mode."""
        return settings

    def describe(self, state: PlayerState) -> str:
        """Completes "The player is ..."."""
        return "on the ground" if state.grounded else "in the air"
