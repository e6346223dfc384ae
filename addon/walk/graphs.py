"""The profiler's figures, one row for each tick."""

from collections import deque
from math import hypot

from ..motion.events import HitCeiling, Tick
from ..motion.motor.trace import TickTrace

HISTORY = 240  # Ticks.
_AVERAGED = 15


class Graphs:
    def __init__(self) -> None:
        self.series: dict[str, deque[float]] = {}
        self._speeds: deque[float] = deque(maxlen=_AVERAGED)

    def add(self, tick: Tick, speed: float, trace: TickTrace) -> None:
        state = tick.state
        self._speeds.append(speed)
        figures = {
            "horizontal_speed": hypot(*state.velocity[:2]),
            "vertical_speed": state.velocity[2],
            "up_contacts": len(trace.up),
            "side_contacts": len(trace.side),
            "down_contacts": len(trace.down),
            "is_ground": state.grounded,
            "is_ceiling": bool(tick.find(HitCeiling)),
            "is_crouch": state.crouched,
            "average_speed": sum(self._speeds) / len(self._speeds),
            "auto_stepping": tick.step_rise > 0.002,
        }
        for name, figure in figures.items():
            self.series.setdefault(name, deque(maxlen=HISTORY)).append(figure)
