"""Draws a solid model that is not in the scene."""

from typing import Any

import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from ...arrays import Array

_SUN = (0.36, -0.48, 0.8)


def draw_lit(triangles: Array, colours: Array, corner_normals: Array | None = None) -> None:
    """One colour for each triangle. Without `corner_normals` it is shaded flat."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    light = 0.5 + 0.5 * np.abs(normals @ _SUN) / np.maximum(np.linalg.norm(normals, axis=1), 1e-12)
    light = light.repeat(3) if corner_normals is None else 0.68 + 0.32 * (corner_normals.reshape(-1, 3) @ _SUN)
    lit = np.column_stack([colours.repeat(3, axis=0) * light[:, None], np.ones(len(light))])
    shader = gpu.shader.from_builtin("SMOOTH_COLOR")
    content: Any = {"pos": triangles.reshape(-1, 3).astype(np.float32), "color": lit.astype(np.float32)}
    gpu.state.depth_mask_set(True)
    batch_for_shader(shader, "TRIS", content).draw(shader)
    gpu.state.depth_mask_set(False)
