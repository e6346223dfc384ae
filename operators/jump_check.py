"""Can the player make this jump?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bpy.props import FloatVectorProperty
from bpy.types import Context, Event, Operator

from ..addon.audit.jump_check import check_jump
from ..addon.audit.ledges import floor_under
from ..addon.blender.gpu.canvas import Canvas
from ..addon.blender.runtime import runtime
from ..addon.blender.walk.jump_picker import JumpPicker, scene_simulation
from ..addon.blender.walk.session import running_session
from ..addon.blender.walk.viewport import main_region
from ..addon.errors import InputError
from . import ids
from .reporting import Reporting, Result


class FOOTFALL_OT_jump_check(Reporting, Operator):
    bl_idname = ids.JUMP_CHECK
    bl_label = "Check Jump"
    bl_description = "Click two floors, and see by how much the player clears the jump between them or falls short"

    if TYPE_CHECKING:
        start: Sequence[float]
        target: Sequence[float]
    else:
        start: FloatVectorProperty(
            name="Start", description="A point on the first floor, in metres", options={"SKIP_SAVE"}
        )
        target: FloatVectorProperty(name="Target", description="A point on the other, in metres", options={"SKIP_SAVE"})

    def run(self, context: Context) -> None:
        sim, floors = scene_simulation(context), []
        for name, (x, y, z) in (("start", self.start), ("target", self.target)):
            is_finite = all(abs(part) < 1e9 for part in (x, y, z))
            if not (floor := is_finite and floor_under(sim.motor, (x, y, z), sim.motor.standing_height)):
                raise InputError(f"There is no floor under the jump's {name}")
            floors.append(floor)
        self.report({"INFO"}, check_jump(sim, floors[0], floors[1]).message)

    def invoke(self, context: Context, event: Event) -> Result:
        if self.properties.is_property_set("target") or not context.area or context.area.type != "VIEW_3D":
            return self.execute(context)
        if runtime[JumpPicker].is_active:  # The button is also the way out.
            runtime[JumpPicker].end()
            return {"CANCELLED"}
        runtime[JumpPicker].begin()
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Result:
        """Everything else passes through, so that the view can be turned and the player tuned meanwhile."""
        picker, is_press = runtime[JumpPicker], event.value == "PRESS"
        if not picker.is_active or running_session() or not context.area or context.area.type != "VIEW_3D":
            picker.end()
            return {"CANCELLED", "PASS_THROUGH"}
        pixel = _pixel_in_view(context, event)
        if is_press and (event.type == "ESC" or (event.type == "RIGHTMOUSE" and pixel)):
            picker.end()
            return {"CANCELLED"}
        is_click = bool(is_press and event.type == "LEFTMOUSE" and pixel and not event.alt)
        try:
            if is_click:
                with context.temp_override(region=main_region(context.area)):
                    picker.click(context, pixel)
            picker.update(context)
        except InputError as error:
            picker.end()
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"RUNNING_MODAL"} if is_click else {"PASS_THROUGH"}

    def cancel(self, context: Context) -> None:
        runtime[JumpPicker].end()


def _pixel_in_view(context: Context, event: Event) -> tuple[int, int] | None:
    """None over the sidebar, the toolbar, a header or another editor."""
    region, scale = main_region(context.area), context.preferences.system.ui_scale
    canvas, x, y = Canvas(context.area, region), event.mouse_x - region.x, event.mouse_y - region.y
    return (x, y) if canvas.left <= x / scale < canvas.right and 0 <= y / scale < canvas.top else None
