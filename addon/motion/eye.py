"""Where the player looks from: between two ticks, and lagging behind steps."""

from math import exp
from typing import NamedTuple

from ..settings import Settings
from ..vectors import Vec3, to_world
from .events import Teleported, Tick
from .state import PlayerState

_SETTLED = 3.0  # Time constants in `step_smoothing`, after which 5% of a step is left.


class Viewpoint(NamedTuple):
    position: Vec3
    heading: float
    pitch: float


class FirstPersonCamera:
    def __init__(self, state: PlayerState) -> None:
        self._before = self._after = state
        self._lag_before = self._lag = 0.0

    def advance(self, tick: Tick, settings: Settings, cut: bool = False) -> None:
        """`cut` is true when the player was put in their place, and did not travel there."""
        state = tick.state
        if cut or tick.respawn or tick.find(Teleported):
            self._before = self._after = state
            self._lag_before = self._lag = 0.0
            return
        self._before, self._after, self._lag_before = self._after, state, self._lag
        time = settings.step_smoothing
        decay = exp(-_SETTLED / (time * settings.player_fps)) if time else 0.0
        most = max(settings.step_limit, settings.capsule_radius)
        self._lag = min(max((self._lag + tick.step_rise) * decay, -most), most)

    def feet(self, blend: float = 1.0) -> Vec3:
        (ax, ay, az), (bx, by, bz) = self._before.position, self._after.position
        return ax + (bx - ax) * blend, ay + (by - ay) * blend, az + (bz - az) * blend

    def position(self, settings: Settings, heading: float, blend: float = 1.0) -> Vec3:
        x, y, z = self.feet(blend)
        height = self._before.height + (self._after.height - self._before.height) * blend
        lag = self._lag_before + (self._lag - self._lag_before) * blend
        dx, dy = to_world(*settings.camera_position_offset[:2], heading)
        return x + dx, y + dy, z + settings.eye_height(height) - lag
