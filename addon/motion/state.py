"""A tick's input, and the simulation's state. Both are immutable, so to save a state is to keep a reference to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot
from typing import Any, Generic, NamedTuple, TypeVar

from ..vectors import ZERO, Vec2, Vec3, make, to_world
from .motor.ground import Footing

T = TypeVar("T")


class Command(NamedTuple):
    heading: float = 0.0  # Degrees counter-clockwise from +Y.
    move: Vec2 = (0.0, 0.0)  # Right and forward. Anything longer than 1 counts as 1.
    run: bool = False
    crouch: bool = False
    jump: bool = False
    pitch: float = 0.0
    fly: bool = False  # Through walls, with no gravity.
    rise: float = 0.0  # Straight up or down, while flying or swimming. The helicopter's lift.
    push: Vec2 = (0.0, 0.0)  # An outside acceleration along X and Y, such as a gale's.
    mode: str = "walk"  # Or "classic" or "helicopter".
    turn: float = 0.0  # How hard the helicopter turns to the right, from -1 to 1.
    wind: Vec2 = (0.0, 0.0)  # The air's velocity along X and Y, which the helicopter feels.
    dash: bool = False  # Newly pressed, as `jump` is.

    @property
    def wish(self) -> Vec2:
        """The input in world space, no longer than 1."""
        right, forward = self.move
        if not (right or forward):
            return 0.0, 0.0
        length = hypot(right, forward)
        if length > 1.0:
            return to_world(right / length, forward / length, self.heading)
        return to_world(right, forward, self.heading)

    @property
    def held(self) -> "Command":
        """The same input a tick later, with nothing newly pressed."""
        return self._replace(jump=False, dash=False)


class PlayerState(NamedTuple):
    """Only `spawn` constructs one. The rest copy one, so a field changes only where it is named."""

    position: Vec3  # The bottom of the capsule.
    height: float
    home: Vec3  # Where the player respawns.
    last_stood: Vec3
    velocity: Vec3 = ZERO  # On the ground, X and Y are measured along the slope and Z is 0.
    footing: Footing | None = None
    crouched: bool = False
    takeoff_speed: float = 0.0  # Steering in the air can keep this speed, even if it is above walking speed.
    sliding_on: Vec3 | None = None  # The normal of the steep slope underfoot.
    carried: Vec3 = ZERO  # The velocity of the platform underfoot, which a jump from it keeps.
    mode: str = "walk"  # A key of `MODES`.
    slots: Mapping["Slot[Any]", Any] = {}

    @property
    def grounded(self) -> bool:
        return self.footing is not None

    def moved(
        self, position: Vec3, last_stood: Vec3, velocity: Vec3, footing: Footing | None, takeoff_speed: float,
        sliding_on: Vec3 | None,
    ) -> "PlayerState":  # fmt: skip
        """As `_replace`, which would take a tenth of a plain tick. The fields after `sliding_on` are carried over."""
        first = (
            position,
            self.height,
            self.home,
            last_stood,
            velocity,
            footing,
            self.crouched,
            takeoff_speed,
            sliding_on,
        )
        return make(PlayerState, first + self[9:])

    def detached(self, mode: str) -> "PlayerState":
        """Off the ground and upright, in a mode that moves the player by its own rules."""
        return self._replace(mode=mode, footing=None, crouched=False, takeoff_speed=0.0, sliding_on=None, carried=ZERO)

    def without_transient_slots(self) -> "PlayerState":
        return self._replace(slots={slot: value for slot, value in self.slots.items() if slot.persistent})


@dataclass(frozen=True, eq=False)
class Slot(Generic[T]):
    """One value that an ability, a mode or a volume keeps in the state. The value must be immutable."""

    name: str
    default: T
    persistent: bool = False  # Else a teleport, a respawn or the player's choice of another mode resets it.

    def get(self, state: PlayerState) -> T:
        value: T = state.slots.get(self, self.default)
        return value

    def set(self, state: PlayerState, value: T) -> PlayerState:
        if value == self.get(state):
            return state
        slots = {**state.slots, self: value}
        if value == self.default:  # So that states with equal values compare equal.
            del slots[self]
        return state._replace(slots=slots)
