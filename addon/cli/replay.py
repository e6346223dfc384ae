"""footfall replay"""

from argparse import Namespace

import bpy

from ..blender.level_files import open_level
from ..blender.object_body import body_problem
from ..blender.scene_settings import read_settings
from ..blender.stage import Stage
from ..blender.units import metres_per_unit
from ..errors import InputError
from ..formats.route import TRACE, read_route, trace_entry, write_trace
from ..formats.writing import check_output
from .console import print_result, warn
from .host import silenced
from .options import check_not_an_input, chosen_preset, chosen_scale, parse_sets
from .summary import Summary


def replay(options: Namespace) -> int:
    check_not_an_input("--trace", options.trace, [options.level, options.route, options.preset])
    if options.trace:
        check_output(options.trace, TRACE)
    scale, flags = chosen_scale(options), parse_sets(options.set)
    route, warnings = read_route(options.route)
    animate = flags.get("play_animation", route.animate)
    if preset := chosen_preset(options):
        flags = preset.changes | flags

    with silenced():
        open_level(options.level)
        scene = bpy.context.scene
        settings = read_settings(scene, {**route.settings, **flags})
        scale = scale * metres_per_unit(scene) if scale else route.scale
        stage = Stage(scene, bpy.context.view_layer, scale, animate, route.start_frame)
        if stage.is_empty:
            raise InputError(f"{options.level}: nothing in this level collides")
        player, summary, entries = stage.player(settings, route.spawn), Summary(stage.level), []
        for step in route.one_by_one():
            if step.changes:
                step = step._replace(changes={name: value for name, value in step.changes.items() if name not in flags})
            tick = player.play(step)
            summary.add(player, step)
            if options.trace:
                entries.append(trace_entry(tick))
        if settings.use_object_body and (problem := body_problem(scene)):
            warnings.append(problem)
        if stage.animation and stage.animation.note:
            warnings.append(stage.animation.note)

    if options.trace:
        write_trace(options.trace, 1 / settings.player_fps, entries)
    warnings += stage.level.missing + stage.level.warnings
    if stage.level.looks_like_centimetres:
        warnings.append(f"{options.level} looks like centimetres; if it is, add --scale 0.01")
    warn(warnings)
    print_result(summary.text(player))
    return 0
