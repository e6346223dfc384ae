"""What happened during a tick. Displays and the audit read events, and no later tick depends on them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from ..collision import Contact
from ..vectors import Vec3
from .state import PlayerState

Event = object  # Any immutable value, so that an ability can declare its own.
E = TypeVar("E")
RespawnCause = Literal["fall", "kill", "crush", "landing"]


class Blocked(NamedTuple):
    contact: Contact


class Stepped(NamedTuple):
    rise: float  # The change in height that no slope explains.


class HitCeiling(NamedTuple):
    position: Vec3


class Turned(NamedTuple):
    degrees: float  # By the platform underfoot.


class Jumped(NamedTuple):
    speed: float


class Launched(NamedTuple):
    pad: str


class Teleported(NamedTuple):
    volume: str


class TookKey(NamedTuple):
    key: str


class Checkpointed(NamedTuple):
    volume: str


class Respawned(NamedTuple):
    cause: RespawnCause
    origin: Vec3  # Where the player last stood, or where they were crushed.
    by: str = ""  # The kill volume, the moving body, or the floor of a fatal landing.

    @property
    def message(self) -> str:
        x, y, z = self.origin
        return {
            "fall": f"Fell out of the level from {x:.1f}, {y:.1f}, {z:.1f} m",
            "kill": f"Entered the kill volume {self.by}",
            "crush": f"Crushed by {self.by}",
            "landing": f"Fell too far onto {self.by}",
        }[self.cause]


class Tick(NamedTuple):
    """The result of one step."""

    state: PlayerState
    events: Sequence[Event] = ()

    def find(self, kind: type[E]) -> E | None:
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None

    @property
    def blocker(self) -> Contact | None:
        return event.contact if self.events and (event := self.find(Blocked)) else None

    @property
    def step_rise(self) -> float:
        return event.rise if self.events and (event := self.find(Stepped)) else 0.0

    @property
    def respawn(self) -> Respawned | None:
        return self.find(Respawned) if self.events else None
