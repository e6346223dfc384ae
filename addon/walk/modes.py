"""What each of `motion.modes.MODES` means for input, the display, the key hints and the camera."""

from math import hypot, inf
from typing import Literal, NamedTuple

from ..controls import Inputs
from ..motion.character import Character
from ..motion.modes.flight_model import Bumped, Craft
from ..motion.modes.helicopter import CRAFT
from ..motion.modes.landing import LandingSite, site_below
from ..motion.motor.hull import Hull
from ..motion.state import Command
from ..settings.keys import KEY_LABELS
from ..vectors import UP, Vec3, add_scaled

Hint = tuple[str, str]  # Keys, and what they do.

_SURVEY_SECONDS = 0.2
_STANCES = {"fly": "Flying", "climb": "Climbing", "pull_up": "Pulling up", "dash": "Dashing"}


class Line(NamedTuple):
    text: str
    tone: Literal["plain", "good", "warning", "stop"] = "plain"


class ModeUI:
    """On foot. Other modes override what differs. A walk makes a new one after a cut or a change."""

    chosen_as = "walk"  # The `Command.mode` under which the player gets into this mode.
    scheme = "walk"  # A key of `controls.schemes.SCHEMES`.
    has_abilities = True
    has_chase_camera = False  # Else the view is first-person, and there is a debug camera.
    steering: tuple[Hint, ...] = (("{all}", "Move"),)  # The fields are the move keys' labels.
    swap = ("helicopter", "Helicopter")  # The mode that the swap key chooses, and its hint.

    def __init__(self, player: Character, inputs: Inputs) -> None:
        self._player, self._inputs = player, inputs

    @staticmethod
    def command(inputs: Inputs, offered: Command) -> Command:
        """`offered` has the view's direction, the fly switch and the weather's forces."""
        intent = inputs.take_intent()
        return Command(
            offered.heading, (intent.right, intent.forward), intent.run, intent.crouch, intent.jump, offered.pitch,
            offered.fly, intent.rise if offered.fly else 0.0, offered.push, dash=intent.dash,
        )  # fmt: skip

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
        if state.mode in _STANCES:
            return _STANCES[state.mode]
        if not state.grounded:
            return "Sliding" if state.sliding_on else "In the air"
        if state.crouched:
            return "Crouched"
        if speed < 0.05:
            return "Standing"
        return "Running" if speed > self._player.settings.walk_speed * 1.05 else "Walking"


class SwimUI(ModeUI):
    @staticmethod
    def command(inputs: Inputs, offered: Command) -> Command:
        """Jump and crouch are held to rise and to sink, as in flight."""
        return ModeUI.command(inputs, offered._replace(fly=True))._replace(fly=offered.fly)

    def _stance(self, speed: float) -> str:
        return "Swimming"


class ClassicUI(ModeUI):
    chosen_as = scheme = "classic"
    has_abilities = False
    steering = (("{all}, Arrows", "Move"),)

    @staticmethod
    def command(inputs: Inputs, offered: Command) -> Command:
        intent = inputs.take_intent()
        return Command(offered.heading, (intent.right, intent.forward), pitch=offered.pitch, mode="classic")

    def status(self, speed: float, frame_rate: float) -> list[Line]:
        return [Line(f"{speed:.1f} m/s   Classic walk   {frame_rate:.0f} fps")]


class HelicopterUI(ModeUI):
    chosen_as = scheme = "helicopter"
    has_abilities, has_chase_camera = False, True
    steering = (("Mouse", "Turn, Speed"), ("{forward} {backward}", "Climb, Sink"), ("{left} {right}", "Sideways"))
    swap = ("walk", "Get Out")

    def __init__(self, player: Character, inputs: Inputs) -> None:
        super().__init__(player, inputs)
        self.site = LandingSite(None, "")
        self._was_landed = self.craft.landed
        self._since_survey = inf
        # The survey has a hull of its own, since its tall neighbourhood would slow the one that flies.
        self._hull = Hull(player.motor.world, player.settings)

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

    def after_tick(self) -> None:
        craft, look = self.craft, self._inputs.look
        look.heading, look.pitch = craft.heading, 0.0
        if craft.landed and not self._was_landed:
            self._inputs.cyclic.centre()
        self._was_landed = craft.landed
        self._since_survey += self._player.motor.dt

    def after_frame(self) -> None:
        if self._since_survey >= _SURVEY_SECONDS:
            self.site, self._since_survey = site_below(self._player.motor, self._hull, self._player.state.position), 0.0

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
    **dict.fromkeys(("walk", "link", *_STANCES), ModeUI),
    "swim": SwimUI,
    "classic": ClassicUI,
    "helicopter": HelicopterUI,
}
