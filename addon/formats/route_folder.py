"""A folder with an audit's routes. An index lists them with checksums, so that no other file is ever removed."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..audit.report import Report
from ..errors import InputError
from . import route_keys
from .checksum import checksum_of, existing_text
from .document import reading
from .files import json_text, read_json
from .route import route_text
from .writing import check_output, make_folder, write_text

_INDEX, _FORMAT, _VERSION = ".footfall-routes", "footfall.routes", 1


def prepare_folder(folder: Path) -> None:
    make_folder(folder)
    check_output(folder / _INDEX, _FORMAT)


def write_routes(folder: Path, report: Report) -> list[str]:
    """Numbers the files as the findings and goals are numbered. Returns warnings."""
    routes = {f"{number:03}-{each.kind}": each.route for number, each in enumerate(report.findings, 1)}
    routes |= {f"goal-{number:03}": route for number, (_, route) in enumerate(report.goals, 1) if route}
    prepare_folder(folder)
    _remove_earlier(folder)
    checksums, warnings = {}, []
    for stem, route in routes.items():
        text = route_text(route)
        paths = (folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json") for number in count(1))
        path = next(each for each in paths if not os.path.lexists(each) or existing_text(each) == text)
        if path.stem != stem:
            warnings.append(
                f"{folder / stem}.json is not as an audit left it, so it was kept. The route is {path.name}"
            )
        write_text(path, text, route_keys.FORMAT)
        checksums[path.name] = checksum_of(text)
    index = {"format": _FORMAT, "version": _VERSION, "files": checksums}
    write_text(folder / _INDEX, json_text(index, ("files",)), _FORMAT)
    return warnings


def _remove_earlier(folder: Path) -> None:
    """An earlier audit's routes prove nothing about the level as it is now."""
    listed = None
    with suppress(InputError), reading(_INDEX) as reader:  # Without an index, nothing is known to be ours.
        listed = reader.document(read_json(folder / _INDEX), _FORMAT, _VERSION, ("files",)).get("files")
    try:
        for path in folder.iterdir():
            if isinstance(listed, dict) and listed.get(path.name) == checksum_of(existing_text(path)):
                path.unlink()
    except OSError as error:
        raise InputError(f"{folder}: cannot remove an earlier route: {error.strerror}") from None
