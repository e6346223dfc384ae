"""The modal shell around a walk."""

import traceback
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, Event, Operator

from ..addon.blender.accessors import properties_of
from ..addon.blender.faces import select_faces_near
from ..addon.blender.scene_settings import STARTS
from ..addon.blender.walk.session import Session, running_session
from ..addon.errors import InputError
from ..addon.motion.route import Route
from ..addon.walk.walk import Start
from . import ids
from .grab import FOOTFALL_OT_grab_cursor, grab_cursor
from .jump_check import FOOTFALL_OT_jump_check
from .ramp import FOOTFALL_OT_cover_with_ramp
from .reporting import Reporting, Result


class WalkShell(Reporting):
    """Mixed into each operator that walks. They differ only in where the walk starts."""

    report: Any
    _session: Session

    @classmethod
    def poll(cls: Any, context: Context) -> bool:
        if running_session():
            cls.poll_message_set("A walk is already running")
            return False
        cls.poll_message_set("Walking needs a 3D viewport")
        return context.area is not None and context.area.type == "VIEW_3D"

    def starting_point(self, context: Context) -> str | Start | Route:
        raise NotImplementedError

    def modal(self, context: Context, event: Event) -> Result:
        session = self._session
        if not session.is_running:
            session.interface.journal.commit()
            return {"CANCELLED", "PASS_THROUGH"}
        try:
            session.handle(context, event)
        except Exception as error:  # The user must get their cursor and view back, whatever went wrong.
            traceback.print_exc()
            self.report({"ERROR"}, f"The walk ended on an error: {error!r}")
            session.walk.ending = "cancel"
        ending = session.walk.ending
        if ending is None:
            return {"RUNNING_MODAL"}
        session.end()
        session.interface.journal.commit()
        if session.interruption:
            self.report({"WARNING"}, session.interruption)
        if ending == "select":
            self._select_target(context)
        return {"CANCELLED"} if ending == "cancel" else {"FINISHED"}

    def cancel(self, context: Context) -> None:
        self._session.end()

    def run(self: Any, context: Context) -> Result:
        if bpy.app.background:
            raise InputError("Walking needs a window; without one, use the footfall replay command")
        self._session = Session(context, self.starting_point(context))
        grab_cursor(context)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def _select_target(self, context: Context) -> None:
        spot = self._session.walk.target_spot()
        if spot is None:
            return
        body, points = spot
        count = select_faces_near(context, body.owner, points)
        if count is not None:
            bpy.ops.ed.undo_push(message="Select Blocker")
            faces = f"{count} face{'s' * (count > 1)} of " if count else ""
            self.report({"INFO"}, f"Selected {faces}{body.owner}")
        else:
            self.report({"WARNING"}, f"{body.owner} is in the way, but it is hidden or unselectable")


class FOOTFALL_OT_walk(WalkShell, Operator):
    bl_idname = ids.WALK
    bl_label = "Walk"
    bl_description = "Walk through the scene as a game's player. Escape restores the view, and Enter keeps it"

    if TYPE_CHECKING:
        start: str
    else:
        start: EnumProperty(
            name="Start", description="Where the walk begins", options={"SKIP_SAVE"},
            items=(("SCENE", "As in the Panel", "Start as the Footfall panel says"), *STARTS),
        )  # fmt: skip

    def starting_point(self, context: Context) -> str:
        return properties_of(context.scene).start if self.start == "SCENE" else self.start


CLASSES = (FOOTFALL_OT_walk, FOOTFALL_OT_grab_cursor, FOOTFALL_OT_cover_with_ramp, FOOTFALL_OT_jump_check)
