"""The camera that follows a player, in a live walk and in a baked route alike."""

from ..cameras.chase import Chase
from ..motion.character import Character
from ..motion.eye import FirstPersonCamera, Viewpoint
from ..motion.route import RouteStep
from ..settings import Settings
from .modes import MODE_UIS


class PlayerCamera:
    def __init__(self, player: Character) -> None:
        self.eye = FirstPersonCamera(player.state)
        self.chase: Chase | None = None
        self._player = player

    def follow(self, step: RouteStep) -> bool:
        """Call it after the player has played the step. Returns whether the view cuts, and does not travel."""
        tick, settings = self._player.last, self._player.settings
        position, heading = tick.state.position, MODE_UIS[tick.state.mode].chase_heading(tick.state)
        cut = bool(step.teleport or tick.respawn) or (self.chase is None) != (heading is None)
        self.eye.advance(tick, settings, cut)
        if cut:
            self.chase = None if heading is None else Chase(position, heading)
        if self.chase and heading is not None:
            self.chase.follow(position, heading, settings)
        return cut

    def viewpoint(self, view_settings: Settings, heading: float, pitch: float, blend: float = 1.0) -> Viewpoint:
        if self.chase:
            return self.chase.viewpoint(self._player.motor, blend)
        return Viewpoint(self.eye.position(view_settings, heading, blend), heading, pitch)
