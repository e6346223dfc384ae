"""The lazy import boundary. `run`, `checks` and the explorer load on first use, so enabling does not wait for them."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .checks.check import FindingKind


def finding_kinds() -> "Mapping[str, FindingKind]":
    kinds: Mapping[str, FindingKind] = import_module(".checks", __package__).KINDS
    return kinds


def new_audit(*arguments: Any) -> Any:
    """A `run.Audit`."""
    return import_module(".run", __package__).Audit(*arguments)
