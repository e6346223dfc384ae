"""How a walk is shown. None of it changes how the player moves."""

from dataclasses import dataclass

from .declare import Group

VIEW = Group("View")
THIRD_PERSON = Group("Third Person")
ANSWER_KEYS = Group("Input", personal=True)


# fmt: off
@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)  # Only `Settings` is ever made.
class ViewSettings:
    use_game_view: bool = VIEW.switch(
        True, "Game View", "Hide the sidebar, the toolbar, the headers and the editor's overlays during a walk")
    show_stopwatch: bool = VIEW.switch(True, "Stopwatch", "Show the time and the distance since the first step")
    show_markers: bool = VIEW.switch(
        True, "Markers", "Draw the goals, keys and volumes that have no solid mesh")

    third_person_distance: float = THIRD_PERSON.number(
        3, "m", 0.1, 100, "Follow Distance", "How far behind the player the camera stays, unless a wall is nearer")
    shoulder_offset: float = THIRD_PERSON.number(
        0.5, "m", -10, 10, "Shoulder Offset", "How far the camera is to the player's right. Negative is to the left")
    third_person_recovery: float = THIRD_PERSON.number(
        0.4, "s", 0, 5, "Recovery Time", "Time that the camera takes to swing back out once a wall is out of its way")

    check_jump_key: str = ANSWER_KEYS.key(
        "J", "Check Jump", "Key that tries the jump to the ledge under the crosshair. Aimed at the sky, it clears that")
    # fmt: on
