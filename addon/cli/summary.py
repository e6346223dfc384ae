"""A few lines on how a replay went."""

from math import dist
from typing import TYPE_CHECKING

from ..motion import Command, Player, RouteStep, Triggers, explain
from ..vectors import Vec3

if TYPE_CHECKING:
    from ..blender.level.reader import Level

_MOST_LISTED = 5


class Summary:
    def __init__(self, level: "Level") -> None:
        self._triggers = Triggers(level.triggers)
        self._entered: dict[str, None] = {}
        self._mishaps: list[str] = []
        self._ticks, self._seconds, self._metres = 0, 0.0, 0.0
        self._position: Vec3 | None = None
        self._command = Command()

    def add(self, player: Player, step: RouteStep) -> None:
        """After each tick."""
        state = player.state
        self._ticks += 1
        self._seconds += player.controller.dt
        if state.fell_from:
            what = "Fell out of the level from"
            if state.crushed_by or state.killed_by:
                what = (
                    f"Crushed by {state.crushed_by} at"
                    if state.crushed_by
                    else f"Killed by {state.killed_by}, coming from"
                )
            self._mishaps.append(f"{what} {_point(state.fell_from)}")
        elif not step.teleport:
            self._metres += dist(state.position, self._position or state.home)
        self._position, self._command = state.position, step.command
        self._entered.update((body.label, None) for body in self._triggers.holding(state, player.settings))

    def text(self, player: Player) -> str:
        state = player.state
        where = "on the ground" if state.grounded else "in a classic walk" if state.glide else "in the air"
        if state.craft:
            where = "in the helicopter, " + ("landed" if state.craft.landed else "in the air")
        lines = [
            f"{self._ticks} ticks, {self._seconds:.2f} s, {self._metres:.2f} m travelled",
            f"Ended at {_point(state.position)}, {where}",
        ]
        if not state.flying and (blockage := explain(player.controller, state, self._command)):
            lines.append(f"Blocked. {blockage.message}")
        lines += self._mishaps[:_MOST_LISTED]
        if len(self._mishaps) > _MOST_LISTED:
            lines.append(f"Respawned {len(self._mishaps) - _MOST_LISTED} more times")
        if self._entered:
            lines.append("Entered triggers: " + ", ".join(self._entered))
        return "\n".join(lines)


def _point(point: Vec3) -> str:
    return ", ".join(f"{part:z.2f}" for part in point)
