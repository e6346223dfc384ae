"""What the audit says of animated objects, which it holds still."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..motion.volumes.links import Links
from ..vectors import Vec3
from .input import AuditInput, Mover

_BESIDE = 2.0  # How far from the box that it sweeps a landing may be.
_HOW = "If it carries the player, select it and choose Mark as Lift"


def unmarked_movers(audit_input: AuditInput) -> list[Mover]:
    ways = (way for volume in audit_input.volumes if isinstance(volume, Links) for way in volume.ways)
    links = [(way.start, way.end) for way in ways if way.kind == "lift"]
    return [each for each in audit_input.movers if not any(_are_beside(each, ends).all() for ends in links)]


def mover_warnings(audit_input: AuditInput) -> list[str]:
    return [f'"{each.name}" is animated, and the audit holds it still. {_HOW}' for each in unmarked_movers(audit_input)]


def lift_hint(audit_input: AuditInput, places: Sequence[Vec3] | Array) -> str:
    """A sentence to add to a finding, if an unmarked one comes to any of some places."""
    names = [each.name for each in unmarked_movers(audit_input) if _are_beside(each, places).any()]
    return f". {names[0]} is animated, and was held still. {_HOW}" if names else ""


def is_moving(audit_input: AuditInput, label: str) -> bool:
    return any(label in each.labels for each in audit_input.movers)


def _are_beside(mover: Mover, places: Sequence[Vec3] | Array) -> Array:
    return np.asarray((np.abs(np.clip(places, mover.low, mover.high) - places) <= _BESIDE).all(axis=1))
