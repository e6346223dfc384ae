"""Each spawn against each goal, as the panel, the page and the command line list them."""

from math import inf
from typing import NamedTuple

from .input import Goal
from .report import GoalTime, Report


class Row(NamedTuple):
    goal: Goal
    is_reached: bool
    times: list[GoalTime | None]  # For each spawn.

    @property
    def quickest(self) -> GoalTime | None:
        return min(filter(None, self.times), key=lambda time: time.seconds, default=None)

    @property
    def spread(self) -> float | None:
        """The seconds by which the quickest spawn beats the slowest, as their figures are shown."""
        seconds = [round(time.seconds, 1) for time in self.times if time]
        return max(seconds) - min(seconds) if len(seconds) > 1 else None

    @property
    def blank(self) -> str:
        """What stands for a time that there is not."""
        return "no route" if self.is_reached else "not reached"


def timetable(report: Report) -> list[Row]:
    """The nearest to the first spawn comes first."""
    times = {(time.spawn, time.goal): time for time in report.times}
    rows = [
        Row(goal, route is not None, [times.get((name, goal.name)) for name in spawn_names(report)])
        for goal, route in report.goals
    ]
    return sorted(rows, key=lambda row: (row.times[0].seconds if row.times[0] else inf, not row.is_reached))


def spawn_names(report: Report) -> list[str]:
    return [spawn.name for spawn in report.spawns] or ["Spawn"]


def seconds_text(seconds: float) -> str:
    """Such as "8.4 s", or "2:05" from a minute on."""
    return f"{seconds:.1f} s" if seconds < 59.95 else "{}:{:02}".format(*divmod(round(seconds), 60))


def metres_text(metres: float) -> str:
    return f"{metres:.1f} m" if metres < 9.95 else f"{metres:,.0f} m"
