"""What the designer tells the audit, which is saved in the .blend, and the panel's own state, which is not."""

from typing import Any, Protocol, cast

import bpy
from bpy import props
from bpy.types import Context, PropertyGroup, Scene, WindowManager

from ...audit.input import DEFAULT_TICKS
from ..gpu.space import redraw_viewports
from ..registration import registration
from ..scene_settings import FootfallScene


class FootfallIntended(PropertyGroup):
    """A finding that has been marked as intended."""

    kind: str
    subject: str
    extent: str
    jumps: str
    __annotations__ = {
        "kind": props.StringProperty(name="Kind"),
        "subject": props.StringProperty(name="Subject", description="The goal or object, if it is known by name"),
        "extent": props.StringProperty(name="Extent", description="Its points in Blender units, as X,Y,Z;X,Y,Z"),
        "jumps": props.StringProperty(name="Jumps", description="How many it takes to get to each point, as N,N"),
    }


class FootfallAudit(PropertyGroup):
    budget: int
    time_budget: int
    intended: "bpy.types.bpy_prop_collection_idprop[FootfallIntended]"
    __annotations__ = {
        "budget": props.IntProperty(
            name="Budget (ticks)", default=DEFAULT_TICKS, min=1, soft_min=100_000, options=set(),
            description="After this many ticks of the controller the audit stops, and says that it is partial",
        ),
        "time_budget": props.IntProperty(
            name="Budget (s)", default=120, min=1, soft_max=3600, options=set(),
            description="Seconds that an audit from this panel explores for. It then reports, and can be continued",
        ),
        "intended": props.CollectionProperty(type=FootfallIntended),
    }  # fmt: skip


class FootfallFindingRow(PropertyGroup):
    """A list needs a collection to show. The findings and goals themselves stay in Python."""


def _redraw(_holder: Any, _context: Any) -> None:
    redraw_viewports()


def audit_settings(scene: Scene) -> FootfallAudit:
    return cast(Any, scene).footfall.audit


class PanelState(Protocol):
    footfall_findings: "bpy.types.bpy_prop_collection_idprop[FootfallFindingRow]"
    footfall_finding: int
    footfall_goals: "bpy.types.bpy_prop_collection_idprop[FootfallFindingRow]"
    footfall_goal: int
    footfall_sight_target: str
    footfall_audit_overlay: str
    footfall_audit_through: bool
    footfall_audit_live: bool


def panel_state(context: Context) -> PanelState:
    return cast(PanelState, context.window_manager)


_OVERLAYS = (
    ("NONE", "Off", "Draw nothing"),
    ("ACCESS", "Reached", "Colour the floor by how the player gets there"),
    ("COMPARISON", "Compared", "Show what only one of the two compared presets reaches"),
    ("TIME", "Time", "List how long each goal takes, and colour the floor by seconds from the spawn"),
    ("SIGHT", "Sight", "Colour the floor by whether an object is visible from there, at eye height"),
)

register, unregister = registration(
    classes=(FootfallIntended, FootfallAudit, FootfallFindingRow),
    properties=[
        (FootfallScene, "audit", props.PointerProperty(type=FootfallAudit)),
        (WindowManager, "footfall_findings", props.CollectionProperty(type=FootfallFindingRow)),
        (WindowManager, "footfall_finding", props.IntProperty(
            name="Finding", description="The finding whose route is drawn", update=_redraw)),
        (WindowManager, "footfall_goals", props.CollectionProperty(type=FootfallFindingRow)),
        (WindowManager, "footfall_goal", props.IntProperty(
            name="Goal", description="The goal whose routes are drawn", update=_redraw)),
        (WindowManager, "footfall_sight_target", props.StringProperty(
            name="Object", description="What is looked for. If this is empty, the active object", update=_redraw)),
        (WindowManager, "footfall_audit_overlay", props.EnumProperty(
            name="Overlay", description="What is drawn on the floor", items=_OVERLAYS, default="ACCESS",
            update=_redraw)),
        (WindowManager, "footfall_audit_through", props.BoolProperty(
            name="Through Walls", description="Show the floor's colours through roofs and walls", update=_redraw)),
    ],
)  # fmt: skip
