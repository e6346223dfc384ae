"""A running world: the schedule, blends, lightning and ground wetness.

The order of draws and of arithmetic is the library's. Changing either changes the weather of every seed.
"""

from collections.abc import Callable
from copy import copy
from math import ceil, inf, sqrt
from typing import Any, Literal, NamedTuple

from .. import values
from .entries import Climate, Figures, State
from .options import Options
from .registry import Registry
from .sample import Front, Sample, clamp, effects_of, flash_after, sun_at
from .specs import TIME_SCALE
from .streams import Stream

SPEED_OF_SOUND = 343.0
EventName = Literal["transition", "strike", "thunder"]


class Transition(NamedTuple):
    game_seconds: float
    origin: str
    target: str


class Strike(NamedTuple):
    id: int
    time: float  # Real seconds.
    game_seconds: float
    distance: float
    bearing: float  # Degrees clockwise from north.
    thunder_delay: float


class Weather:
    def __init__(self, options: Options | None = None, registry: Registry | None = None) -> None:
        """A given `registry` takes the place of the options' entries. It may be edited while the world runs."""
        options = options or Options()
        options = self.options = (options.with_registry(registry) if registry else options).check()
        self.registry = registry or options.registry()
        self.real_seconds = self.game_seconds = self.ground_wetness = 0.0
        self.time_scale, self.auto_schedule = options.time_scale, options.auto_schedule
        self.last_strike: Strike | None = None
        self.rumbling: tuple[Strike, ...] = ()  # Strikes whose thunder is on its way, the soonest first.
        self._listeners: list[tuple[EventName, Callable[[Any], None]]] = []
        self._first_climate = self.registry.climate(options.climate)
        self._schedule, self._lightning = Stream(options.seed, "schedule"), Stream(options.seed, "lightning")
        self._drying_from: float | None = None
        self.state = self.registry.state(options.start or self._first_climate.start)
        self.blend_origin, self._previous = self.state.figures, self.state.id
        self._blend_start = self._blend_length = 0.0
        self._next_change = self._dwell()
        self._schedule_strike(0.0)

    @property
    def climate(self) -> Climate:
        return self.registry.climates.get(self._first_climate.id, self._first_climate)

    def on(self, event: EventName, listener: Callable[[Any], None]) -> Callable[[], None]:
        """Returns a function that stops the listening."""
        if event not in ("transition", "strike", "thunder"):
            raise values.refusal("event", event, "transition, strike or thunder")
        entry = (event, listener)
        self._listeners.append(entry)
        return lambda: self._listeners.remove(entry) if entry in self._listeners else None

    def fork(self) -> "Weather":
        """A world with the same future and no listeners."""
        fork = copy(self)
        fork._schedule, fork._lightning, fork._listeners = copy(self._schedule), copy(self._lightning), []
        return fork

    def force(self, state: str, blend_seconds: float = 0.0) -> None:
        length = values.number("blendSeconds", blend_seconds, 0, 1e9) * self.time_scale
        self._enter(self.registry.state(state), self.game_seconds, self.real_seconds, length)
        self._next_change = self.game_seconds + self._dwell()

    def set_auto_schedule(self, on: bool) -> None:
        if on and not self.auto_schedule:
            self._next_change = self.game_seconds + self._dwell()
        self.auto_schedule = on

    def set_time_scale(self, time_scale: float) -> None:
        self.time_scale = TIME_SCALE.check(time_scale)

    def advance(self, seconds: float) -> None:
        if not seconds > 0:
            return
        values.number("the step in seconds", seconds, 0, 1e9)
        real, game, scale = self.real_seconds, self.game_seconds, self.time_scale
        while True:
            change = max(real, real + (self._next_change - game) / scale) if self.auto_schedule else inf
            thunder = _thunder_time(self.rumbling[0]) if self.rumbling else inf
            due = min(change, self._next_strike, thunder)
            if due > real + seconds:
                break
            if due == change:
                self._change(max(game, self._next_change), due)
            elif due == self._next_strike:
                self._strike(due, game + (due - real) * scale)
            else:
                heard, self.rumbling = self.rumbling[0], self.rumbling[1:]
                self._emit("thunder", heard)
        self.real_seconds, self.game_seconds = real + seconds, game + seconds * scale
        self._update_wetness(seconds, game)

    def figures(self) -> Figures:
        return self._blended(self.game_seconds)

    def sample(self) -> Sample:
        figures, progress, climate = self.figures(), self._progress(self.game_seconds), self.climate
        fraction = (self.options.start_hour / 24 + self.game_seconds / 86400) % 1
        sun = sun_at(fraction)
        night = 1 - clamp(sun * 2.2)
        temperature = climate.mean_c + climate.swing_c * (2 * sun - 1) + figures.temperature_delta_c
        humidity = clamp(figures.humidity + climate.humidity_offset) * 100
        reveal = self.state.lightning.reveal if self.state.lightning else 0.0
        return Sample(
            figures, self.game_seconds, fraction, fraction * 24, sun, night, self.state.id,
            self._previous if progress < 1 else None, progress, Front(climate.front_direction, progress),
            sqrt(figures.wind_x * figures.wind_x + figures.wind_z * figures.wind_z), temperature, humidity,
            self.ground_wetness, flash_after(self.real_seconds - self.last_strike.time) if self.last_strike else 0.0,
            effects_of(figures, night, temperature, humidity, reveal),
        )  # fmt: skip

    def _progress(self, game_seconds: float) -> float:
        return clamp((game_seconds - self._blend_start) / self._blend_length) if self._blend_length > 0 else 1.0

    def _blended(self, game_seconds: float) -> Figures:
        progress = self._progress(game_seconds)
        return Figures(*[a + (b - a) * progress for a, b in zip(self.blend_origin, self.state.figures, strict=True)])

    def _dwell(self) -> float:
        return max(1.0, self._schedule.within(self._first_climate.dwell_hours) * 3600)

    def _change(self, game_seconds: float, real_seconds: float) -> None:
        chosen = self._successor()
        self._next_change += self._dwell()
        self._enter(chosen, game_seconds, real_seconds, self.climate.blend_minutes * 60)

    def _successor(self) -> State:
        states = self.registry.states
        choices = [each for each in self._first_climate.successors(self.state.id) if each[1] > 0 and each[0] in states]
        if not choices:
            return states.get(self.state.id, self.state)
        total = 0.0
        for _, weight in choices:  # Not sum(), which compensates for rounding since Python 3.12.
            total += weight
        drawn = self._schedule.draw() * total
        for name, weight in choices:
            if drawn < weight:
                return states[name]
            drawn -= weight
        return states[choices[-1][0]]

    def _enter(self, state: State, game_seconds: float, real_seconds: float, length: float) -> None:
        self.blend_origin, self._previous = self._blended(game_seconds), self.state.id
        self.state, self._blend_start, self._blend_length = state, game_seconds, length
        self._schedule_strike(real_seconds)
        self._emit("transition", Transition(game_seconds, self._previous, state.id))

    def _schedule_strike(self, now: float) -> None:
        lightning = self.state.lightning
        self._next_strike = now + self._lightning.within(lightning.first) if lightning else inf

    def _strike(self, time: float, game_seconds: float) -> None:
        lightning = self.state.lightning
        assert lightning is not None
        distance, bearing = self._lightning.within(lightning.distance), self._lightning.draw() * 360
        self._next_strike = time + self._lightning.within(lightning.interval)
        number = self.last_strike.id + 1 if self.last_strike else 0
        strike = self.last_strike = Strike(number, time, game_seconds, distance, bearing, distance / SPEED_OF_SOUND)
        self.rumbling = tuple(sorted((*self.rumbling, strike), key=_thunder_time))
        self._emit("strike", strike)

    def _update_wetness(self, seconds: float, game_before: float) -> None:
        parts, a, b = max(1, ceil(seconds)), self.blend_origin, self.state.figures
        each, wetness, options = seconds / parts, self.ground_wetness, self.options
        for part in range(1, parts + 1):
            progress = self._progress(game_before + (self.game_seconds - game_before) * part / parts)
            target = a.wetness + (b.wetness - a.wetness) * progress
            if target < wetness:
                if self._drying_from is None:
                    self._drying_from = wetness
                speed = a.drying_scale + (b.drying_scale - a.drying_scale) * progress
                wetness = max(target, wetness - self._drying_from * each * speed / options.dry_out_seconds)
                continue
            self._drying_from = None
            if target == wetness and progress == 1:
                break  # Nothing can change in the remaining parts.
            wetness = min(target, wetness + each / options.rise_seconds)
        self.ground_wetness = wetness

    def _emit(self, event: EventName, record: Any) -> None:
        for wanted, listener in tuple(self._listeners):
            if wanted == event:
                listener(record)


def _thunder_time(strike: Strike) -> float:
    return strike.time + strike.thunder_delay
