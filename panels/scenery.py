"""The room builder and the sky box, in the sidebar and the Add menu."""

from typing import Any, cast

from bpy import types
from bpy.types import Context, Menu, Panel, UILayout

from ..addon.blender.scenery.properties import shown_name
from ..addon.blender.scenery.settings import scenery_of
from ..addon.blender.scenery.sky_box import sky_box_of
from ..addon.settings import specs_of
from ..addon.settings.scenery import ROOMS, SKY_BOX, Scenery
from ..operators import scenery as ids
from .rows import Sidebar

_PIECES: tuple[tuple[str, str, Any], ...] = (
    (ids.ROOM_ADD, "Room", "MESH_CUBE"),
    (ids.WALL_ADD, "Wall", "MESH_PLANE"),
    (ids.FLOOR_ADD, "Floor", "MESH_GRID"),
)


def _draw_settings(layout: UILayout, context: Context, group: str) -> None:
    settings, column = scenery_of(context.scene), layout.column()
    for spec in specs_of(Scenery).values():
        if spec.group != group:
            continue
        if spec.kind == "number":
            column.prop(settings, shown_name(spec))
        else:
            row = column.split(factor=0.42)
            row.label(text=spec.label)
            row.row(align=True).prop(settings, spec.name, text="")


class FOOTFALL_PT_scenery(Sidebar, Panel):
    bl_label = "Rooms and Sky"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, scene = self.layout, context.scene
        row = layout.row(align=True)
        for operator, label, icon in _PIECES:
            row.operator(operator, text=label, icon=icon)
        _draw_settings(layout, context, ROOMS.title)
        layout.separator(type="LINE")
        row, is_there = layout.row(align=True), sky_box_of(scene) is not None
        load = row.operator(ids.SKY_BOX_ADD, text="Reload Sky Box" if is_there else "Load Sky Box", icon="WORLD")
        load.filepath = scenery_of(scene).sky_path
        if is_there:
            row.operator(ids.SKY_BOX_REMOVE, text="", icon="X")
        _draw_settings(layout, context, SKY_BOX.title)
        shading = cast(types.SpaceView3D, context.space_data).shading
        if not (shading.type == "RENDERED" or (shading.type == "MATERIAL" and shading.use_scene_world)):
            layout.operator(ids.SCENERY_SHOW, icon="SHADING_TEXTURE")


def _add(menu: Menu, _: Context) -> None:
    for operator, label, icon in _PIECES:
        menu.layout.operator(operator, text=f"Footfall {label}", icon=icon)
    menu.layout.operator_context = "INVOKE_DEFAULT"  # The Add menu would skip the file browser.
    menu.layout.operator(ids.SKY_BOX_ADD, text="Footfall Sky Box...", icon="WORLD")
    menu.layout.operator_context = "EXEC_REGION_WIN"


CLASSES = (FOOTFALL_PT_scenery,)
ENTRIES: tuple[tuple[Any, Any], ...] = ((types.VIEW3D_MT_add, _add),)
