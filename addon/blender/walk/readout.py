"""The words shown during a walk: the display's lines and the status bar's hints."""

from math import hypot
from typing import Literal, NamedTuple

from ...settings import Settings
from ...settings.keys import KEY_LABELS
from .flight import Flight
from .walk import Walk

Tone = Literal["plain", "warning", "stop"]

CENTIMETRE_WARNING = "This level looks like centimetres: see Override Scale in the Footfall tab"


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


def display_lines(walk: Walk, frame_rate: float = 0.0) -> list[Line]:
    """From the bottom up."""
    lines = [Line(f"{walk.speed:.1f} m/s   {_stance(walk)}")]
    if walk.flight:
        lines = _flight_lines(walk, walk.flight)
    elif walk.mode == "classic":
        lines = [Line(f"{walk.speed:.1f} m/s   Classic walk   {frame_rate:.0f} fps")]
    lines += map(Line, walk.weather_lines)
    if walk.is_playing:
        lines.append(Line("Playing a route"))
    if walk.orbit and not walk.flight:
        lines.append(Line("Debug camera: the arrows orbit, + and - zoom"))
    if walk.blockage:
        lines.append(Line(walk.blockage.message, "plain" if walk.blockage.kind == "wall" else "stop"))
    footing = walk.state.footing
    if footing and footing.on_back_face:
        lines.append(
            Line(f"On a back face, which many engines fall through: {footing.contact.triangle.body.label}", "warning")
        )
    if walk.in_triggers:
        lines.append(Line("In trigger: " + ", ".join(body.label for body in walk.in_triggers)))
    lines += [Line(prompt) for volume in walk.level.volumes if (prompt := volume.prompt(walk.state))]
    if walk.notice:
        lines.append(Line(walk.notice, "warning"))
    if walk.level.looks_like_centimetres:
        lines.append(Line(CENTIMETRE_WARNING, "warning"))
    return lines


def _flight_lines(walk: Walk, flight: Flight) -> list[Line]:
    ground, fault = flight.spot
    if flight.craft.landed:
        lift, swap = KEY_LABELS[walk.settings.forward_key], KEY_LABELS[walk.settings.swap_key]
        return [Line(f"Landed   {lift} takes off, {swap} gets out")]
    height = f"{max(0.0, walk.state.position[2] - ground[2]):.1f} m up" if ground else "Flying"
    x, y, climb = walk.state.velocity
    lines = [Line(f"{hypot(x, y):.1f} m/s   {height}   {climb:+z.1f} m/s")]
    lines.append(Line(fault, "warning") if fault else Line("Flat and wide enough to land"))
    return [*lines, Line(flight.against, "stop")] if flight.against else lines


def _stance(walk: Walk) -> str:
    state = walk.state
    if state.mode == "fly":
        return "Flying"
    if not state.grounded:
        return "Sliding" if state.sliding_on else "In the air"
    if state.crouched:
        return "Crouched"
    if walk.speed < 0.05:
        return "Standing"
    return "Running" if walk.speed > walk.settings.walk_speed * 1.05 else "Walking"


def key_hints(settings: Settings, mode: str = "walk") -> list[tuple[str, str]]:
    """Pairs of keys and what they do."""
    moves = [
        KEY_LABELS[key] for key in (settings.forward_key, settings.left_key, settings.backward_key, settings.right_key)
    ]
    walks, flies = mode == "walk", mode == "helicopter"
    steering = [(("" if max(map(len, moves)) == 1 else " ").join(moves) + ("" if walks else ", Arrows"), "Move")]
    if flies:
        steering = [
            ("Mouse", "Turn, Speed"),
            (" ".join(moves[::2]), "Climb, Sink"),
            (" ".join(moves[1::2]), "Sideways"),
        ]
    optional = [
        (True, settings.menu_key, "Menu"),
        (walks and settings.use_run, settings.run_key, "Walk" if settings.use_run_default else "Run"),
        (walks and settings.use_jump, settings.jump_key, "Jump"),
        (walks and settings.use_crouch, settings.crouch_key, "Crouch"),
        (True, settings.respawn_key, "Respawn"),
        (True, settings.teleport_key, "Teleport"),
        (walks, settings.fly_key, "Fly"),
        (True, settings.select_key, "Select Blocker"),
        (True, settings.swap_key, "Get Out" if flies else "Helicopter"),
        (not flies, settings.debug_camera_key, "Debug Camera"),
    ]
    return [
        ("Esc", "Leave"),
        ("Enter", "Keep View"),
        *steering,
        *((KEY_LABELS[key], action) for shown, key, action in optional if shown),
    ]


def menu_hints(settings: Settings) -> list[tuple[str, str]]:
    return [
        (KEY_LABELS[settings.menu_key], "Close"),
        ("Up Down", "Choose"),
        ("Left Right", "Change"),
        ("Page Up, Page Down", "Page"),
        ("Left Mouse", "Select, Drag"),
        ("Wheel", "Scroll, Turn"),
        ("Right Mouse", "Look"),
    ]
