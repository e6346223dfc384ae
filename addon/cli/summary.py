"""A few lines on how a replay went."""

from math import dist

from ..blender.level.level import Level
from ..motion import Command, RouteStep, Triggers
from ..motion.blockage import find_blockage
from ..motion.character import Character
from ..motion.events import Teleported
from ..motion.modes import MODES
from ..vectors import Vec3

_MOST_LISTED = 5
_RESPAWNS = {
    "fall": "Fell out of the level from",
    "kill": "Killed by {}, coming from",
    "crush": "Crushed by {} at",
    "landing": "Fell too far onto {}, from",
}


class Summary:
    def __init__(self, level: Level) -> None:
        self._triggers = Triggers(level.triggers)
        self._entered: dict[str, None] = {}
        self._respawns: list[str] = []
        self._ticks, self._seconds, self._metres = 0, 0.0, 0.0
        self._position: Vec3 | None = None
        self._command = Command()

    def add(self, player: Character, step: RouteStep) -> None:
        """After each tick."""
        state = player.state
        self._ticks += 1
        self._seconds += player.motor.dt
        if respawn := player.last.respawn:
            self._respawns.append(f"{_RESPAWNS[respawn.cause].format(respawn.by)} {_point(respawn.origin)}")
        elif not (step.teleport or player.last.find(Teleported)):
            self._metres += dist(state.position, self._position or state.home)
        self._position, self._command = state.position, step.command
        self._entered.update((body.label, None) for body in self._triggers.holding(state, player.settings))

    def text(self, player: Character) -> str:
        state = player.state
        lines = [
            f"{self._ticks} ticks, {self._seconds:.2f} s, {self._metres:.2f} m travelled",
            f"Ended at {_point(state.position)}, {MODES[state.mode].describe(state)}",
        ]
        if blockage := find_blockage(player.motor, player.last, self._command):
            lines.append(f"Blocked. {blockage.message}")
        lines += self._respawns[:_MOST_LISTED]
        if len(self._respawns) > _MOST_LISTED:
            lines.append(f"Respawned {len(self._respawns) - _MOST_LISTED} more times")
        if self._entered:
            lines.append("Entered triggers: " + ", ".join(self._entered))
        return "\n".join(lines)


def _point(point: Vec3) -> str:
    return ", ".join(f"{part:z.2f}" for part in point)
