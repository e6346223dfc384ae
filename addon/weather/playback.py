"""The weather as a function of game time, so that it can be scrubbed and every frame stands alone."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import floor
from typing import NamedTuple

from .bridges import BridgeRules
from .options import Options
from .specs import TIME_SCALE
from .timeline import MOST_HOURS
from .world import Weather

LATEST = MOST_HOURS * 3600.0
_STEP = 60.0  # Game seconds, as in a timeline, so that wetness is the game's too.
_STEPS_PER_CHECKPOINT = 60
_ROUNDING = 1e-6
_MOST_CHANGES = 100_000  # The search for a storm gives up after this many.


class Cue(NamedTuple):
    """A state that the designer forced, and when."""

    game_seconds: float
    state: str
    blend_seconds: float = 0.0


@dataclass
class Snapshot:
    world: Weather
    drift: tuple[float, float] = (0.0, 0.0)  # How far the air has moved east and south, in metres.
    washing_seconds: float = 0.0  # How long the rain has been heavy enough to wash.
    cues_applied: int = 0

    def fork(self) -> "Snapshot":
        return replace(self, world=self.world.fork())


class Playback:
    def __init__(self, options: Options, cues: Iterable[Cue] = (), rules: BridgeRules | None = None) -> None:
        self.options, self.rules = options, rules or BridgeRules()
        known = options.registry().states
        self._cues = sorted((cue for cue in cues if cue.state in known), key=lambda cue: cue.game_seconds)
        self._checkpoints = [Snapshot(Weather(options))]
        self._step, self._latest = 0, self._checkpoints[0].fork()
        self._changes = [(0.0, self._latest.world.state.id)]
        # The schedule depends on neither lightning nor the time scale, and without them it is quick to look ahead.
        calm = tuple(replace(each, lightning=None) for each in options.states)
        self._lookahead = Snapshot(Weather(replace(options, states=calm, time_scale=TIME_SCALE.high)))
        self._lookahead.world.on(
            "transition", lambda change: self._changes.append((change.game_seconds, change.target))
        )

    def at(self, game_seconds: float) -> Snapshot:
        """Whole steps on a fixed grid and then a part of one, so that earlier calls do not affect the result."""
        game_seconds = min(max(game_seconds, 0.0), LATEST)
        step = floor(game_seconds / _STEP)
        checkpoint = min(step // _STEPS_PER_CHECKPOINT, len(self._checkpoints) - 1)
        if not checkpoint * _STEPS_PER_CHECKPOINT <= self._step <= step:
            self._step, self._latest = checkpoint * _STEPS_PER_CHECKPOINT, self._checkpoints[checkpoint].fork()
        while self._step < step:
            self._step += 1
            self._run(self._latest, self._step * _STEP)
            if self._step == len(self._checkpoints) * _STEPS_PER_CHECKPOINT:
                self._checkpoints.append(self._latest.fork())
        snapshot = self._latest.fork()
        self._run(snapshot, game_seconds)
        return snapshot

    def state_at(self, game_seconds: float) -> str:
        self._look_ahead_to(game_seconds)
        begun = bisect_right(self._changes, game_seconds + _ROUNDING, key=lambda change: change[0])
        return self._changes[max(0, begun - 1)][1]

    def next_storm(self, after: float) -> float | None:
        """When a state with lightning next begins, if one does within the year that can be played."""
        states, seen = self.options.registry().states, 0
        for day in range(floor(after / 86400), MOST_HOURS // 24):
            self._look_ahead_to((day + 1) * 86400.0)
            for time, name in self._changes[seen:]:
                if time > after and states[name].lightning:
                    return time
            if (seen := len(self._changes)) > _MOST_CHANGES:
                break
        return None

    def _look_ahead_to(self, game_seconds: float) -> None:
        """The schedule does not depend on the step, so this takes long ones."""
        if game_seconds >= self._lookahead.world.game_seconds:
            self._run(self._lookahead, game_seconds)

    def _run(self, snapshot: Snapshot, game_seconds: float) -> None:
        while (
            snapshot.cues_applied < len(self._cues) and self._cues[snapshot.cues_applied].game_seconds <= game_seconds
        ):
            cue = self._cues[snapshot.cues_applied]
            self._advance(snapshot, cue.game_seconds)
            snapshot.world.force(cue.state, cue.blend_seconds)
            snapshot.cues_applied += 1
        self._advance(snapshot, game_seconds)

    def _advance(self, snapshot: Snapshot, game_seconds: float) -> None:
        world = snapshot.world
        seconds = (game_seconds - world.game_seconds) / world.time_scale
        if seconds > 0:
            before = world.figures()
            world.advance(seconds)
            after = world.figures()
            snapshot.drift = (
                snapshot.drift[0] + (before.wind_x + after.wind_x) / 2 * seconds,
                snapshot.drift[1] + (before.wind_z + after.wind_z) / 2 * seconds,
            )
            snapshot.washing_seconds = snapshot.washing_seconds + seconds if after.rain >= self.rules.wash_from else 0.0
