"""The flags and the printing that several commands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import values
from ..errors import InputError
from ..formats.document import nearest_name, setting_named
from ..formats.engines import PROFILES, import_preset, profile_preset
from ..formats.preset import Preset
from ..settings import Settings, specs_of


def add_preset_flags(parser: ArgumentParser) -> Any:
    """Returns their group, of which only one may be given."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--preset", type=Path, metavar="FILE", help="use this preset, or an engine's .json or .prop")
    group.add_argument("--profile", metavar="ID", help=f"use an engine's stock player: {', '.join(PROFILES)}")
    return group


def chosen_preset(options: Namespace) -> Preset | None:
    if options.profile is not None:
        return profile_preset(options.profile, "--profile")
    return load_preset(options.preset) if options.preset else None


def add_set_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="change one setting; repeatable"
    )


def parse_sets(assignments: Iterable[str]) -> dict[str, Any]:
    specs, changes = specs_of(Settings), {}
    for assignment in assignments:
        spelling, equals, value = assignment.partition("=")
        if not equals:
            raise values.refusal("--set", assignment, "NAME=VALUE")
        name = setting_named(spelling)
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


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"footfall: warning: {warning}", file=sys.stderr)


def complain(error: InputError) -> None:
    print("footfall:", " ".join(str(error).splitlines()), file=sys.stderr)


def print_utf8(text: str) -> None:
    """Whatever the console's code page."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
