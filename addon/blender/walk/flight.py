"""A walk's time in the helicopter: its chase camera, and the spot below."""

from ...cameras.chase import Chase
from ...motion.modes.flight_model import Craft
from ...motion.modes.landing import site_below
from ...motion.motor.hull import Hull
from ...motion.motor.motor import Motor
from ...motion.state import PlayerState

_SURVEY_SECONDS = 0.2


class Flight:
    def __init__(self, motor: Motor, state: PlayerState, craft: Craft) -> None:
        self.craft, self.chase = craft, Chase(state, craft)
        self._motor, self._hull = motor, Hull(motor.world, motor.settings)
        self.spot = site_below(motor, self._hull, state.position)
        self._surveyed = 0.0  # Seconds ago.
        self.against = ""  # What the last tick ran into.

    def follow(self, motor: Motor, state: PlayerState, craft: Craft) -> None:
        """After each tick."""
        self.craft = craft
        self.chase.follow(state, craft, motor.settings)
        self._surveyed += motor.dt

    def survey(self, motor: Motor, state: PlayerState) -> None:
        """With a hull of its own, whose tall neighbourhood would slow the one that flies."""
        if self._surveyed >= _SURVEY_SECONDS:
            if motor is not self._motor:
                self._motor, self._hull = motor, Hull(motor.world, motor.settings)
            self.spot, self._surveyed = site_below(motor, self._hull, state.position), 0.0
