"""Running."""

from collections.abc import Sequence

from ...settings import Settings
from ..state import Command, PlayerState
from .ability import Ability, Manoeuvre, Reach


class Run(Ability):
    name = "Run"

    def is_enabled(self, settings: Settings) -> bool:
        return settings.use_run

    def speed(self, settings: Settings, state: PlayerState, command: Command, speed: float) -> float:
        return settings.run_speed if command.run != settings.use_run_default else speed

    def reach(self, settings: Settings, reach: Reach) -> Reach:
        return reach._replace(speed=settings.top_speed)

    def manoeuvres(self, settings: Settings) -> Sequence[Manoeuvre]:
        walks = settings.use_run_default
        sprints = (settings.run_speed > settings.walk_speed) != walks
        return (
            Manoeuvre("walk", lambda command, _: command._replace(run=walks)),
            Manoeuvre("sprint", lambda command, _: command._replace(run=sprints)),
        )
