"""Near misses: a step, ceiling, gap or slope that is only just beyond what the player can pass."""

from ...collision import Contact
from ...motion.blockage import Blockage, find_blockage
from ...motion.events import Tick
from ...motion.motor.motor import Motor
from ...motion.state import Command, PlayerState
from ...vectors import to_world

MARGIN = 0.25  # Of the limit.


def near_miss_at(motor: Motor, tick: Tick, command: Command) -> Blockage | None:
    if tick.blocker is None:
        return None
    found = find_blockage(motor, tick, command)
    if found and found.kind == "wall":
        found = _lintel(motor, tick.state, tick.blocker, command)
    # Gaps are measured by `openings`, which sees both sides even when the player touches only one.
    if found is None or found.measured is None or found.limit is None or found.kind == "gap_too_narrow":
        return None
    miss = abs(found.measured - found.limit)
    if miss > MARGIN * found.limit + 1e-4:
        return None
    if found.kind == "slope_too_steep" and miss < 1:  # In whole degrees the two figures would read alike.
        found = found._replace(reason=f"{found.reason.rsplit(' ', 3)[0]} {found.measured:.2f}°, limit {found.limit:g}°")
    return found


def _lintel(motor: Motor, state: PlayerState, hit: Contact, command: Command) -> Blockage | None:
    """A lintel that meets the capsule's straight side looks like a wall, until shorter capsules are tried."""
    capsule, needed = motor.capsule, state.height
    move = (*to_world(0.0, capsule.radius + 0.02, command.heading), 0.0)
    fits, stuck = max(needed * (1 - MARGIN) - 0.005, 2 * capsule.radius), needed
    if capsule.sweep(state.position, fits, move)[2]:
        return None
    while stuck - fits > 0.001:
        height = (fits + stuck) / 2
        fits, stuck = (fits, height) if capsule.sweep(state.position, height, move)[2] else (height, stuck)
    room = stuck + 0.001
    reason = f"Headroom {room:.2f} m, needs {needed:.2f} m"
    return Blockage("ceiling_too_low", reason, hit.triangle.body, hit.point, room, needed) if room < needed else None
