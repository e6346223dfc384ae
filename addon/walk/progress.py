"""The stopwatch, the distance, and the goals that a run has passed."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from ..audit.input import Goal
from ..collision import World
from ..motion.character import Character
from ..motion.events import Checkpointed, TookKey
from ..motion.modes import MODES
from ..motion.route import RouteStep
from ..motion.state import PlayerState
from ..motion.volumes.keys import KEYS


class Split(NamedTuple):
    seconds: float
    metres: float

    def __str__(self) -> str:
        minutes, tenths = divmod(round(self.seconds * 10), 600)
        return f"{minutes}:{tenths / 10:04.1f}   {self.metres:.1f} m"


class Progress:
    """It counts ticks, so a route that is played again shows the same times."""

    def __init__(self, goals: Sequence[Goal], world: World) -> None:
        self.now = Split(0.0, 0.0)
        self.passed: dict[str, Split] = {}  # By the goal's name.
        self.exit = ""  # The one that has stopped the clock.
        self.checkpoint = ""
        self.place_goals(goals, world)

    def place_goals(self, goals: Sequence[Goal], world: World) -> None:
        self.goals = {goal: goal.pickup(world) for goal in goals}

    def follow(self, player: Character, before: PlayerState, step: RouteStep, cut: bool, paused: bool) -> str:
        """Call it after each tick. Returns the news, if there is any. The clock starts with the first input."""
        state, motor, command, news = player.state, player.motor, step.command, []
        if step.restart:
            self.checkpoint = ""
        # To go back to a checkpoint is part of a run. Any other teleport begins a new one.
        if step.restart or (step.teleport and not (self.checkpoint and step.teleport == before.home and not self.exit)):
            self.now, self.passed, self.exit = Split(0.0, 0.0), {}, ""
        has_begun = self.now.seconds or any(command.move) or command.jump or command.dash or command.rise
        if has_begun and not (self.exit or paused):
            travelled = 0.0 if cut else dist(before.position, state.position)
            self.now = Split(self.now.seconds + motor.dt, self.now.metres + travelled)
        for event in player.last.events:
            if isinstance(event, TookKey):
                news.append(f"Took the key {event.key}")
            elif isinstance(event, Checkpointed):
                self.checkpoint = event.volume
                news.append(f"Checkpoint: {event.volume}")
        for goal, pickup in self.goals.items() if MODES[state.mode].meets_volumes else ():
            if goal.name not in self.passed and pickup.is_touched(motor, state):
                self.passed[goal.name], (seconds, metres) = self.now, self.now
                self.exit = self.exit or (goal.name if goal.is_exit else "")
                missing = ", ".join(sorted(set(goal.needs) - KEYS.get(state)))
                without = f", without the key {missing}" if missing else ""
                news.append(f"Reached {goal.name} in {seconds:.1f} s and {metres:.1f} m{without}")
        return "; ".join(news)
