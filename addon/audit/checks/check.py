"""How a kind of finding is declared."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from ...vectors import Vec3
from ..explore.exploration import Exploration
from ..explore.search_node import SearchNode


class CandidateFinding(NamedTuple):
    """It becomes a finding once the route to its node has been replayed from the spawn."""

    node: SearchNode
    position: Vec3
    object: str
    message: str
    extent: list[Vec3]
    measured: float | None = None
    limit: float | None = None
    goal: str = ""
    intended: bool = False
    approach: tuple[Vec3, float] | None = None  # Where to stand and face to see it, if not at the route's end.
    further_jumps: Sequence[int] = ()  # For each point of the extent, beyond those of the route.


class FindingKind(NamedTuple):
    name: str
    title: str
    severity: Literal["error", "note"]
    identity: Literal["place", "goal", "object"]  # What makes it the same finding in a later audit.
    detect: Callable[[Exploration], Iterable[CandidateFinding | None]]  # None lets the caller pause.
