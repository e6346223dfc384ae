"""The camera that follows a player, in a live walk and in a baked route alike."""

from ..cameras.chase import Chase
from ..cameras.shoulder import Shoulder
from ..motion.character import Character
from ..motion.events import Teleported
from ..motion.eye import FirstPersonCamera, Viewpoint
from ..motion.modes.helicopter import CRAFT
from ..motion.route import RouteStep
from ..settings import Settings
from ..vectors import Vec3
from .mannequin import Mannequin
from .modes import MODE_UIS


class PlayerCamera:
    def __init__(self, player: Character, heading: float = 0.0) -> None:
        self.eye = FirstPersonCamera(player.state)
        self.chase: Chase | None = None
        self.mannequin, self._shoulder = Mannequin(heading), Shoulder()
        self._player, self._before = player, player.state

    @property
    def is_third_person(self) -> bool:
        return self._player.settings.camera_mode == "third_person" and not self.chase

    def follow(self, step: RouteStep) -> bool:
        """Call it after the player has played the step. Returns whether the view cuts, and does not travel."""
        tick, settings = self._player.last, self._player.settings
        is_chased, craft = MODE_UIS[tick.state.mode].has_chase_camera, CRAFT.get(tick.state)
        position, heading = tick.state.position, (craft or step.command).heading
        is_put = step.teleport or step.restart or tick.respawn or tick.find(Teleported)
        cut = bool(is_put) or is_chased != (self.chase is not None)
        self.eye.advance(tick, settings, cut)
        if cut:
            self.chase = Chase(position, heading) if is_chased else None
            self.mannequin, self._shoulder = Mannequin(heading), Shoulder()
        if self.chase:
            self.chase.follow(position, heading, settings)
        elif self.is_third_person:
            self.mannequin.follow(tick.state if cut else self._before, tick.state, settings)
            self._shoulder.follow(self._player.motor, self._head(settings, heading, 1.0), heading, step.command.pitch)
        self._before = tick.state
        return cut

    def viewpoint(self, view_settings: Settings, heading: float, pitch: float, blend: float = 1.0) -> Viewpoint:
        if self.chase:
            return self.chase.viewpoint(self._player.motor, blend)
        if self.is_third_person:
            head = self._head(view_settings, heading, blend)
            return Viewpoint(self._shoulder.position(self._player.motor, head, heading, pitch), heading, pitch)
        return Viewpoint(self.eye.position(view_settings, heading, blend), heading, pitch)

    def _head(self, settings: Settings, heading: float, blend: float) -> Vec3:
        """Inside the capsule, where there is surely room for the camera's arm to start."""
        (x, y, z), eye = self.eye.feet(blend), self.eye.position(settings, heading, blend)[2]
        room = 0.6 * settings.capsule_radius
        return x, y, min(max(eye, z + room), z + self._player.state.height - room)
