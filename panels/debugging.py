"""The debug camera, the visualizer and the profiler."""

from bpy.types import Context, Panel, UILayout

from ..addon.blender.accessors import properties_of
from ..addon.settings import Settings, specs_of
from .rows import Sidebar, SubPanel, setting_row


class FOOTFALL_PT_debug(Sidebar, Panel):
    bl_label = "Debug"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        column = self.layout.column()
        column.prop(properties_of(context.scene), "show_spawn_preview")
        for spec in specs_of(Settings).values():
            if spec.group == "Debug Camera":
                setting_row(column, context, spec)


def _draw_items(layout: UILayout, context: Context, switch: str) -> None:
    own, column = properties_of(context.scene), layout.column(align=True)
    column.active = getattr(own, switch)
    for name, spec in specs_of(Settings).items():
        if spec.needs == switch:
            row = column.split(factor=0.78)
            row.prop(own, name)
            colour = row.row()
            colour.active = getattr(own, name)
            colour.prop(own, f"{name}_color", text="")


def _panel_for(title: str, switch: str) -> type:
    members = {
        "bl_label": title,
        "bl_parent_id": "FOOTFALL_PT_debug",
        "draw_header": lambda self, context: self.layout.prop(properties_of(context.scene), switch, text=""),
        "draw": lambda self, context: _draw_items(self.layout, context, switch),
    }
    return type(f"FOOTFALL_PT_{title.lower()}", (SubPanel, Panel), members)


CLASSES = (FOOTFALL_PT_debug, _panel_for("Visualizer", "use_visualizer"), _panel_for("Profiler", "use_profiler"))
