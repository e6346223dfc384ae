"""Where the player looks from: between two ticks, and lagging behind steps."""

from math import exp
from typing import NamedTuple

from ..settings import Settings
from ..vectors import Vec3, to_world
from .state import State

_SETTLED = 3.0  # Time constants in `step_smoothing`, after which 5% of a step is left.


class Viewpoint(NamedTuple):
    position: Vec3
    heading: float
    pitch: float


class Eye:
    def __init__(self, state: State) -> None:
        self._before = self._after = state
        self._lag_before = self._lag = 0.0

    def follow(self, state: State, settings: Settings, jumped: bool = False) -> None:
        """Takes the state after a tick. `jumped` is true when the player did not travel there."""
        if jumped or state.respawned:
            self._before = self._after = state
            self._lag_before = self._lag = 0.0
            return
        self._before, self._after, self._lag_before = self._after, state, self._lag
        time = settings.step_smoothing
        decay = exp(-_SETTLED / (time * settings.player_fps)) if time else 0.0
        most = max(settings.step_limit, settings.capsule_radius)
        self._lag = min(max((self._lag + state.step_rise) * decay, -most), most)

    def feet(self, blend: float = 1.0) -> Vec3:
        (ax, ay, az), (bx, by, bz) = self._before.position, self._after.position
        return ax + (bx - ax) * blend, ay + (by - ay) * blend, az + (bz - az) * blend

    def position(self, settings: Settings, heading: float, blend: float = 1.0) -> Vec3:
        x, y, z = self.feet(blend)
        height = self._before.height + (self._after.height - self._before.height) * blend
        lag = self._lag_before + (self._lag - self._lag_before) * blend
        dx, dy = to_world(*settings.camera_position_offset[:2], heading)
        return x + dx, y + dy, z + settings.eye_height(height) - lag
