"""What can be done with the finding that is chosen in the list."""

from math import radians

from bpy.types import Context, Operator
from mathutils import Euler, Vector

from ..addon.audit.watching import watchable
from ..addon.blender.accessors import viewport_of
from ..addon.blender.audit.audit_input import read_audit_input
from ..addon.blender.audit.intended import apply_marks, set_intended
from ..addon.blender.audit.results import chosen_finding, last_audit
from ..addon.blender.gpu.space import redraw_viewports
from ..addon.blender.level.reader import current_level
from ..addon.blender.scene_settings import read_settings
from ..addon.blender.units import to_metres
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
        scene, route = context.scene, chosen_finding(context).route
        level, settings = current_level(scene, context.view_layer), read_settings(scene, route.settings)
        return watchable(route, read_audit_input(scene, level, settings, route.spawn))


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


CLASSES = (FOOTFALL_OT_finding_frame, FOOTFALL_OT_finding_watch, FOOTFALL_OT_finding_walk, FOOTFALL_OT_finding_intend)
