"""What goes into a tick and what comes out. All of it is immutable, so to save a state is to keep it."""

from typing import NamedTuple

from ..collision import Contact
from ..vectors import ZERO, Vec3


class Command(NamedTuple):
    heading: float = 0.0  # Degrees counter-clockwise from +Y.
    move: tuple[float, float] = (0.0, 0.0)  # Right and forward. Anything longer than 1 counts as 1.
    run: bool = False
    crouch: bool = False
    jump: bool = False
    pitch: float = 0.0
    fly: bool = False  # Through walls, with no gravity.
    rise: float = 0.0  # Straight up or down, while flying. The helicopter's lift.
    push: tuple[float, float] = (0.0, 0.0)  # An outside acceleration along X and Y, such as a gale's.
    mode: str = "walk"  # Or "classic" or "helicopter".
    turn: float = 0.0  # How hard the helicopter turns to the right, from -1 to 1.
    wind: tuple[float, float] = (0.0, 0.0)  # The air's velocity along X and Y, which the helicopter feels.


class Craft(NamedTuple):
    """The helicopter's part of a state. Its speeds are shares of the top ones."""

    heading: float
    turn: float = 0.0
    forward: float = 0.0
    sideways: float = 0.0
    climb: float = 0.0
    drift: tuple[float, float] = (0.0, 0.0)  # m/s
    pitch: tuple[float, float] = (0.0, 0.0)  # A hinge's angle and speed. Positive lifts the nose.
    roll: tuple[float, float] = (0.0, 0.0)  # Positive lowers the right side.
    landed: bool = False
    against: str = ""  # What it ran into during the tick.


class Footing(NamedTuple):
    """What the player stands on."""

    height: float  # Steps are measured from here.
    normal: Vec3  # Of the surface. On a stair's nose that is the tread's, not the contact's.
    contact: Contact

    @property
    def on_back_face(self) -> bool:
        return self.contact.on_face and self.contact.triangle.normal[2] * self.contact.normal[2] < -0.01


class State(NamedTuple):
    position: Vec3  # The bottom of the capsule.
    height: float
    home: Vec3  # Where a fall out of the level ends.
    last_stood: Vec3
    velocity: Vec3 = ZERO  # On the ground, X and Y are measured along the slope and Z is 0.
    footing: Footing | None = None
    crouched: bool = False
    takeoff_speed: float = 0.0
    sliding_on: Vec3 | None = None  # The normal of the steep slope underfoot.
    flying: bool = False
    carried: Vec3 = ZERO  # The velocity of the platform underfoot, which a jump from it keeps.
    transit: tuple[int, int] | None = None  # Progress through a link. Only `Passages` reads it.

    # What happened during the tick that led here.
    blocker: Contact | None = None
    step_rise: float = 0.0  # The change in height that no slope explains.
    hit_ceiling: bool = False
    turned: float = 0.0  # Degrees by which a platform turned the player.
    crushed_by: str = ""  # The moving body, when it was one that caused the respawn.
    fell_from: Vec3 | None = None
    killed_by: str = ""  # The kill volume, when it was one that caused the respawn.

    # In the other modes, where the player also counts as flying.
    glide: tuple[float, float] | None = None  # A classic walk's strafe and walk, from -1 to 1.
    craft: Craft | None = None

    @property
    def grounded(self) -> bool:
        return self.footing is not None

    @property
    def respawned(self) -> bool:
        return self.fell_from is not None
