"""The audit's flat drawing: pins, the goals' times, the chosen finding's dimension and explanation, and the legend."""

from bpy.types import Context
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from ...audit.colouring import Colouring
from ...audit.lazy import finding_kinds
from ...audit.report import Finding
from ...audit.timetable import metres_text, seconds_text
from ...vectors import Vec3
from ..gpu.canvas import BACKDROP, Canvas
from ..gpu.dimension import draw_dimension
from ..gpu.space import Colour
from .results import SceneAudit, chosen_finding, chosen_goal
from .sight import Sight

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
_BLACK: Colour = (0.0, 0.0, 0.0, 1.0)
_CARD: Colour = (0.06, 0.06, 0.07, 0.94)
_SEVERITY_COLOURS: dict[str, Colour] = {"error": (1.0, 0.3, 0.25, 1.0), "note": (1.0, 0.76, 0.28, 1.0)}
_INTENDED: Colour = (0.65, 0.67, 0.7, 1.0)
_CLEAR_OF_A_DIMENSION, _OVER_A_MARKER = 36, 8
_MOST_NAMED = 8  # Goals. More names would hide the floor.
_MARGIN, _LEGEND_HEIGHT, _CARD_WIDTH, _LINE = 12, 24, 430, 17


def colour_of(finding: Finding) -> Colour:
    return _INTENDED if finding.intended else _SEVERITY_COLOURS[finding.severity]


def draw_findings(context: Context, canvas: Canvas, audit: SceneAudit) -> None:
    chosen, numbered = chosen_finding(context), list(enumerate(audit.report.findings, 1))
    for number, finding in sorted(numbered, key=lambda each: (each[1] is chosen, -each[0])):
        dimension = audit.evidence(finding).dimension if finding is chosen else None
        if at := _on_canvas(context, finding.position, audit.scale):
            x, y = at[0] + 26 * audit.report.pin_slots[number - 1], at[1] - _CLEAR_OF_A_DIMENSION * bool(dimension)
            _tag(canvas, x, y, str(number), colour_of(finding), _BLACK, finding is chosen)
        if dimension:
            draw_dimension(canvas, dimension, audit.scale, colour_of(finding))
        if finding is chosen:
            _card(canvas, f"{number}  {finding_kinds()[finding.kind].title}", f"{finding.message}.", colour_of(finding))


def draw_times(context: Context, canvas: Canvas, audit: SceneAudit) -> None:
    """A goal's tag gives way to those before it, of which the chosen one is the first."""
    chosen, tags = chosen_goal(context), []
    if chosen:
        time = chosen.times[0]
        figures = f"{seconds_text(time.seconds)}, {metres_text(time.metres)}" if time else chosen.blank
        tags.append((chosen.goal.position, f"{chosen.goal.name}: {figures}", WHITE, _BLACK))
        for spawn, time in zip(audit.report.spawns, chosen.times, strict=False):
            text = f"From {spawn.name}: {seconds_text(time.seconds)}" if time and len(chosen.times) > 1 else spawn.name
            tags.append((spawn.position, text, WHITE, _BLACK))
    for row in audit.timetable:
        if row is not chosen:
            name = f"{row.goal.name}: " if len(audit.timetable) <= _MOST_NAMED else ""
            figure = seconds_text(time.seconds) if (time := row.times[0]) else row.blank
            tags.append((row.goal.position, name + figure, BACKDROP, WHITE))
    taken: list[tuple[float, float, float]] = []
    for point, text, fill, ink in tags:
        if at := _on_canvas(context, point, audit.scale):
            half = canvas.text_width(text, 12) / 2 + 6
            if not any(abs(at[0] - x) < half + other and abs(at[1] - y) < 20 for x, y, other in taken):
                taken.append((*at, half))
                _tag(canvas, at[0], at[1] + _OVER_A_MARKER, text, fill, ink)


def draw_target(context: Context, canvas: Canvas, audit: SceneAudit, sight: Sight) -> None:
    if sight.points and (at := _on_canvas(context, sight.points[0], audit.scale)):
        canvas.rectangle(at[0] - 4, at[1] - 4, 8, 8, _BLACK)
        canvas.rectangle(at[0] - 3, at[1] - 3, 6, 6, WHITE)
        _tag(canvas, at[0], at[1] + _OVER_A_MARKER, sight.colouring.title, WHITE, _BLACK)


def draw_legend(canvas: Canvas, colouring: Colouring) -> None:
    x = canvas.left + _MARGIN
    keys = [(name, colour) for name, colour in colouring.keys if name]
    if colouring.title:
        width = canvas.text_width(colouring.title, 12) + 16
        canvas.rectangle(x, _MARGIN, width, _LEGEND_HEIGHT, _CARD)
        canvas.text(x + 8, _MARGIN + 8, colouring.title, 12, WHITE)
        x += width
    for name, colour in keys:
        red, green, blue = (part / 255 for part in bytes.fromhex(colour[1:]))
        if colouring.is_scale:
            width = max(canvas.text_width(each, 12) for each, _ in keys) + 10
            canvas.rectangle(x, _MARGIN, width, _LEGEND_HEIGHT, (red, green, blue, 1.0))
            canvas.text(x + 4, _MARGIN + 8, name, 12, _BLACK if green > 0.55 else WHITE)
        else:
            width = canvas.text_width(name, 12) + 34
            canvas.rectangle(x, _MARGIN, width, _LEGEND_HEIGHT, _CARD)
            canvas.rectangle(x + 8, _MARGIN + 6, 12, 12, (red, green, blue, 1.0))
            canvas.text(x + 26, _MARGIN + 8, name, 12, WHITE)
        x += width


def _card(canvas: Canvas, title: str, text: str, colour: Colour) -> None:
    """Over the legend, since the sidebar's end may be off the window."""
    x, y = canvas.left + _MARGIN, _MARGIN + _LEGEND_HEIGHT + 6
    width = min(_CARD_WIDTH, canvas.right - x - _MARGIN)
    lines = canvas.wrapped(text, 12, width - 24)
    height = _LINE * len(lines) + 34
    canvas.rectangle(x, y, width, height, _CARD)
    canvas.rectangle(x, y, 4, height, colour)
    canvas.text(x + 14, y + height - 19, title, 13, colour)
    for index, line in enumerate(reversed(lines)):
        canvas.text(x + 14, y + 11 + _LINE * index, line, 12, WHITE)


def _tag(canvas: Canvas, x: float, y: float, text: str, fill: Colour, ink: Colour, is_chosen: bool = False) -> None:
    width, rim = canvas.text_width(text, 12) + 10, 3 if is_chosen else 1
    x, y = x - width / 2, y + 4
    canvas.rectangle(x - rim, y - rim, width + 2 * rim, 18 + 2 * rim, WHITE if is_chosen else BACKDROP)
    canvas.rectangle(x, y, width, 18, fill)
    canvas.text(x + 5, y + 5, text, 12, ink)


def _on_canvas(context: Context, point: Vec3, scale: float) -> tuple[float, float] | None:
    at = location_3d_to_region_2d(context.region, context.region_data, Vector(point) / scale)
    pixel = context.preferences.system.ui_scale
    return (at.x / pixel, at.y / pixel) if at else None
