"""The whole search, from the spawn until nothing is left to try or the budget is spent."""

import time
from functools import cached_property
from math import inf

from ...errors import InputError
from ...motion.events import Tick
from ...motion.spawning import spawn
from ...motion.state import Command
from ...vectors import point_text
from ..input import AuditInput
from .bot import Bot
from .escapes import Escapes
from .goals import GoalSeeker
from .graph import MoveKind, SearchNode
from .holes import Holes
from .jumper import Jumper
from .search import Search, Work
from .walker import Walker

_LONGEST_DROP = 600  # Seconds, from the spawn.
_EXPLORING_SHARE = 0.9  # Of the budget. The rest is kept for checking the traps that a partial audit has found.


class Exploration:
    """Once `steps` has ended, this is what the checks read."""

    def __init__(self, audit_input: AuditInput) -> None:
        self.input, self.complete = audit_input, True
        self.stage, self.progress = "Exploring", 0.0
        self.bot = Bot(audit_input.simulation())
        self.search = search = Search(self.bot)
        self.graph = search.graph
        start = self._land_on_spawn()
        self.walker, self._jumper, self.goals = Walker(search), Jumper(search), GoalSeeker(search, audit_input.goals)
        self.escapes = Escapes(search, self._jumper)
        self._holes = Holes(search)
        search.add_place(start)

    @cached_property
    def move_kinds(self) -> list[MoveKind]:
        return self.graph.move_kinds()

    def steps(self) -> Work:
        search, budget, started = self.search, self.input.budget, time.monotonic()

        def spent() -> float:
            return max(self.bot.ticks / budget.ticks, (time.monotonic() - started) / (budget.seconds or inf))

        for _ in search.work():
            self.progress = max(self.progress, spent(), (search.done / (search.done + search.waiting + 1)) ** 4)
            if search.waiting and spent() >= _EXPLORING_SHARE:
                self.complete = False
                search.abandon_waiting()
                self._jumper.forget_waiting()
            yield
        self.stage = "Trying to escape"
        for _ in self.escapes.work(self.goals.places):
            if spent() >= 1:
                self.complete = False
                break
            yield

    def _land_on_spawn(self) -> SearchNode:
        motor = self.bot.motor
        if not any(body.is_on(motor.capsule.mask, motor.capsule.excluded) for body in motor.world.bodies):
            raise InputError("Nothing in this level collides with the player, so there is nothing to audit")
        rollout = self.search.rollout(SearchNode(Tick(spawn(motor, self.input.spawn))))
        rollout.play(Command())
        rollout.land(Command(), patience=_LONGEST_DROP)
        if (respawn := rollout.last.respawn) and respawn.by:
            raise InputError(f"From the spawn the player is at once in the kill volume {respawn.by}")
        if respawn:
            raise InputError(f"There is no floor to stand on under the spawn at {point_text(self.input.spawn)}")
        if len(rollout.ticks) > _LONGEST_DROP * motor.settings.player_fps:
            where = point_text(self.input.spawn)
            raise InputError(f"From the spawn at {where} the player is still falling after {_LONGEST_DROP} s")
        return rollout.node()
