"""The text shown during a walk: the display's lines and the status bar's hints."""

from ..motion.volumes.keys import KEYS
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
        lines.append(
            _lock_line(walk) or Line(walk.blockage.message, "plain" if walk.blockage.kind == "wall" else "stop")
        )
    if jump := walk.jump.result:
        lines.append(Line(jump.message, "good" if jump.clears else "stop"))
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


def progress_lines(walk: Walk) -> list[Line]:
    """From the top down."""
    progress, keys = walk.progress, KEYS.get(walk.state)
    lines = [Line(str(progress.now), "good" if progress.exit else "plain")] if walk.settings.show_stopwatch else []
    held = [
        f"Goals {len(progress.passed)} of {len(progress.goals)}" if progress.goals else "",
        "Keys: " + ", ".join(sorted(keys)) if keys else "",
        f"Respawns at {progress.checkpoint}" if progress.checkpoint else "",
    ]
    if any(held):
        lines.append(Line("      ".join(filter(None, held))))
    if progress.exit:
        lines.append(Line(f"Level complete: {progress.exit}", "good"))
    return [*lines, Line(walk.news, "good")] if walk.news else lines


def _lock_line(walk: Walk) -> Line | None:
    locks = walk.player.sim.locks
    for lock in locks.locks if locks and walk.blockage else ():
        missing = sorted(lock.keys - KEYS.get(walk.state))
        if missing and walk.blockage and walk.blockage.body.label in (body.label for body in lock.bodies):
            return Line(f"Locked, needs the key{'s' * (len(missing) > 1)} {', '.join(missing)}: {lock.name}", "warning")
    return None


def key_hints(settings: Settings, mode: str = "walk", spawns: int = 1) -> list[Hint]:
    ui = MODE_UIS[mode]
    labels = {way: KEY_LABELS[getattr(settings, f"{way}_key")] for way in ("forward", "left", "backward", "right")}
    labels["all"] = ("" if max(map(len, labels.values())) == 1 else " ").join(labels.values())
    actions = [
        (True, settings.menu_key, "Menu"),
        (ui.has_abilities and settings.use_run, settings.run_key, "Walk" if settings.use_run_default else "Run"),
        (ui.has_abilities and settings.use_jump, settings.jump_key, "Rise" if mode == "swim" else "Jump"),
        (ui.has_abilities and settings.use_crouch, settings.crouch_key, "Dive" if mode == "swim" else "Crouch"),
        (ui.has_abilities and settings.dash_distance > 0, settings.dash_key, "Dash"),
        (ui.has_abilities, settings.check_jump_key, "Check Jump"),
        (True, settings.select_key, "Select Blocker"),
        (True, settings.respawn_key, "Respawn"),
        (spawns > 1, settings.next_spawn_key, "Next Spawn"),
        (True, settings.teleport_key, "Teleport"),
        (ui.has_abilities, settings.fly_key, "Fly"),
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
