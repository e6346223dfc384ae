"""Flat drawing over a viewport, in units that follow the interface scale."""

from collections.abc import Sequence
from typing import Any

import blf
import bpy
import gpu
from bpy.types import Area, Region
from gpu_extras.batch import batch_for_shader

from .space import Colour, fill_shader, line_shader

BACKDROP: Colour = (0.0, 0.0, 0.0, 0.72)
_FONT = 0


class Canvas:
    """Its drawing methods are for a POST_PIXEL draw handler, whose region it measures by default."""

    def __init__(self, area: Area | None = None, region: Region | None = None) -> None:
        area, region = area or bpy.context.area, region or bpy.context.region
        self._scale = bpy.context.preferences.system.ui_scale
        self.width, self.height = region.width / self._scale, region.height / self._scale
        # The toolbar, sidebar and headers float over the view.
        self.left, self.right, self.top = 0.0, self.width, self.height
        for other in area.regions:
            start, end = (other.x - region.x) / self._scale, (other.x + other.width - region.x) / self._scale
            if other.type in ("TOOLS", "UI") and other.width > 1 and end > 0 and start < self.width:
                if other.alignment == "LEFT":
                    self.left = max(self.left, end)
                else:
                    self.right = min(self.right, start)
            elif other.type in ("HEADER", "TOOL_HEADER") and other.height > 1 and other.alignment == "TOP":
                self.top = min(self.top, (other.y - region.y) / self._scale)

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        corners = self._in_pixels([(x, y), (x + width, y), (x, y + height), (x + width, y + height)])
        _draw_blended(fill_shader(colour), "TRI_STRIP", corners)

    def triangles(self, corners: Sequence[tuple[float, float]], colour: Colour) -> None:
        _draw_blended(fill_shader(colour), "TRIS", self._in_pixels(corners))

    def curve(self, points: Sequence[tuple[float, float]], colour: Colour) -> None:
        if len(points) > 1:
            _draw_blended(line_shader(colour, 1.5), "LINE_STRIP", self._in_pixels(points))

    def text(self, x: float, y: float, text: str, size: float, colour: Colour) -> None:
        blf.size(_FONT, size * self._scale)
        blf.color(_FONT, *colour)
        blf.position(_FONT, round(x * self._scale), round(y * self._scale), 0)
        blf.draw(_FONT, text)

    def text_width(self, text: str, size: float) -> float:
        blf.size(_FONT, size * self._scale)
        return float(blf.dimensions(_FONT, text)[0] / self._scale)

    def wrapped(self, text: str, size: float, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.text_width(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _in_pixels(self, points: Sequence[tuple[float, float]]) -> list[tuple[float, float, float]]:
        return [(x * self._scale, y * self._scale, 0.0) for x, y in points]


def _draw_blended(shader: Any, kind: Any, points: Any) -> None:
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, kind, {"pos": points}).draw(shader)
    gpu.state.blend_set("NONE")
