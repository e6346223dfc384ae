"""The last walk: play it, save it, bake it."""

from bpy.types import Context, Panel

from ..addon.blender.walk.session import last_walk
from ..addon.settings import Settings
from ..operators import ids
from .rows import Sidebar


class FOOTFALL_PT_route(Sidebar, Panel):
    bl_label = "Route"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, last = self.layout, last_walk(context.scene)
        rate = last.route.settings.get("player_fps", Settings.player_fps) if last else 1
        layout.label(text=f"{last.route.ticks / rate:.1f} s recorded" if last else "Each walk is recorded")
        files, actions = layout.row(align=True), layout.column(align=True)
        files.operator(ids.ROUTE_OPEN, text="Open", icon="FILE_FOLDER")
        save = files.row(align=True)
        save.enabled = actions.enabled = last is not None
        save.operator(ids.ROUTE_SAVE, text="Save", icon="FILE_TICK")
        actions.operator(ids.ROUTE_PLAY, icon="PLAY")
        actions.operator(ids.ROUTE_BAKE, text="Bake to Camera", icon="CAMERA_DATA")
        layout.prop(context.window_manager, "footfall_show_trail")


CLASSES = (FOOTFALL_PT_route,)
