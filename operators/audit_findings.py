"""What can be done with the finding or the goal that is chosen in its list."""

from math import radians
from typing import TYPE_CHECKING

from bpy.props import StringProperty
from bpy.types import Context, Operator
from mathutils import Euler, Vector

from ..addon.audit.evidence import floor_points
from ..addon.audit.report import counted
from ..addon.audit.watching import watchable
from ..addon.blender.accessors import viewport_of
from ..addon.blender.audit.audit_input import read_audit_input
from ..addon.blender.audit.intended import apply_marks, set_intended
from ..addon.blender.audit.results import chosen_finding, chosen_goal, last_audit
from ..addon.blender.faces import select_faces_near
from ..addon.blender.gpu.space import redraw_viewports
from ..addon.blender.level.reader import current_level
from ..addon.blender.scene_settings import read_settings
from ..addon.blender.units import to_metres
from ..addon.errors import InputError
from ..addon.motion.route import Route
from ..addon.walk.walk import Start
from . import ids
from .reporting import Reporting
from .walk import WalkShell


def _has_finding(operator: type[Operator], context: Context) -> bool:
    operator.poll_message_set("Choose a finding first")
    return chosen_finding(context) is not None


class FOOTFALL_OT_finding_frame(Reporting, Operator):
    bl_idname = ids.FINDING_FRAME
    bl_label = "Frame"
    bl_description = "Look at the finding from the side that the player comes from"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _has_finding(cls, context) and context.area is not None and context.area.type == "VIEW_3D"

    def run(self, context: Context) -> None:
        finding, audit = chosen_finding(context), last_audit(context.scene)
        view = viewport_of(context).region_3d
        size = read_settings(context.scene).standing_height
        centre = Vector(finding.position) + Vector((0, 0, size / 2))
        turn = Euler((radians(60), 0, radians(finding.approach[1]))).to_quaternion()
        # Indoors the view stays on this side of the walls and the ceiling.
        backwards = to_metres(turn @ Vector((0, 0, 1)), 1.0)
        wall = current_level(context.scene, context.view_layer).world.ray(to_metres(centre, 1.0), backwards, 4 * size)
        view.view_perspective = "PERSP"
        view.view_location, view.view_rotation = centre / audit.scale, turn
        view.view_distance = (0.9 * wall.distance if wall else 4 * size) / audit.scale


class FindingWalk(WalkShell, Operator):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return _has_finding(cls, context) and super().poll(context)


class FOOTFALL_OT_finding_watch(FindingWalk):
    bl_idname = ids.FINDING_WATCH
    bl_label = "Watch"
    bl_description = "Play the route from the spawn to the finding through the player's eyes, and then take over"

    def starting_point(self, context: Context) -> Route:
        return _watchable(context, chosen_finding(context).route)


class FOOTFALL_OT_goal_watch(WalkShell, Operator):
    bl_idname = ids.GOAL_WATCH
    bl_label = "Watch"
    bl_description = "Play the route from the spawn to the goal through the player's eyes, and then take over"

    if TYPE_CHECKING:
        spawn: str
    else:
        spawn: StringProperty(name="Spawn", description="Where from. If empty, the first", options={"SKIP_SAVE"})

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("Choose a goal first")
        return chosen_goal(context) is not None and super().poll(context)

    def starting_point(self, context: Context) -> Route:
        row = chosen_goal(context)
        for time in filter(None, row.times):
            if self.spawn in ("", time.spawn):
                return _watchable(context, time.route)
        raise InputError(f"The audit has no route from {self.spawn or 'a spawn'} to {row.goal.name}")


def _watchable(context: Context, route: Route) -> Route:
    scene = context.scene
    level, settings = current_level(scene, context.view_layer), read_settings(scene, route.settings)
    return watchable(route, read_audit_input(scene, level, settings, route.spawn))


class FOOTFALL_OT_finding_select(Reporting, Operator):
    bl_idname = ids.FINDING_SELECT
    bl_label = "Select Faces"
    bl_description = "Edit the object that the finding is about, with the faces at fault selected"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        if not _has_finding(cls, context):
            return False
        cls.poll_message_set("No object is to blame for this finding")
        return bool(chosen_finding(context).object)

    def run(self, context: Context) -> None:
        finding, audit = chosen_finding(context), last_audit(context.scene)
        _, body, points = audit.evidence(finding)
        if body is None:
            raise InputError(f"{finding.object} is not among what the player collides with")
        name = body.owner or body.name
        count = select_faces_near(context, name, points or floor_points(finding, audit.simulation(finding), body))
        if count is None:
            raise InputError(f"{name} is hidden, unselectable or no longer in the scene")
        self.report({"INFO"}, f"Selected {counted(count, 'face')} of {name}" if count else f"Selected {name}")


class FOOTFALL_OT_finding_walk(FindingWalk):
    bl_idname = ids.FINDING_WALK
    bl_label = "Walk From Here"
    bl_description = "Start a walk at the finding, facing it"

    def starting_point(self, context: Context) -> Start:
        return Start(*chosen_finding(context).approach)


class FOOTFALL_OT_finding_intend(Reporting, Operator):
    bl_idname = ids.FINDING_INTEND
    bl_label = "Intended"
    bl_description = "Mark the finding as intended, or take the mark off. It is saved in the file, and passes in CI"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _has_finding(cls, context)

    def run(self, context: Context) -> None:
        finding, audit = chosen_finding(context), last_audit(context.scene)
        set_intended(context.scene, finding, audit.scale, not finding.intended)
        apply_marks(context.scene, audit.report, audit.scale)
        redraw_viewports()


CLASSES = (
    FOOTFALL_OT_finding_frame, FOOTFALL_OT_finding_watch, FOOTFALL_OT_finding_walk, FOOTFALL_OT_finding_intend,
    FOOTFALL_OT_finding_select, FOOTFALL_OT_goal_watch,
)  # fmt: skip
