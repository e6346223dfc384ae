"""The camera that follows a player, in a live walk and in a baked route alike."""

from ..cameras.chase import Chase
from ..motion.character import Character
from ..motion.eye import FirstPersonCamera, Viewpoint
from ..motion.modes.helicopter import CRAFT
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
        is_chased, craft = MODE_UIS[tick.state.mode].has_chase_camera, CRAFT.get(tick.state)
        position, heading = tick.state.position, (craft or step.command).heading
        cut = bool(step.teleport or tick.respawn) or is_chased != (self.chase is not None)
        self.eye.advance(tick, settings, cut)
        if cut:
            self.chase = Chase(position, heading) if is_chased else None
        if self.chase:
            self.chase.follow(position, heading, settings)
        return cut

    def viewpoint(self, view_settings: Settings, heading: float, pitch: float, blend: float = 1.0) -> Viewpoint:
        if self.chase:
            return self.chase.viewpoint(self._player.motor, blend)
        return Viewpoint(self.eye.position(view_settings, heading, blend), heading, pitch)
