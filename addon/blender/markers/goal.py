"""Goals: places that the audit must be able to reach."""

from ...audit.input import Goal
from ..level.level import Level
from ..marks import Switch
from .marker import Found, Marker


class GoalMarker(Marker):
    marks = (Switch("footfall_goal", "Goal", "The audit reports an error unless the player gets here", False),)
    entries = (("GOAL", "Goal", "A place that the player must be able to get to"),)
    shape = "SPHERE", 0.3

    def read(self, level: Level, found: Found) -> None:
        for each in found.objects:
            names = {body.label if each.instancer else body.owner for body in found.own_bodies(each)}
            level.goals.append(Goal(each.name, each.position, tuple(sorted(names))))
