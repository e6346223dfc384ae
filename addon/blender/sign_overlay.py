"""Captions for the gym's signs, from so far away that their own letters are too small to read."""

from math import cos, radians, sin
from typing import NamedTuple, cast

import blf
import bpy
import numpy as np
from bpy.types import Context, TextCurve

from ..settings.declare import Rgb
from .accessors import viewport_of
from .gpu.canvas import Canvas
from .gym_builder import CAPTION_COLOUR
from .level.cache import LevelCache
from .registration import registration
from .runtime import runtime
from .walk.session import running_session

_LEGIBLE, _TINY = 10.5, 1.5  # A line of the sign's letters, in pixels. Captions are drawn between the two.
_TEXT_SIZE, _ROW = 11, 15
_SLANT = radians(55)  # As on a chart's axis, so that neighbours need only one row's room.
_AXES = np.array([(cos(_SLANT), sin(_SLANT)), (-sin(_SLANT), cos(_SLANT))])
_BACKDROP = (0.02, 0.02, 0.02, 0.85)


class _Sign(NamedTuple):
    text: str
    at: tuple[float, ...]
    letters: float  # Their size, in the scene's units.
    colour: Rgb


class _Signs:
    state: tuple[object, ...] = ()
    found: tuple[_Sign, ...] = ()


def _signs(context: Context) -> tuple[_Sign, ...]:
    own, state = runtime[_Signs], (context.scene.session_uid, context.view_layer.name, runtime[LevelCache].revision)
    if own.state != state:
        colours = {each: colour for each in bpy.data.curves if _is_colour(colour := each.get(CAPTION_COLOUR))}
        signs = (each for each in context.visible_objects if each.data in colours) if colours else ()
        own.state, own.found = state, tuple(
            _Sign(" ".join(text.body.split()), (*each.matrix_world.translation[:], 1.0),
                  text.size * each.matrix_world.median_scale, tuple(colours[text]))
            for each in signs if each.type == "FONT" for text in [cast(TextCurve, each.data)]
        )  # fmt: skip
    return own.found


def _is_colour(value: object) -> bool:
    return hasattr(value, "typecode") and np.shape(value.to_list()) == (3,)  # type: ignore[attr-defined]


def _draw() -> None:
    context = bpy.context
    viewport, is_on = viewport_of(context), context.window_manager.footfall_show_markers  # type: ignore[attr-defined]
    if not (is_on and viewport.overlay.show_overlays) or viewport.local_view or running_session():
        return
    if not (signs := _signs(context)):
        return
    canvas, view, taken = Canvas(), context.region_data, list[tuple[float, float, float]]()
    clip = np.array([each.at for each in signs]) @ np.array(view.perspective_matrix).T
    in_view = np.flatnonzero((np.abs(clip[:, :2]) < clip[:, 3:]).all(axis=1))
    for index in in_view[np.argsort(clip[in_view, 2], kind="stable")].tolist():
        sign, (x, y, _, depth) = signs[index], clip[index]
        letters = sign.letters * view.window_matrix[1][1] / depth * canvas.height / 2
        along, across = (_AXES @ ((x / depth + 1) / 2 * canvas.width, (y / depth + 1) / 2 * canvas.height)).tolist()
        end, width = along - 2 * letters, canvas.text_width(sign.text, _TEXT_SIZE) + 8
        is_covered = any(abs(across - row) < _ROW and start < end and end - width < stop for start, stop, row in taken)
        if _TINY < letters < _LEGIBLE and not is_covered:
            taken.append((end - width, end, across))
            _draw_slanted(canvas, sign, end - width, end, across - _ROW / 2)


def _draw_slanted(canvas: Canvas, sign: _Sign, start: float, end: float, bottom: float) -> None:
    corners = [(start, bottom), (end, bottom), (start, bottom + _ROW), (end, bottom + _ROW), (start + 4, bottom + 4)]
    a, b, c, d, (x, y) = (np.array(corners) @ _AXES).tolist()
    canvas.triangles([a, b, c, b, d, c], _BACKDROP)
    blf.enable(0, blf.ROTATION)
    blf.rotation(0, _SLANT)
    canvas.text(x, y, sign.text, _TEXT_SIZE, (*sign.colour, 1.0))
    blf.disable(0, blf.ROTATION)


register, unregister = registration(draw_handlers=[(_draw, "POST_PIXEL")])
