"""States and climates, and their checked conversion from and to the library's shape."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import values
from . import specs
from .specs import FIGURES
from .streams import Span


class Figures(NamedTuple):
    """The numbers of a state, which are interpolated during a transition."""

    rain: float
    drops: float
    sheets: float
    wind_x: float
    wind_z: float
    gust: float
    fog_far: float
    fog_density: float
    sky_scale: float
    visibility: float
    humidity: float
    temperature_delta_c: float
    wetness: float
    hearing_scale: float
    footstep_scale: float
    drying_scale: float
    debris_push: float
    haze: float
    mist_per_second: float
    ash_per_second: float


_DWELL_HOURS = Span(2.0, 6.0)


class Lightning(NamedTuple):
    first: Span = Span(2.0, 4.0)
    interval: Span = Span(3.5, 6.0)
    distance: Span = Span(200.0, 4000.0)
    reveal: float = 0.2

    @classmethod
    def from_content(cls, content: Any, field: str) -> "Lightning":
        given = values.record(field, content, cls._fields)
        return cls(*(spec.check(given[spec.key], f"{field}.") for spec in specs.LIGHTNING))

    def content(self) -> dict[str, Any]:
        return {key: list(value) if isinstance(value, tuple) else value for key, value in self._asdict().items()}


@dataclass(frozen=True)
class State:
    id: str
    figures: Figures
    lightning: Lightning | None = None
    sources: tuple[str, ...] = ()

    @classmethod
    def from_content(cls, content: Any, field: str = "state") -> "State":
        given = values.record(field, content, ("id", *(each.key for each in FIGURES)), ("lightning", "sources"))
        lightning = given.get("lightning")
        return cls(
            values.identifier(f"{field}.id", given["id"]),
            Figures(*(spec.check(given[spec.key], f"{field}.") for spec in FIGURES)),
            None if lightning is None else Lightning.from_content(lightning, f"{field}.lightning"),
            tuple(values.text(*item) for item in values.items(f"{field}.sources", given.get("sources", ()))),
        )

    def content(self) -> dict[str, Any]:
        return {
            "id": self.id,
            **{each.key: value for each, value in zip(FIGURES, self.figures, strict=True)},
            **({"lightning": self.lightning.content()} if self.lightning else {}),
            "sources": list(self.sources),
        }


Weights = tuple[tuple[str, float], ...]  # Successors in order, which decides what a draw picks.


@dataclass(frozen=True)
class Climate:
    id: str
    transitions: tuple[tuple[str, Weights], ...]
    mean_c: float
    swing_c: float
    humidity_offset: float = 0.0
    start: str = "clear"
    dwell_hours: Span = _DWELL_HOURS
    blend_minutes: float = 10.0
    front_direction: tuple[float, float] = (1.0, 0.0)
    sources: tuple[str, ...] = ()

    def successors(self, state: str) -> Weights:
        return next((weights for origin, weights in self.transitions if origin == state), ())

    @classmethod
    def from_content(cls, content: Any, field: str = "climate") -> "Climate":
        keys = ("id", "start", "dwellHours", "blendMinutes", "frontDirection", "temperatureC", "humidityOffset")
        given = values.record(field, content, (*keys, "transitions"), ("sources",))
        temperature = values.record(f"{field}.temperatureC", given["temperatureC"], ("mean", "swing"))
        return cls(
            values.identifier(f"{field}.id", given["id"]),
            _transitions(given["transitions"], f"{field}.transitions"),
            specs.MEAN.check(temperature["mean"], f"{field}.temperatureC."),
            specs.SWING.check(temperature["swing"], f"{field}.temperatureC."),
            specs.HUMIDITY_OFFSET.check(given["humidityOffset"], f"{field}."),
            values.identifier(f"{field}.start", given["start"]),
            specs.DWELL.check(given["dwellHours"], f"{field}."),
            specs.BLEND_MINUTES.check(given["blendMinutes"], f"{field}."),
            specs.FRONT.check(given["frontDirection"], f"{field}."),
            tuple(values.text(*item) for item in values.items(f"{field}.sources", given.get("sources", ()))),
        )

    def content(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "start": self.start,
            "dwellHours": list(self.dwell_hours),
            "blendMinutes": self.blend_minutes,
            "frontDirection": list(self.front_direction),
            "temperatureC": {"mean": self.mean_c, "swing": self.swing_c},
            "humidityOffset": self.humidity_offset,
            "transitions": {origin: dict(weights) for origin, weights in self.transitions},
            "sources": list(self.sources),
        }


def _transitions(content: Any, field: str) -> tuple[tuple[str, Weights], ...]:
    def weights(given: Any, where: str) -> Weights:
        return tuple(
            (values.identifier(f"a key of {where}", successor), specs.WEIGHT.check(weight, f"{where}.{successor}"))
            for successor, weight in values.mapping(where, given).items()
        )

    return tuple(
        (values.identifier(f"a key of {field}", origin), weights(given, f"{field}.{origin}"))
        for origin, given in values.mapping(field, content).items()
    )
