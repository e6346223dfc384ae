"""Hands the weather to other systems by the library's rules."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import Any

from ..values import record
from .sample import Sample, clamp
from .specs import RULES

Values = dict[str, Any]
Receiver = Callable[[Values], None]


@dataclass(frozen=True)
class BridgeRules:
    film_rain_full_at: float = 2.5
    wash_from: float = 15.0
    wash_below: float = 0.5
    wash_every: float = 1.0
    wind_full: float = 20.0

    @classmethod
    def from_content(cls, content: Any, field: str = "rules") -> "BridgeRules":
        given = {**cls().content(), **record(field, content, (), [rule.key for rule in RULES])}
        return cls(*(rule.check(given[rule.key], f"{field}.") for rule in RULES))

    def content(self) -> dict[str, float]:
        return {rule.key: value for rule, value in zip(RULES, astuple(self), strict=True)}


def bridge_values(sample: Sample, rules: BridgeRules) -> dict[str, Values]:
    """What each receiver would get now."""
    figures, speed = sample.figures, sample.wind_speed
    wind = (figures.wind_x, figures.wind_z)
    return {
        "film": {"rain": clamp(figures.rain / rules.film_rain_full_at), "drying": figures.drying_scale},
        "interactables": {"rain": figures.rain, "wind": wind},
        "vegetation": {
            "strength": min(1.0, speed / rules.wind_full),
            "gust": min(1.0, figures.gust / rules.wind_full),
            **({"direction": wind} if speed > 1e-6 else {}),
        },
        "particles": {"wind": (figures.wind_x, 0.0, figures.wind_z)},
        "environment": {
            "rain": figures.rain, "wind_x": figures.wind_x, "wind_z": figures.wind_z, "wind_speed": speed,
            "gust": figures.gust, "fog_far": figures.fog_far, "visibility": figures.visibility,
            "night_factor": sample.night_factor, "temperature_c": sample.temperature_c,
            "wetness": sample.ground_wetness,
        },
    }  # fmt: skip


class Bridges:
    """Receivers are given by name: film, wash, interactables, vegetation, particles, environment. All are optional."""

    def __init__(self, sample: Sample, rules: BridgeRules | None = None, **receivers: Receiver) -> None:
        self._rules = rules or BridgeRules()
        self._receivers = record("receivers", receivers, (), ("wash", *bridge_values(sample, self._rules)))
        self._last: dict[str, Values] = {}
        self._wash_timer = 0.0
        self.update(sample, 0.0)

    def update(self, sample: Sample, seconds: float) -> None:
        now, last = bridge_values(sample, self._rules), self._last
        self._last = now
        if now["film"] != last.get("film"):
            self._send("film", now["film"])
        is_washing = sample.figures.rain >= self._rules.wash_from
        self._wash_timer = self._wash_timer + seconds if is_washing else 0.0
        if is_washing and self._wash_timer >= self._rules.wash_every:
            self._wash_timer = 0.0
            self._send("wash", {"below": self._rules.wash_below})
        before = last.get("interactables", {})
        if changed := {key: value for key, value in now["interactables"].items() if value != before.get(key)}:
            self._send("interactables", changed)
        if "wind" in changed:
            self._send("vegetation", now["vegetation"])
            self._send("particles", now["particles"])
        self._send("environment", now["environment"])

    def _send(self, name: str, values: Values) -> None:
        if name in self._receivers:
            self._receivers[name](dict(values))
