"""How an engine's fields are declared. Export, import and the list of what is lost all follow from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import isclose
from typing import Any, NamedTuple

from ... import values
from ...errors import InputError
from ...settings import Settings, specs_of
from ...settings.scope import PLAYER_SETTINGS

Changes = dict[str, Any]
Parse = Callable[[str, Any], Any]
_LARGEST = 1e9


def signed(where: str, value: Any) -> float:
    return values.number(where, value, -_LARGEST, _LARGEST)


def unsigned(where: str, value: Any) -> float:
    return values.number(where, value, 0, _LARGEST)


def axes(where: str, value: Any) -> tuple[float, ...]:
    """Three numbers, as a list or as an object with x, y and z."""
    if isinstance(value, dict):
        named = {key.lower(): each for key, each in value.items()}
        if len(value) != 3 or set(named) != set("xyz"):
            raise values.refusal(where, value, "x, y and z")
        value = [named[axis] for axis in "xyz"]
    return values.numbers(where, value, 3, -_LARGEST, _LARGEST)


class Field(NamedTuple):
    """Fields are read in their order, so one may build on the settings that earlier ones gave."""

    section: str
    name: str  # Unique across sections, so that a flat file can be read too.
    write: Callable[[Settings], Any]
    read: Callable[[Any, Settings], Changes] | None = None  # None if it only follows from other fields.
    parse: Parse = unsigned


def scaled(section: str, name: str, setting: str, factor: float = 1.0) -> Field:
    """A field that is one setting, in the engine's unit."""
    spec = specs_of(Settings)[setting]
    if spec.kind in ("switch", "mask", "integer"):
        return Field(
            section, name, lambda s: getattr(s, setting), lambda value, _: {setting: value},
            lambda where, value: values.setting_value(spec, value, where),
        )  # fmt: skip
    return Field(
        section, name, lambda s: getattr(s, setting) * factor, lambda value, _: {setting: value / factor}, signed
    )


def with_radius(radius: float, settings: Settings) -> Changes:
    """For engines that state the full height, which a new radius leaves as it is."""
    cylinder = min(max(0.0, settings.standing_height - 2 * radius), specs_of(Settings)["capsule_height"].high)
    return {"capsule_radius": radius, "capsule_height": cylinder}


def with_height(height: float, settings: Settings) -> Changes:
    """Moves the eye too, in case the file does not place it."""
    height = max(height, 2 * settings.capsule_radius)
    right, forward, _ = settings.camera_position_offset
    return {
        "capsule_height": height - 2 * settings.capsule_radius,
        "camera_position_offset": (right, forward, settings.eye_height(height)),
    }


def with_step(height: float, settings: Settings) -> Changes:
    return {
        "use_auto_stepping": True,
        "max_step_height": height,
        **({"min_step_height": height} if height < settings.min_step_height - 1e-6 else {}),
    }


def default_speed(settings: Settings) -> float:
    """The speed while neither run nor crouch is held."""
    return settings.run_speed if settings.use_run and settings.use_run_default else settings.walk_speed


@dataclass(frozen=True)
class Dialect:
    id: str  # Also the ID of the profile that supplies the fields which a file leaves out.
    label: str
    fields: tuple[Field, ...]
    notes: Callable[[Settings], list[str]]  # Where the engine will behave otherwise.
    fixed: Mapping[str, Any] = field(default_factory=dict)  # Settings that cannot be changed in the engine.
    ignored: tuple[str, ...] = ()  # Fields of the engine's that Footfall has no use for.
    borrowed: tuple[str, ...] = ()  # Fields with Footfall's own names, which do not show that a file is this engine's.
    aliases: Mapping[str, str] = field(default_factory=dict)  # Other names under which a field is read.
    own_extension: str = ""
    script: str = ""  # The template that goes beside the JSON, and applies it.
    # Removes the fields of a file that must not be read. It is told whether Footfall wrote the file.
    check_fields: Callable[[dict[str, Any], bool, Callable[[str], None]], None] = lambda *_: None

    @property
    def format(self) -> str:
        return f"footfall.{self.id}"

    @property
    def extensions(self) -> tuple[str, ...]:
        return (self.own_extension, ".json") if self.own_extension else (".json",)

    def sections(self, settings: Settings) -> dict[str, dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {}
        for each in self.fields:
            found.setdefault(each.section, {})[each.name] = _rounded(each.write(settings), 10)
        return found

    def not_expressed(self, settings: Settings) -> Changes:
        """The settings that reading the fields would not give back."""
        given_back = dict(self.fixed)
        for each in self.fields:
            if each.read:
                given_back |= each.read(each.parse(each.name, each.write(settings)), settings)
        return {
            name: getattr(settings, name)
            for name in specs_of(Settings)
            if (name in PLAYER_SETTINGS or name in given_back)
            and not (name in given_back and same(given_back[name], getattr(settings, name)))
        }

    def read(self, given: Mapping[str, Any], kept: Changes, base: Settings, warn: Callable[[str], None]) -> Changes:
        """`kept` is what the export could not express. A field that has been edited since overrides it."""
        parsed = [(each, each.parse(each.name, given[each.name])) for each in self.fields if each.name in given]
        changes = dict(kept)
        for each, value in parsed:
            if each.read:
                settings = replace(base, **changes)
                read = each.read(value, settings)
                unkept = _checked(each, given, {name: new for name, new in read.items() if name not in kept})
                fits = same(_written(each, replace(settings, **unkept)), value)
                changes |= unkept if fits else _checked(each, given, read)
        settings = replace(base, **changes)
        for each, value in parsed:
            if each.read and not same(_written(each, settings), value):
                acts_as = values.shown(_rounded(each.write(settings), 6))
                warn(f"{each.name} is {values.shown(given[each.name])}, but is taken as {acts_as}")
        return changes


def same(one: Any, other: Any) -> bool:
    if isinstance(one, tuple):
        return all(map(same, one, other))
    return isclose(one, other, rel_tol=2e-6, abs_tol=1e-6) if isinstance(one, float) else bool(one == other)


def _written(each: Field, settings: Settings) -> Any:
    return each.parse(each.name, each.write(settings))


def _checked(source: Field, given: Mapping[str, Any], changes: Changes) -> Changes:
    specs = specs_of(Settings)
    try:
        return {name: values.setting_value(specs[name], _rounded(new, 7)) for name, new in changes.items()}
    except InputError as error:
        if source.name in changes:
            raise
        raise InputError(f"{source.name} is {values.shown(given[source.name])}, so {error}") from None


def _rounded(value: Any, digits: int) -> Any:
    """Drops the noise of a conversion: 30, not 30.000000000000004."""
    if isinstance(value, dict):
        return {key: _rounded(each, digits) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_rounded(each, digits) for each in value)
    return float(f"{round(value, digits):.{digits}g}") + 0.0 if isinstance(value, float) else value
