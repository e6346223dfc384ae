"""Paints the level's own faces with the colours of the places on them, so that no colour floats or hides a hole."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUBatch, GPUShader, GPUTexture
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix, Vector

from ...arrays import Array
from ...audit.colouring import Colouring
from ...audit.floor_tiles import SIDE, FloorTile
from ..gpu.space import saved_matrices
from ..runtime import runtime

LIFT = 0.02
_NEAREST = 0.3  # Blender units from the eye, for paint that shows through the level.

_VERTEX = "void main() { point = pos; gl_Position = placement * vec4(pos, 1.0); }"

# Each of the four cells around a point offers its place that is nearest in height, if that is within a stair or so.
_FRAGMENT = """
void main() {
  vec2 grid = point.xy / cell + 0.5;
  ivec2 first = clamp(ivec2(floor(grid)), ivec2(0), ivec2(SIDE));
  vec4 values = vec4(0.0), weights = vec4(0.0);
  float cover = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 at = first + ivec2(corner % 2, corner / 2);
    vec2 offset = grid - vec2(at);
    float nearest = 0.9 * cell, value = -1.0;
    for (int layer = 0; layer < layers; layer++) {
      vec4 place = texelFetch(places, ivec2(at.x, at.y + layer * (SIDE + 2)), 0);
      if (place.x > 1e8) break;
      float gap = abs(place.x + dot(place.yz, offset) * cell - point.z);
      if (gap < nearest) { nearest = gap; value = place.w; }
    }
    float share = value < 0.0 ? 0.0 : (1.0 - abs(offset.x)) * (1.0 - abs(offset.y));
    cover += share * (1.0 - smoothstep(0.5 * cell, 0.9 * cell, nearest));
    values[corner] = value;
    weights[corner] = share / (1.0 + 40.0 * nearest * nearest);
  }
  float value = dot(values, weights) / max(dot(weights, vec4(1.0)), 1e-6);
  float contour = abs(value - floor(value + 0.5)) / max(fwidth(value), 1e-6);
  float inside = (cover - 0.2) / max(fwidth(cover), 1e-6);
  if (inside < 0.0) discard;
  if (is_scale == 0) {
    float most = 0.0;
    for (int corner = 0; corner < 4; corner++) {
      float vote = dot(weights, vec4(equal(values, vec4(values[corner]))));
      if (vote > most) { most = vote; value = values[corner]; }
    }
  }
  vec3 colour = texelFetch(palette, ivec2(min(int(value), textureSize(palette, 0).x - 1), 0), 0).rgb;
  if (is_scale != 0 && value > 0.5) colour *= mix(0.35, 1.0, clamp(contour, 0.0, 1.0));
  float fill = is_scale != 0 ? 0.93 : 0.8;  // A scale's neighbouring colours must still match the legend's.
  result = vec4(colour, opacity * mix(1.0, fill, clamp(inside - 1.5, 0.0, 1.0)));
}
"""


class _Shader:
    def __init__(self) -> None:
        between: Any = gpu.types.GPUStageInterfaceInfo("footfall_floor")
        between.smooth("VEC3", "point")
        info: Any = gpu.types.GPUShaderCreateInfo()
        info.define("SIDE", str(SIDE))
        for kind, name in (("MAT4", "placement"), ("FLOAT", "cell"), ("INT", "layers"), ("INT", "is_scale")):
            info.push_constant(kind, name)
        info.push_constant("FLOAT", "opacity")
        info.sampler(0, "FLOAT_2D", "places")
        info.sampler(1, "FLOAT_2D", "palette")
        info.vertex_in(0, "VEC3", "pos")
        info.vertex_out(between)
        info.fragment_out(0, "VEC4", "result")
        info.vertex_source(_VERTEX)
        info.fragment_source(_FRAGMENT)
        self.shader: GPUShader = gpu.shader.create_from_info(info)


@dataclass
class Paint:
    colouring: Colouring
    palette: GPUTexture
    tiles: list[tuple[FloorTile, GPUTexture, list[GPUBatch]]]

    def draw(self, opacity: float) -> None:
        """In metres."""
        shader: Any = runtime[_Shader].shader
        shader.bind()
        shader.uniform_int("is_scale", int(self.colouring.is_scale))
        shader.uniform_float("opacity", opacity)
        shader.uniform_sampler("palette", self.palette)
        gpu.state.face_culling_set("BACK")  # Or a thin floor's colour would show on the ceiling below it.
        for tile, places, batches in self.tiles:
            with saved_matrices():
                gpu.matrix.translate((tile.origin[0], tile.origin[1], LIFT))
                placement = gpu.matrix.get_projection_matrix() @ gpu.matrix.get_model_view_matrix()
            shader.uniform_float("placement", placement)
            shader.uniform_float("cell", tile.cell)
            shader.uniform_int("layers", len(tile.places))
            shader.uniform_sampler("places", places)
            for batch in batches:
                batch.draw(shader)
        gpu.state.face_culling_set("NONE")

    def draw_through(self, opacity: float) -> None:
        """In front of the whole level. Floors still hide each other, so their depths are laid down first."""
        with saved_matrices():
            gpu.matrix.load_projection_matrix(_in_front(gpu.matrix.get_projection_matrix()))
            gpu.state.depth_mask_set(True)
            self.draw(0.0)
            gpu.state.depth_mask_set(False)
            self.draw(opacity)


def _in_front(projection: Matrix) -> Matrix:
    """Squeezes depth into the nearest quarter of its range, which a level hardly uses."""
    is_perspective = projection[3][3] == 0
    depth = Vector((0, 0, 0, -_NEAREST / 2)) if is_perspective else projection[2] * 0.25
    projection[2] = depth - projection[3] * (0.5 if is_perspective else 0.75)
    return projection


def upload(tiles: Sequence[FloorTile], colouring: Colouring) -> Generator[None, None, Paint]:
    """Each step needs a draw handler's context."""
    shader = runtime[_Shader].shader
    yield
    colours = np.array([[[*bytes.fromhex(colour[1:]), 255] for _, colour in colouring.keys]]) / 255
    linear = np.where(colours > 0.04045, ((colours + 0.055) / 1.055) ** 2.4, colours / 12.92)
    paint = Paint(colouring, _texture(linear), [])
    for tile in tiles:
        batches = []
        for corners in tile.faces:
            content: Any = {"pos": corners}
            batches.append(batch_for_shader(shader, "TRIS", content))
            yield
        texels = np.concatenate([tile.planes, colouring.values[tile.places][..., None]], axis=3, dtype=np.float32)
        paint.tiles.append((tile, _texture(texels.reshape(-1, SIDE + 2, 4)), batches))
        yield
    return paint


def _texture(rows: Array) -> GPUTexture:
    types: Any = gpu.types
    data = types.Buffer("FLOAT", rows.size, np.ascontiguousarray(rows, np.float32).ravel())
    texture: GPUTexture = types.GPUTexture((rows.shape[1], rows.shape[0]), format="RGBA32F", data=data)
    return texture
