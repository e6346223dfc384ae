"""One closed sub-panel for each group of settings."""

from dataclasses import replace

from bpy.types import Context, Panel, UILayout

from ..addon.blender.accessors import properties_of
from ..addon.blender.engine_limits import lost_settings
from ..addon.blender.object_body import body_problem
from ..addon.blender.playing.animation import BAKED_NOTE
from ..addon.blender.scene_settings import read_settings
from ..addon.errors import InputError
from ..addon.motion.abilities.moveset import Moveset
from ..addon.settings import Settings, specs_of
from .added import draw_added
from .rows import SubPanel, length_row, lost_note, paragraph, setting_row

_GROUPS = (
    "Body",
    "Camera",
    "Third Person",
    "View",
    "Movement",
    "Stepping",
    "Abilities",
    "Objects",
    "Advanced",
    "Classic Walk",
    "Helicopter",
    "Menu",
)


def draw_group(layout: UILayout, context: Context, group: str) -> None:
    try:
        settings = read_settings(context.scene)
    except InputError as error:
        paragraph(layout, context, str(error), "ERROR")
        settings = Settings()
    column, lost = layout.column(), lost_settings(context.scene, settings)
    specs = [spec for spec in specs_of(Settings).values() if spec.group == group]
    lost_note(column, [lost.get(spec.name, "") for spec in specs])
    for spec in specs:
        setting_row(column, context, spec, spec.name in lost)
        _draw_results(column, context, spec.name, settings)
    if group == "Abilities":
        draw_added(layout, context, settings)


def _draw_results(layout: UILayout, context: Context, after: str, settings: Settings) -> None:
    """The figures that follow from a setting, just below it."""
    own = properties_of(context.scene)
    shown = own.shown
    if after == "use_object_body" and settings.use_object_body:
        layout.prop(own, "body_object", text="")
        if problem := body_problem(context.scene):
            paragraph(layout, context, problem, "ERROR")
        else:
            length_row(layout, context, "Its radius", settings.capsule_radius)
            length_row(layout, context, "Its full height", settings.standing_height)
    elif after == "camera_mode" and settings.camera_mode == "use_external":
        layout.prop(own, "external_camera", text="")
    elif after == "use_objects_interaction" and (world := context.scene.rigidbody_world) and world.point_cache.is_baked:
        paragraph(layout, context, BAKED_NOTE, "INFO")
    elif after == "capsule_height":
        layout.prop(shown, "standing_height", text="Full Height")
    elif after == "jump_power":
        column = layout.column()
        column.active = settings.use_jump
        column.prop(shown, "jump_height")
        air_time = Moveset(replace(settings, use_jump=True)).plain.reach.air_time()
        length_row(column, context, "Walking jump carries", settings.walk_speed * air_time)
        if settings.use_run:
            length_row(column, context, "Running jump carries", settings.run_speed * air_time)
    elif after == "crouch_height":
        column = layout.column()
        column.active = settings.use_crouch
        if abs(settings.crouched_height - settings.crouch_height) > 1e-6:
            length_row(column, context, "Limited by the body to", settings.crouched_height)
        length_row(column, context, "Crouched eye height", settings.eye_height(settings.crouched_height))


def _panel_for(group: str) -> type:
    def draw(self: Panel, context: Context) -> None:
        draw_group(self.layout, context, group)

    return type("FOOTFALL_PT_" + group.lower().replace(" ", "_"), (SubPanel, Panel), {"bl_label": group, "draw": draw})


CLASSES = tuple(map(_panel_for, _GROUPS))
