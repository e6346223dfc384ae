"""Near misses: a step, ceiling, gap or slope that is only just beyond what the player can pass."""

from dataclasses import replace

from ..motion import Blockage, Command, Controller, State, explain
from ..settings import Settings
from ..vectors import to_world

MARGIN = 0.25  # Of the limit.


def near_miss_at(controller: Controller, state: State, command: Command) -> Blockage | None:
    if state.blocker is None:
        return None
    found = explain(controller, state, command)
    if found and found.kind == "wall":
        found = _lintel(controller, state, command)
    # Gaps are measured by `openings`, which sees both sides even when the player touches only one.
    if found is None or found.measured is None or found.limit is None or found.kind == "gap_too_narrow":
        return None
    miss = abs(found.measured - found.limit)
    if miss > MARGIN * found.limit + 1e-4:
        return None
    if found.kind == "slope_too_steep" and miss < 1:  # In whole degrees the two figures would read alike.
        found = found._replace(reason=f"{found.reason.rsplit(' ', 3)[0]} {found.measured:.2f}°, limit {found.limit:g}°")
    return found


def eased(settings: Settings, blockage: Blockage) -> Settings:
    """The player for whom this kind of limit is a quarter more generous."""
    more, less = 1 + MARGIN + 0.01, 1 - MARGIN - 0.01
    if blockage.kind == "step_too_high":
        name = "max_step_height" if settings.use_auto_stepping else "min_step_height"
        changes: dict[str, float] = {name: settings.step_limit * more}
        return replace(settings, **changes)  # type: ignore[arg-type]
    if blockage.kind == "slope_too_steep":
        return replace(
            settings,
            max_ground_angle=min(89.0, settings.max_ground_angle * more),
            max_stair_angle=min(89.0, settings.max_stair_angle * more),
        )
    if blockage.kind == "gap_too_narrow":
        radius = settings.capsule_radius * less
        return replace(settings, capsule_radius=radius, capsule_height=settings.standing_height - 2 * radius)
    height = (blockage.limit or settings.standing_height) * less
    radius = min(settings.capsule_radius, height / 2)
    return replace(settings, capsule_radius=radius, capsule_height=height - 2 * radius)


def _lintel(controller: Controller, state: State, command: Command) -> Blockage | None:
    """A lintel that meets the capsule's straight side looks like a wall, until shorter capsules are tried."""
    capsule, needed = controller.capsule, state.height
    move = (*to_world(0.0, capsule.radius + 0.02, command.heading), 0.0)
    fits, stuck = max(needed * (1 - MARGIN) - 0.005, 2 * capsule.radius), needed
    if state.blocker is None or capsule.sweep(state.position, fits, move)[2]:
        return None
    while stuck - fits > 0.001:
        height = (fits + stuck) / 2
        fits, stuck = (fits, height) if capsule.sweep(state.position, height, move)[2] else (height, stuck)
    room, hit = stuck + 0.001, state.blocker
    reason = f"Headroom {room:.2f} m, needs {needed:.2f} m"
    return Blockage("ceiling_too_low", reason, hit.triangle.body, hit.point, room, needed) if room < needed else None
