"""A search turns on the spot several times a second. This gives its routes a steady gaze."""

from collections import deque
from dataclasses import replace
from math import dist, hypot

from ..motion.character import replay
from ..motion.events import Tick
from ..motion.route import Route
from ..vectors import bearing, to_world
from .input import AuditInput

_LOOK_AHEAD = 0.7  # Seconds.
_TURN_TIME = 0.25
_PITCH = -15.0


def watchable(route: Route, audit_input: AuditInput) -> Route:
    """The same moves, made while looking along the way. The route itself if rounding would change how it ends."""
    sim = audit_input.simulation()
    ticks = list(replay(sim, route))
    states = [tick.state for tick in ticks]
    fps, steady, heading = audit_input.settings.player_fps, replace(route, steps=[]), None
    last = len(states) - 1 - bool(ticks[-1].respawn)
    for tick, step in enumerate(route.one_by_one()):
        here, ahead = states[min(tick, last)].position, states[min(tick + round(_LOOK_AHEAD * fps), last)].position
        dx, dy = ahead[0] - here[0], ahead[1] - here[1]
        wanted = bearing(dx, dy) if hypot(dx, dy) > 0.2 else step.command.heading
        heading = wanted if heading is None else heading
        heading += ((wanted - heading + 180) % 360 - 180) / max(1.0, _TURN_TIME * fps)
        move = to_world(*step.command.move, step.command.heading - heading)
        steady.record(step._replace(command=step.command._replace(heading=heading, move=move, pitch=_PITCH)))
    end = deque(replay(sim, steady), maxlen=1)[0]
    return steady if _alike(end, ticks[-1]) else route


def _alike(one: Tick, other: Tick) -> bool:
    ends = [tick.respawn.origin if tick.respawn else tick.state.position for tick in (one, other)]
    return bool(one.respawn) == bool(other.respawn) and dist(*ends) < 0.05
