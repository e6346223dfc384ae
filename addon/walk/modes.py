"""What each of `motion.modes.MODES` means for input, the display, the key hints and the camera."""

from math import hypot, inf
from typing import Literal, NamedTuple

from ..controls import Inputs
from ..motion.character import Character
from ..motion.modes.flight_model import Bumped, Craft
from ..motion.modes.helicopter import CRAFT
from ..motion.modes.landing import LandingSite, site_below
from ..motion.motor.hull import Hull
from ..motion.state import Command, PlayerState
from ..settings.keys import KEY_LABELS
from ..vectors import UP, Vec3, add_scaled

Hint = tuple[str, str]  # Keys, and what they do.

_SURVEY_SECONDS = 0.2


class Line(NamedTuple):
    text: str
    tone: Literal["plain", "warning", "stop"] = "plain"


class ModeUI:
    """On foot. Other modes override what differs. A walk makes a new one when the mode changes, and after a cut."""

    chosen_as = "walk"  # The `Command.mode` under which the player gets into this mode.
    scheme = "walk"  # A key of `controls.schemes.SCHEMES`.
    has_abilities = True
    has_debug_camera = True
    swap = ("helicopter", "Helicopter")  # The mode that the swap key chooses, and its hint.

    def __init__(self, player: Character, inputs: Inputs) -> None:
        self._player, self._inputs = player, inputs

    @staticmethod
    def command(inputs: Inputs, offered: Command) -> Command:
        """`offered` has the view's direction, the fly switch and the weather's forces."""
        intent = inputs.take_intent()
        return Command(
            offered.heading, (intent.right, intent.forward), intent.run, intent.crouch, intent.jump, offered.pitch,
            offered.fly, intent.rise if offered.fly else 0.0, offered.push,
        )  # fmt: skip

    @staticmethod
    def steering_hints(move_keys: list[str]) -> list[Hint]:
        """`move_keys` are forward, left, backward and right."""
        return [(_joined(move_keys), "Move")]

    @staticmethod
    def chase_heading(state: PlayerState) -> float | None:
        """The heading that a chase camera follows, or None for a view through the player's eyes."""
        return None

    def after_tick(self) -> None:
        pass

    def after_frame(self) -> None:
        """For work that is too slow for every tick."""

    def head_position(self, eye: Vec3) -> Vec3:
        return eye

    def swap_refusal(self) -> str:
        return ""

    def status(self, speed: float, frame_rate: float) -> list[Line]:
        """The display's lowest lines."""
        return [Line(f"{speed:.1f} m/s   {self._stance(speed)}")]

    def _stance(self, speed: float) -> str:
        state = self._player.state
        if not state.grounded:
            return "Sliding" if state.sliding_on else "In the air"
        if state.crouched:
            return "Crouched"
        if speed < 0.05:
            return "Standing"
        return "Running" if speed > self._player.settings.walk_speed * 1.05 else "Walking"


class FlyUI(ModeUI):
    def _stance(self, speed: float) -> str:
        return "Flying"


class ClassicUI(ModeUI):
    chosen_as = scheme = "classic"
    has_abilities = False

    @staticmethod
    def command(inputs: Inputs, offered: Command) -> Command:
        intent = inputs.take_intent()
        return Command(offered.heading, (intent.right, intent.forward), pitch=offered.pitch, mode="classic")

    @staticmethod
    def steering_hints(move_keys: list[str]) -> list[Hint]:
        return [(f"{_joined(move_keys)}, Arrows", "Move")]

    def status(self, speed: float, frame_rate: float) -> list[Line]:
        return [Line(f"{speed:.1f} m/s   Classic walk   {frame_rate:.0f} fps")]


class HelicopterUI(ModeUI):
    chosen_as = scheme = "helicopter"
    has_abilities = has_debug_camera = False
    swap = ("walk", "Get Out")

    def __init__(self, player: Character, inputs: Inputs) -> None:
        super().__init__(player, inputs)
        self.site = LandingSite(None, "")
        self._was_landed = self.craft.landed
        self._since_survey = inf
        # The survey has a hull of its own, since its tall neighbourhood would slow the one that flies.
        self._motor, self._hull = player.motor, Hull(player.motor.world, player.settings)

    @property
    def craft(self) -> Craft:
        craft = CRAFT.get(self._player.state)
        assert craft
        return craft

    @staticmethod
    def command(inputs: Inputs, offered: Command) -> Command:
        intent, (turn, forward) = inputs.take_intent(), inputs.steering()
        move, lift = (intent.right, forward), intent.forward or intent.rise
        return Command(offered.heading, move, rise=lift, mode="helicopter", turn=turn, wind=offered.wind)

    @staticmethod
    def steering_hints(move_keys: list[str]) -> list[Hint]:
        climb, sideways = " ".join(move_keys[::2]), " ".join(move_keys[1::2])
        return [("Mouse", "Turn, Speed"), (climb, "Climb, Sink"), (sideways, "Sideways")]

    @staticmethod
    def chase_heading(state: PlayerState) -> float | None:
        return craft.heading if (craft := CRAFT.get(state)) else None

    def after_tick(self) -> None:
        craft, look = self.craft, self._inputs.look
        look.heading, look.pitch = craft.heading, 0.0
        if craft.landed and not self._was_landed:
            self._inputs.cyclic.centre()
        self._was_landed = craft.landed
        self._since_survey += self._player.motor.dt

    def after_frame(self) -> None:
        if self._since_survey >= _SURVEY_SECONDS:
            motor = self._player.motor
            if motor is not self._motor:
                self._motor, self._hull = motor, Hull(motor.world, motor.settings)
            self.site, self._since_survey = site_below(motor, self._hull, self._player.state.position), 0.0

    def head_position(self, eye: Vec3) -> Vec3:
        return add_scaled(self._player.state.position, UP, self._player.settings.rotor_radius / 3)

    def swap_refusal(self) -> str:
        return "" if self.craft.landed else "Land before you get out"

    def status(self, speed: float, frame_rate: float) -> list[Line]:
        state, (ground, fault) = self._player.state, self.site
        if self.craft.landed:
            lift, swap = KEY_LABELS[self._inputs.settings.forward_key], KEY_LABELS[self._inputs.settings.swap_key]
            return [Line(f"Landed   {lift} takes off, {swap} gets out")]
        height = f"{max(0.0, state.position[2] - ground[2]):.1f} m up" if ground else "Flying"
        x, y, climb = state.velocity
        lines = [Line(f"{hypot(x, y):.1f} m/s   {height}   {climb:+z.1f} m/s")]
        lines.append(Line(fault, "warning") if fault else Line("Flat and wide enough to land"))
        bumped = self._player.last.find(Bumped)
        return [*lines, Line(bumped.message, "stop")] if bumped else lines


MODE_UIS: dict[str, type[ModeUI]] = {
    "walk": ModeUI,
    "link": ModeUI,
    "fly": FlyUI,
    "classic": ClassicUI,
    "helicopter": HelicopterUI,
}


def _joined(keys: list[str]) -> str:
    return ("" if max(map(len, keys)) == 1 else " ").join(keys)
