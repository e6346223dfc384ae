"""The rows of the abilities that plugins and other add-ons have registered."""

from itertools import groupby

from bpy.types import Context, UILayout

from ..addon.blender.added_settings import property_name
from ..addon.settings import Settings
from ..addon.settings.added import ADDED_SPECS, absence_warning, undeclared
from ..operators.added import FOOTFALL_OT_forget_settings
from .rows import paragraph


def draw_added(layout: UILayout, context: Context, settings: Settings) -> None:
    for ability, specs in groupby(ADDED_SPECS.values(), lambda spec: spec.group):
        column = layout.box().column()
        column.label(text=ability, icon="PLUGIN", translate=False)
        for spec in specs:
            column.prop(context.scene, property_name(spec.name))
    if absent := undeclared(dict(settings.added)):
        box = layout.box()
        paragraph(box, context, f"{absence_warning(absent[0])}.", "ERROR")
        box.operator(FOOTFALL_OT_forget_settings.bl_idname)
