"""(state, command, settings, world) -> state. Walking, replay and the gym all call `Controller.step`."""

from .blockage import Blockage, explain
from .controller import Controller
from .eye import Eye
from .route import Player, Route, RouteStep, play
from .state import Command, Footing, State
from .volumes.triggers import Triggers

__all__ = [
    "Blockage", "Command", "Controller", "Eye", "Footing", "Player", "Route", "RouteStep", "State", "Triggers",
    "explain", "play",
]  # fmt: skip
