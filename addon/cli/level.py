"""footfall level export"""

import shlex
from argparse import Namespace

import bpy

from ..blender.accessors import properties_of
from ..blender.level_export import export_level, level_name
from ..blender.level_files import open_level
from ..blender.scene_settings import read_settings
from ..blender.units import metres_per_unit
from ..formats.preset import Preset
from .console import print_result, printable, warn
from .host import silenced
from .options import chosen_preset, chosen_scale, parse_sets


def export(options: Namespace) -> int:
    scale, flags, chosen = chosen_scale(options), parse_sets(options.set), chosen_preset(options)
    with silenced():
        open_level(options.level)
        scene = bpy.context.scene
        settings = read_settings(scene, (chosen.changes if chosen else {}) | flags)
        preset = Preset(chosen.name if chosen else properties_of(scene).preset_name, settings)
        result = export_level(
            scene, bpy.context.view_layer, options.output, options.engine, preset,
            level_name(scene, str(options.level)), scale and scale * metres_per_unit(scene),
        )  # fmt: skip
    warn(map(printable, result.warnings))
    lines = [f"Wrote {path}" for path in result.files.new]
    if unchanged := len(result.files.unchanged):
        lines.append(f"Unchanged: {unchanged} file{'s' * (unchanged > 1)}")
    if result.lost:
        lines += ["Not expressed in Godot 4:", *(f"  {line}" for line in result.lost)]
    if result.project:
        lines.append("To play it: " + shlex.join(["godot", "--path", str(result.project), result.scene]))
    print_result("\n".join(lines))
    return 0
