"""The "scenery" key of a preset. Its paths are kept as text: nothing is opened until something is built."""

from typing import Any

from .. import values
from ..settings import specs_of
from ..settings.scenery import Scenery
from .document import Reader


def read_scenery(reader: Reader, content: Any) -> Scenery:
    specs = specs_of(Scenery)
    given = reader.fields("scenery", content, specs)
    return Scenery(
        **{name: values.setting_value(specs[name], value, f"scenery.{name}") for name, value in given.items()}
    )
