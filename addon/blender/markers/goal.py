"""Goals: places that the audit must be able to reach."""

from ...audit.input import Goal
from ..level.level import Level
from ..marks import Mark
from .marker import Found, Marker


class GoalMarker(Marker):
    marks = (Mark("footfall_goal", "Goal", "The audit reports an error unless the player gets here", False),)
    entries = (("GOAL", "Goal", "A place that the player must be able to get to"),)
    shape = "SPHERE", 0.3

    def read(self, level: Level, found: Found) -> None:
        level.goals.extend(Goal(each.name, each.position) for each in found.objects)
