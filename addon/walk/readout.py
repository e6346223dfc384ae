"""The text shown during a walk: the display's lines and the status bar's hints."""

from ..settings import Settings
from ..settings.keys import KEY_LABELS
from .modes import MODE_UIS, Hint, Line
from .walk import Walk

CENTIMETRE_WARNING = "This level looks like centimetres: see Override Scale in the Footfall tab"


def display_lines(walk: Walk, frame_rate: float = 0.0) -> list[Line]:
    """From the bottom up."""
    lines = [*walk.mode_ui.status(walk.speed, frame_rate), *map(Line, walk.weather_lines)]
    if walk.is_playing:
        lines.append(Line("Playing a route"))
    if walk.debug_camera:
        lines.append(Line("Debug camera: the arrows orbit, + and - zoom"))
    if walk.blockage:
        lines.append(Line(walk.blockage.message, "plain" if walk.blockage.kind == "wall" else "stop"))
    footing = walk.state.footing
    if footing and footing.on_back_face:
        floor = footing.contact.triangle.body.label
        lines.append(Line(f"On a back face, which many engines fall through: {floor}", "warning"))
    if walk.in_triggers:
        lines.append(Line("In trigger: " + ", ".join(body.label for body in walk.in_triggers)))
    lines += [Line(prompt) for volume in walk.level.volumes if (prompt := volume.prompt(walk.state))]
    if walk.notice:
        lines.append(Line(walk.notice, "warning"))
    if walk.level.looks_like_centimetres:
        lines.append(Line(CENTIMETRE_WARNING, "warning"))
    return lines


def key_hints(settings: Settings, mode: str = "walk") -> list[Hint]:
    ui = MODE_UIS[mode]
    labels = {way: KEY_LABELS[getattr(settings, f"{way}_key")] for way in ("forward", "left", "backward", "right")}
    labels["all"] = ("" if max(map(len, labels.values())) == 1 else " ").join(labels.values())
    actions = [
        (True, settings.menu_key, "Menu"),
        (ui.has_abilities and settings.use_run, settings.run_key, "Walk" if settings.use_run_default else "Run"),
        (ui.has_abilities and settings.use_jump, settings.jump_key, "Jump"),
        (ui.has_abilities and settings.use_crouch, settings.crouch_key, "Crouch"),
        (True, settings.respawn_key, "Respawn"),
        (True, settings.teleport_key, "Teleport"),
        (ui.has_abilities, settings.fly_key, "Fly"),
        (True, settings.select_key, "Select Blocker"),
        (True, settings.swap_key, ui.swap[1]),
        (not ui.has_chase_camera, settings.debug_camera_key, "Debug Camera"),
    ]
    return [
        ("Esc", "Leave"),
        ("Enter", "Keep View"),
        *((keys.format(**labels), action) for keys, action in ui.steering),
        *((KEY_LABELS[key], action) for shown, key, action in actions if shown),
    ]


def menu_hints(settings: Settings) -> list[Hint]:
    return [
        (KEY_LABELS[settings.menu_key], "Close"),
        ("Up Down", "Choose"),
        ("Left Right", "Change"),
        ("Page Up, Page Down", "Page"),
        ("Left Mouse", "Select, Drag"),
        ("Wheel", "Scroll, Turn"),
        ("Right Mouse", "Look"),
    ]
