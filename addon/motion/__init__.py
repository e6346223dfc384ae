"""How the player moves. `step.step` is the way in, and the names offered here are the first release's."""

from ..released import keep_path
from .blockage import Blockage
from .motor.ground import Footing
from .motor.trace import TickTrace
from .released import Controller, Craft, Eye, Passages, Player, State, explain, play
from .route import Route, RouteStep
from .state import Command
from .volumes.links import Link
from .volumes.triggers import Triggers

__all__ = [
    "Blockage", "Command", "Controller", "Eye", "Footing", "Player", "Route", "RouteStep", "State", "Triggers",
    "explain", "play",
]  # fmt: skip

keep_path("motion.blockage", explain=explain)
keep_path("motion.controller", Controller=Controller)
keep_path("motion.eye", Eye=Eye)
keep_path("motion.passages", Link=Link, Passages=Passages)
keep_path("motion.route", Player=Player, play=play)
keep_path("motion.state", Craft=Craft, State=State)
keep_path("motion.trace", TickTrace=TickTrace)
keep_path("motion.triggers", Triggers=Triggers)
