"""Reads the flags that commands share: --preset, --profile, --set and --scale."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import values
from ..errors import InputError
from ..formats.document import every_spec, nearest_name, setting_named
from ..formats.engines import import_preset, profile_preset
from ..formats.preset import Preset
from ..formats.route_keys import ROUTE_KEYS
from ..settings.added import is_added_name
from .console import warn


def chosen_preset(options: Namespace) -> Preset | None:
    if options.profile is not None:
        return profile_preset(options.profile, "--profile")
    return load_preset(path) if (path := options.file or options.preset) else None


def preset_with_sets(options: Namespace) -> Preset:
    changes, preset = parse_sets(options.set), chosen_preset(options) or Preset()
    return replace(preset, settings=replace(preset.settings, **changes))


def check_not_an_input(flag: str, output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output and output.resolve() in (path.resolve() for path in inputs if path):
        raise InputError(f"{flag} would overwrite {output}, which this command also uses")


def chosen_scale(options: Namespace) -> float | None:
    return None if options.scale is None else values.setting_value(ROUTE_KEYS["scale"], options.scale, "--scale")


def parse_sets(assignments: Iterable[str]) -> dict[str, Any]:
    specs, changes = every_spec(), {}
    for assignment in assignments:
        spelling, equals, value = assignment.partition("=")
        if not equals:
            raise values.refusal("--set", assignment, "NAME=VALUE")
        name = setting_named(spelling)
        if name is None and is_added_name(spelling) and not any("." in each for each in specs):
            raise InputError(f"--set: {spelling} is a plugin's setting, so it needs --plugin FILE")
        if name is None:
            raise InputError(
                f'--set: there is no setting {values.shown(spelling)}; the nearest is "{nearest_name(spelling, specs)}"'
            )
        changes[name] = values.setting_value(specs[name], value, f"--set {name}")
    return changes


def load_preset(path: Path) -> Preset:
    preset = import_preset(path)
    warn(preset.warnings)
    return preset
