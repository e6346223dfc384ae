"""Gathers from a scene all that an audit depends on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bpy.types import Scene

from ...audit.input import Budget, Goal
from ...errors import InputError
from ...settings import Settings
from ...vectors import Vec3
from ..level.passages import link_markers, link_problem, position_of
from ..level.reader import Level
from ..spawns import active_marker
from .markers import read_goals, read_volumes

if TYPE_CHECKING:
    from ...audit.input import AuditInput


def read_audit_input(
    scene: Scene, level: Level, settings: Settings, spawn: Vec3 | None = None, goals: Sequence[Goal] = ()
) -> "AuditInput":
    """`spawn` replaces the scene's, and `goals` add to the scene's or replace those of the same name."""
    from ...audit.input import AuditInput

    if spawn is None:
        marker = active_marker(scene)
        if marker is None:
            raise InputError("The audit starts at a spawn marker, and this scene has none")
        spawn = position_of(marker, level.scale)
        if not all(abs(part) < 1e7 for part in spawn):
            raise InputError(f'The spawn marker "{marker.name}" has a broken transform')
    by_name = {goal.name: goal for goal in (*read_goals(scene, level.scale), *goals)}
    volumes, budget = read_volumes(scene, level.scale), Budget(scene.footfall.audit.budget)
    return AuditInput(level.world, settings, spawn, list(by_name.values()), level.volumes, volumes, budget, level.scale)


def link_warnings(scene: Scene) -> list[str]:
    return [problem for each in link_markers(scene) if (problem := link_problem(scene, each))]
