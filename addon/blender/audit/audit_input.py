"""Gathers from a scene all that an audit depends on."""

from collections.abc import Sequence

from bpy.types import Scene

from ...audit.input import AuditInput, Budget, Goal
from ...collision.body import FARTHEST
from ...errors import InputError
from ...settings import Settings
from ...settings.added import absence_warning, undeclared
from ...vectors import Vec3
from ..level.level import Level
from ..level.movers import find_movers
from .properties import audit_settings


def read_audit_input(
    scene: Scene, level: Level, settings: Settings, spawn: Vec3 | None = None, goals: Sequence[Goal] = ()
) -> AuditInput:
    """`spawn` replaces the level's, and `goals` add to the level's or replace those of the same name."""
    spawns = level.spawns if spawn is None else []
    for each in spawns:
        if not all(abs(part) < 1e7 for part in each.position):
            raise InputError(f'The spawn marker "{each.name}" has a broken transform')
    if spawn is None:
        if not level.spawns:
            raise InputError("The audit starts at a spawn marker, and this scene has none")
        spawn = spawns[0].position
    for goal in level.goals:
        if not all(abs(part) < FARTHEST for part in goal.position):
            raise InputError(f'The goal "{goal.name}" has a broken transform')
    goals = list({goal.name: goal for goal in (*level.goals, *goals)}.values())
    budget = Budget(audit_settings(scene).budget)
    # A player with an ability that is not here is the wrong player, so the audit cannot pass.
    absent = [absence_warning(name) for name in undeclared(name for name, value in settings.added if value)]
    return AuditInput(
        level.world, settings, spawn, goals, level.volumes, level.intended, budget, level.scale,
        warnings=level.warnings, missing=[*level.missing, *absent], spawn_name=spawns[0].name if spawns else "Spawn",
        other_spawns=spawns[1:], movers=find_movers(scene, level),
    )  # fmt: skip
