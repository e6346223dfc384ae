"""Goals: places that the audit must be able to reach. An exit is one that ends the level."""

from ...audit.input import Goal
from ...figures import Lines
from ...motion.volumes.pickups import DEFAULT_REACH
from ..level.level import Level
from ..marks import Distance, Switch, Text
from .marker import Found, Marker, pickup_figure
from .placed import Placed

GOAL = Switch("footfall_goal", "Goal", "The audit reports an error unless the player gets here", False)
EXIT = Switch("footfall_exit", "Exit", "A goal that ends the level. It must stay within reach from everywhere", False)
REACH = Distance("footfall_reach", "Reach", "How near the capsule must come, in metres", DEFAULT_REACH)
NEEDS = Text("footfall_needs", "Needs Keys", "The keys that the player is meant to hold here, split by commas", "")


class GoalMarker(Marker):
    marks = (GOAL, REACH, NEEDS)
    entries = (("GOAL", "Goal", "A place that the player must be able to get to"),)
    shape = "SPHERE", 0.3
    icon, colour = "SOLO_ON", (1.0, 0.9, 0.25)

    def figure(self, placed: Placed) -> Lines:
        return pickup_figure(placed)

    def caption(self, placed: Placed) -> str:
        needs = ", ".join(sorted(NEEDS.names(placed.source)))
        return f"{super().caption(placed)}, needs {needs}" if needs else super().caption(placed)

    def read(self, level: Level, found: Found) -> None:
        for each in found.objects:
            source = each.source
            if not (EXIT.get(source) and self.marks[0] is GOAL):  # One that is both is read as an exit.
                names = {body.label if each.instancer else body.owner for body in found.own_bodies(each)}
                needs = tuple(sorted(NEEDS.names(source)))
                level.goals.append(
                    Goal(each.name, each.position, tuple(sorted(names)), REACH.get(source), EXIT.get(source), needs)
                )


class ExitMarker(GoalMarker):
    marks = (EXIT, REACH, NEEDS)
    entries = (("EXIT", "Exit", "A goal that ends the level"),)
    icon, colour = "CHECKMARK", (0.3, 1.0, 0.4)
