"""An audit's result."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import dist, hypot, isnan
from typing import Any, Literal, NamedTuple

import numpy as np

from ..arrays import Array
from ..motion.route import Route
from ..vectors import Vec3
from .input import Goal, Spawn
from .lazy import finding_kinds

Access = Literal["walk", "crouch", "jump", "one_way"]
Verdict = Literal["pass", "fail", "inconclusive"]

# Okabe and Ito's colours, which stay apart under colour blindness.
ACCESS: dict[Access, tuple[str, str]] = {
    "walk": ("Walk", "#009e73"),
    "crouch": ("Crouch only", "#f0e442"),
    "jump": ("Jump only", "#56b4e9"),
    "one_way": ("One way", "#cc79a7"),
}
COMPARED_COLOURS = ("#e69f00", "#0072b2")


class GoalResult(NamedTuple):
    goal: Goal
    route: Route | None


class GoalTime(NamedTuple):
    """A quick route from a spawn to a goal."""

    spawn: str
    goal: str
    seconds: float
    metres: float
    route: Route
    path: Sequence[Vec3]  # For drawing.


class Spot(NamedTuple):
    """A place where the player stood."""

    position: Vec3
    normal: Vec3
    access: Access
    lip: Vec3 | None = None  # What they stood on, if they hung over its edge.


class Spots(Sequence[Spot]):
    """As arrays, since open ground has hundreds of thousands."""

    def __init__(
        self, positions: Array, slopes: Array, access: Array, lips: Array, seconds: Array | None = None
    ) -> None:
        """`access` holds indices of `ACCESS`, and `lips` the height of each lip, or NaN.

        `seconds` is an estimate of the time from the first spawn, or NaN where there is none.
        """
        self.positions, self.slopes, self.access, self.lips = positions, slopes, access, lips
        self.seconds: Array = np.full(len(positions), np.nan, np.float32) if seconds is None else seconds

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Spots(*(each[index] for each in (self.positions, self.slopes, self.access, self.lips, self.seconds)))
        index = range(len(self))[index]
        return next(iter(self[index : index + 1]))

    def __iter__(self) -> Iterator[Spot]:
        names, arrays = list(ACCESS), (self.positions, self.slopes, self.access, self.lips)
        for start in range(0, len(self), 10_000):
            for (x, y, z), (across, ahead), access, lip in zip(
                *(each[start : start + 10_000].tolist() for each in arrays), strict=True
            ):
                size = hypot(across, ahead, 1.0)
                yield Spot(
                    (x, y, z),
                    (-across / size, -ahead / size, 1 / size),
                    names[access],
                    None if isnan(lip) else (x, y, lip),
                )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


@dataclass
class Finding:
    kind: str
    position: Vec3
    object: str
    message: str
    route: Route
    extent: Sequence[Vec3]  # Points along a fall's edge, over a trap's floor, or at whatever else is meant.
    approach: tuple[Vec3, float]  # A place to stand near it, and the heading that faces it.
    measured: float | None = None
    limit: float | None = None
    goal: str = ""
    path: Sequence[Vec3] = ()  # Where the route goes, for drawing.
    in_volume: bool = False  # One that is intended.
    further_jumps: Sequence[int] = ()  # For each point of the extent, beyond those of the route.
    is_marked: bool = False  # As intended.
    in_baseline: bool = False

    @property
    def intended(self) -> bool:
        return self.in_volume or self.is_marked

    @property
    def jumps(self) -> list[int]:
        """How often the jump key is pressed on the way to each point of the extent."""
        presses = sum(step.command.jump for step in self.route.steps)
        return [presses + more for more in self.further_jumps or [0] * len(self.extent)]

    @property
    def severity(self) -> str:
        return finding_kinds()[self.kind].severity

    @property
    def fails(self) -> bool:
        return self.severity == "error" and not (self.intended or self.in_baseline)


@dataclass
class Report:
    spawn: Vec3
    complete: bool
    ticks: int
    reached: Spots
    walls: list[tuple[Vec3, float]]  # A point at each wall that was met, and the heading that faces it.
    goals: list[GoalResult] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    level_is_whole: bool = True
    spawns: list[Spawn] = field(default_factory=list)
    times: list[GoalTime] = field(default_factory=list)  # For each spawn, and each goal that is reached from it.

    @property
    def verdict(self) -> Verdict:
        if any(finding.fails for finding in self.findings):
            return "fail"
        return "pass" if self.is_conclusive else "inconclusive"

    @property
    def is_conclusive(self) -> bool:
        """If not, there may be more to find, and `warnings` says why."""
        return self.complete and self.level_is_whole

    @cached_property
    def pin_slots(self) -> list[int]:
        """For each finding, how many earlier ones stand on the same spot, so that their pins can sit side by side."""
        positions = [finding.position for finding in self.findings]
        return [sum(dist(other, own) < 0.5 for other in positions[:index]) for index, own in enumerate(positions)]

    @property
    def tally(self) -> str:
        """Such as "2 errors, 1 note, 1 intended", or "inconclusive: 0 errors so far, 1 note"."""
        open_ = [each for each in self.findings if not each.intended]
        errors, notes = sum(each.fails for each in open_), sum(each.severity == "note" for each in open_)
        known, intended = len(open_) - errors - notes, len(self.findings) - len(open_)
        parts = [counted(errors, "error") + ("" if self.is_conclusive else " so far"), counted(notes, "note")]
        parts += [f"{known} in the baseline"] * bool(known) + [f"{intended} intended"] * bool(intended)
        return "inconclusive: " * (self.verdict == "inconclusive") + ", ".join(parts)

    @property
    def headline(self) -> str:
        """The tally, led by the verdict whichever it is."""
        return self.tally if self.verdict == "inconclusive" else f"{self.verdict}: {self.tally}"


def listed(noun: str, names: Collection[str]) -> str:
    """Such as 'the keys "blue" and "red"'."""
    *others, last = (f'"{name}"' for name in sorted(names))
    return f"the {noun}s {', '.join(others)} and {last}" if others else f"the {noun} {last}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
