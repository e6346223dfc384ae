"""Everything that decides the weather, as one value."""

from dataclasses import dataclass, replace
from typing import Any

from .. import values
from . import specs
from .builtin import CLIMATES, STATES
from .entries import Climate, State
from .registry import Registry

KEYS = (
    "seed", "climate", "start", "timeScale", "startHour", "autoSchedule", "wetness", "states", "climates", "patch",
    "remove",
)  # fmt: skip


@dataclass(frozen=True)
class Options:
    seed: int = 1
    climate: str = "temperate"
    start: str | None = None  # None leaves it to the climate.
    time_scale: float = 72.0
    start_hour: float = 8.0
    auto_schedule: bool = True
    rise_seconds: float = 120.0
    dry_out_seconds: float = 180.0
    states: tuple[State, ...] = STATES  # All of them, after adding, patching and removing.
    climates: tuple[Climate, ...] = CLIMATES

    def registry(self) -> Registry:
        return Registry(self.states, self.climates)

    def with_registry(self, registry: Registry) -> "Options":
        return replace(self, states=_ordered(registry.states, STATES), climates=_ordered(registry.climates, CLIMATES))

    def check(self, prefix: str = "") -> "Options":
        """Returns the options with each number in its proper type."""
        registry = self.registry()
        climate = registry.climate(self.climate, f"{prefix}climate")
        if self.start is None:
            registry.state(climate.start, f"{prefix}climates.{climate.id}.start")
        else:
            registry.state(self.start, f"{prefix}start")
        return replace(
            self,
            seed=int(specs.SEED.check(self.seed, prefix)),
            time_scale=specs.TIME_SCALE.check(self.time_scale, prefix),
            start_hour=specs.START_HOUR.check(self.start_hour, prefix),
            auto_schedule=values.switch(f"{prefix}autoSchedule", self.auto_schedule),
            rise_seconds=specs.RISE.check(self.rise_seconds, f"{prefix}wetness."),
            dry_out_seconds=specs.DRY_OUT.check(self.dry_out_seconds, f"{prefix}wetness."),
        )

    @classmethod
    def from_content(cls, content: Any, field: str = "") -> "Options":
        """From the library's options object."""
        given, prefix = values.record(field or "the options", content, (), KEYS), f"{field}." if field else ""
        wetness = values.record(f"{prefix}wetness", given.get("wetness", {}), (), ("riseSeconds", "dryOutSeconds"))
        options = cls(
            given.get("seed", cls.seed),
            given.get("climate", cls.climate),
            given.get("start"),
            given.get("timeScale", cls.time_scale),
            given.get("startHour", cls.start_hour),
            given.get("autoSchedule", cls.auto_schedule),
            wetness.get("riseSeconds", cls.rise_seconds),
            wetness.get("dryOutSeconds", cls.dry_out_seconds),
        )
        return options.with_registry(_registry(given, prefix)).check(prefix)

    def content(self) -> dict[str, Any]:
        """The library's options object. An edited entry is written whole, and the built-in ones are left out."""
        kinds: dict[str, tuple[Any, Any]] = {"states": (self.states, STATES), "climates": (self.climates, CLIMATES)}
        added = {key: [each.content() for each in own if each not in builtin] for key, (own, builtin) in kinds.items()}
        removed = {
            key: [each.id for each in builtin if all(each.id != kept.id for kept in own)]
            for key, (own, builtin) in kinds.items()
        }
        return {
            "seed": self.seed,
            "climate": self.climate,
            **({} if self.start is None else {"start": self.start}),
            "timeScale": self.time_scale,
            "startHour": self.start_hour,
            "autoSchedule": self.auto_schedule,
            "wetness": {"riseSeconds": self.rise_seconds, "dryOutSeconds": self.dry_out_seconds},
            **{key: entries for key, entries in added.items() if entries},
            **({"remove": removed} if any(removed.values()) else {}),
        }


def _ordered(entries: dict[str, Any], builtin: tuple[Any, ...]) -> tuple[Any, ...]:
    """Built-in ids keep their places, so that the order survives a round trip."""
    places = {each.id: place for place, each in enumerate(builtin)}
    return tuple(sorted(entries.values(), key=lambda each: places.get(each.id, len(places))))


def _registry(given: Any, prefix: str) -> Registry:
    registry = Registry()
    patch, remove = (
        values.record(prefix + key, given.get(key, {}), (), ("states", "climates")) for key in ("patch", "remove")
    )
    for kind, add, change, drop in (
        ("states", registry.register_state, registry.patch_state, registry.remove_state),
        ("climates", registry.register_climate, registry.patch_climate, registry.remove_climate),
    ):
        for field, entry in values.items(prefix + kind, given.get(kind, ())):
            add(entry, field)
        for name, partial in values.mapping(f"{prefix}patch.{kind}", patch.get(kind, {})).items():
            change(name, partial, f"{prefix}patch.{kind}.{name}")
        for field, name in values.items(f"{prefix}remove.{kind}", remove.get(kind, ())):
            drop(values.identifier(field, name))
    return registry
