"""A walk's time in the helicopter: its chase camera, and the spot below."""

from ...cameras.chase import Chase
from ...motion import Controller, State
from ...motion.modes.landing import spot_below
from ...motion.motor.hull import Hull
from ...motion.state import Craft

_SURVEY_SECONDS = 0.2


class Flight:
    def __init__(self, controller: Controller, state: State, craft: Craft) -> None:
        self.craft, self.chase = craft, Chase(state, craft)
        self._controller, self._hull = controller, Hull(controller.world, controller.settings)
        self.spot = spot_below(controller, self._hull, state.position)
        self._surveyed = 0.0  # Seconds ago.

    def follow(self, controller: Controller, state: State, craft: Craft) -> None:
        """After each tick."""
        self.craft = craft
        self.chase.follow(state, craft, controller.settings)
        self._surveyed += controller.dt

    def survey(self, controller: Controller, state: State) -> None:
        """With a hull of its own, whose tall neighbourhood would slow the one that flies."""
        if self._surveyed >= _SURVEY_SECONDS:
            if controller is not self._controller:
                self._controller, self._hull = controller, Hull(controller.world, controller.settings)
            self.spot, self._surveyed = spot_below(controller, self._hull, state.position), 0.0
