"""Adding markers, and making markers of what is selected."""

from typing import TYPE_CHECKING, Any

from bpy.props import EnumProperty
from bpy.types import Collection, Context, Object, Operator

from ..addon.audit.report import counted
from ..addon.blender.level.reader import read_level
from ..addon.blender.lifts import mark_lift, shown
from ..addon.blender.markers import MARKERS
from ..addon.blender.markers.marker import Site
from ..addon.blender.scene_settings import read_settings
from ..addon.errors import InputError
from . import ids
from .adding import Adding, collection_for_new

KINDS = {entry[0]: (marker, entry) for marker in MARKERS for entry in marker.entries}
_ITEMS = [(*entry, marker.icon, number) for number, (marker, entry) in enumerate(KINDS.values())]


def _site(context: Context, collection: Collection) -> Site:
    scene = context.scene
    return Site(scene, collection, scene.cursor.location, lambda: read_level(scene, context.view_layer).world)


class FOOTFALL_OT_marker_add(Adding, Operator):
    bl_idname = ids.MARKER_ADD
    bl_label = "Add Marker"
    bl_description = "Add a marker at the 3D cursor"

    if TYPE_CHECKING:
        kind: str
    else:
        kind: EnumProperty(name="Kind", description="What is added", items=_ITEMS)

    def add(self, context: Context, collection: Collection) -> Object:
        marker, entry = KINDS[self.kind]
        return marker.create(_site(context, collection), entry)


class FOOTFALL_OT_mark_selection(Adding, Operator):
    bl_idname = ids.MARK_SELECTION
    bl_label = "Mark Selection As"
    bl_description = "Make markers of the selected objects"

    if TYPE_CHECKING:
        kind: str
    else:
        kind: EnumProperty(name="Kind", description="What they become", items=_ITEMS)

    @classmethod
    def poll(cls: Any, context: Context) -> bool:
        cls.poll_message_set("Select some objects first")
        return bool(context.selected_objects) and super().poll(context)

    def run(self, context: Context) -> None:
        (marker, entry), selected = KINDS[self.kind], sorted(context.selected_objects, key=lambda each: each.name)
        fit = [each for each in selected if each.is_editable and marker.can_mark(each)]
        unfit = [each for each in selected if each not in fit]
        why = unfit and f'"{unfit[0].name}" {"has no faces" if unfit[0].is_editable else "is linked from another file"}'
        if not fit:
            raise InputError(f"Nothing was marked: {why}")
        for each in fit:
            marker.mark(_site(context, collection_for_new(context)), each, entry)
        done = f"Marked {counted(len(fit), 'object')} as {entry[1]}"
        self.report({"WARNING" if why else "INFO"}, f"{done}, and left out {len(unfit)}: {why}" if why else done)


class FOOTFALL_OT_mark_lift(Adding, Operator):
    bl_idname = ids.MARK_LIFT
    bl_label = "Mark as Lift"
    bl_description = "Add Lift links between the places where the active object's keyframes stop it, for the audit"

    @classmethod
    def poll(cls: Any, context: Context) -> bool:
        cls.poll_message_set("Select an animated object first")
        return context.active_object is not None and super().poll(context)

    def run(self, context: Context) -> None:
        scene, site = context.scene, _site(context, collection_for_new(context))
        level = read_level(scene, context.view_layer)
        links, missed = mark_lift(site, level, read_settings(scene), context.active_object)
        note = f"; the stop at {shown(missed[0])} has no floor beside it" if missed else ""
        self.report({"WARNING" if missed else "INFO"}, f"Added {counted(len(links), 'Lift link')}{note}")


CLASSES = (FOOTFALL_OT_marker_add, FOOTFALL_OT_mark_selection, FOOTFALL_OT_mark_lift)
