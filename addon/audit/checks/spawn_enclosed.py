"""A spawn that is inside a solid, or from which the player cannot get anywhere."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ...vectors import UP, Vec3, add_scaled
from ..explore.exploration import Exploration
from ..shells import Bounds, Shell, shells_of
from .check import CandidateFinding, FindingKind

_SUNK = 0.5  # A marker that is left less deep in the ground than this is only carelessly placed.
_CLOSET = 2.0  # The longest straight walk in one.
_WEDGED = 0.1
_LARGEST_BOTTOMLESS = 12.0  # Square metres. A larger shell with no underside is taken for walls and a roof.
_OVERHANG = 0.5  # How far the rest of the level must reach past a shell to be outside it.


def _detect(found: Exploration) -> Iterator[CandidateFinding]:
    places = found.field.positions(found.graph.nodes())
    places[0] = found.start.state.position
    if cause := _in_solid(found, places) or _motionless(found) or _shut_in(found, places):
        (name, message), start, spawn = cause, found.start, found.input.spawn
        yield CandidateFinding(
            start, start.state.position, name, message, [spawn], intended=found.input.is_intended(spawn)
        )


def _in_solid(found: Exploration, places: Array) -> tuple[str, str] | None:
    capsule, lift = found.bot.motor.capsule, min(_SUNK, found.bot.reach.lowest_height / 2)
    point = add_scaled(found.input.spawn, UP, lift)
    solids = [body for body in capsule.world.bodies if body.is_on(capsule.mask, capsule.excluded)]
    for body in solids:
        if not (_holds(body.bounds, point) and Shell(body.triangles()).may_hold(point)):
            continue
        shells = shells_of(body)
        for shell in (each for each in shells if _holds(each.bounds, point) and each.holds(point)):
            message = f"The spawn is inside {body.label}"
            if not shell.holds(add_scaled(found.start.state.position, UP, lift)):
                return body.label, f"{message}. Footfall moves the player out, which an engine may not"
            others = [each.bounds for each in solids if each is not body]
            others += [each.bounds for each in shells if each is not shell]
            if _is_sealed(found, shell, places) and not _is_room(found, shell, others):
                return body.label, f"{message}, and the player cannot get out"
    return None


def _is_sealed(found: Exploration, shell: Shell, places: Array) -> bool:
    return found.complete and not found.graph.falls and _holds(shell.bounds, places, _SUNK)


def _is_room(found: Exploration, shell: Shell, others: list[Bounds]) -> bool:
    """A cube with its faces left outward is a solid by its shape. What tells a room is where the level is."""
    if found.goals.reached:
        return True
    if (
        not shell.has_underside(add_scaled(found.start.state.position, UP, 0.1))
        and found.graph.area > _LARGEST_BOTTOMLESS
    ):
        return True
    inside = [all(_holds(shell.bounds, corner, _OVERHANG) for corner in bounds) for bounds in others]
    furniture = (low + high for (low, high), within in zip(others, inside, strict=True) if within)
    return all(inside) or any(shell.holds(twice / 2) for twice in furniture)


def _holds(bounds: Bounds, point: Vec3 | Array, margin: float = 0.0) -> bool:
    return bool((bounds[0] - margin <= point).all() and (point <= bounds[1] + margin).all())


def _motionless(found: Exploration) -> tuple[str, str] | None:
    settings = found.input.settings
    zero = [name for name in ("walk_speed", "ground_acceleration") if not getattr(settings, name)]
    return (
        ("", f"The player cannot walk, because {' and '.join(zero)} {'are' if zero[1:] else 'is'} 0") if zero else None
    )


def _shut_in(found: Exploration, places: Array) -> tuple[str, str] | None:
    """Where a move ends in a respawn, the player is on an island and not in a closet."""
    if not found.complete or found.graph.fatal or np.ptp(places[:, :2], axis=0).max() > _CLOSET:
        return None
    longest = np.linalg.norm(places[:, None, :2] - places[:, :2], axis=2).max()
    if longest > _CLOSET or (found.input.goals and len(found.goals.reached) == len(found.input.goals)):
        return None
    motor, state = found.bot.motor, found.start.state
    around = motor.capsule.contacts(state.position, state.height, _CLOSET)
    name = next((each.triangle.body.label for each in around if abs(each.normal[2]) < motor.ground.walkable), "")
    by = f" by {name}" if name else ""
    if longest < _WEDGED:
        return name, f"The player is held at the spawn{by}, and cannot get anywhere"
    return name, f"The player is shut in at the spawn{by}, with {longest:.1f} m to move in"


SPAWN_ENCLOSED = FindingKind("spawn_enclosed", "Spawn enclosed", "error", "place", _detect)
