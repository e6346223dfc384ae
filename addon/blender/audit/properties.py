"""What the designer tells the audit, which is saved in the .blend, and the panel's own state, which is not."""

from typing import Any

from bpy import props
from bpy.types import Object, PropertyGroup, WindowManager

from ...audit.input import DEFAULT_TICKS
from ..gpu.space import redraw_viewports
from ..level.cache import note_change
from ..registration import registration
from ..scene_settings import FootfallScene

LINK_KINDS = (
    ("LADDER", "Ladder", "The jump key at one end climbs to the other"),
    ("LIFT", "Lift", "The jump key at one end rides to the other"),
    ("TELEPORTER", "Teleporter", "Stepping onto one end moves the player to the other"),
)


class FootfallIntended(PropertyGroup):
    """A finding that has been marked as intended."""

    __annotations__ = {
        "kind": props.StringProperty(name="Kind"),
        "subject": props.StringProperty(name="Subject", description="The goal or object, if it is known by name"),
        "extent": props.StringProperty(name="Extent", description="Its points in Blender units, as X,Y,Z;X,Y,Z"),
    }


class FootfallAudit(PropertyGroup):
    __annotations__ = {
        "budget": props.IntProperty(
            name="Budget (ticks)", default=DEFAULT_TICKS, min=1, soft_min=100_000, options=set(),
            description="After this many ticks of the controller the audit stops, and says that it is partial",
        ),
        "intended": props.CollectionProperty(type=FootfallIntended),
    }  # fmt: skip


class FootfallFindingRow(PropertyGroup):
    """A list needs a collection to show. The findings themselves stay in Python."""


def _redraw(_holder: Any, _context: Any) -> None:
    redraw_viewports()


def _properties() -> list[tuple[Any, str, Any]]:
    marker: dict[str, Any] = {"options": set(), "override": {"LIBRARY_OVERRIDABLE"}, "update": note_change}
    return [
        (FootfallScene, "audit", props.PointerProperty(type=FootfallAudit)),
        (Object, "footfall_goal", props.BoolProperty(
            name="Goal", description="The audit reports an error unless the player gets here", **marker)),
        (Object, "footfall_intended", props.BoolProperty(
            name="Intended Volume", description="What the audit finds in this object's box is intended", **marker)),
        (Object, "footfall_link", props.EnumProperty(
            name="Link", description="Carries the player from here to the other end",
            items=(("NONE", "None", "Not a link"), *LINK_KINDS), **marker)),
        (Object, "footfall_link_end", props.PointerProperty(
            type=Object, name="To", description="Where the link leaves the player", **marker)),
        (Object, "footfall_link_both_ways", props.BoolProperty(
            name="Both Ways", description="The link can be taken from the other end too", default=True, **marker)),
        (WindowManager, "footfall_findings", props.CollectionProperty(type=FootfallFindingRow)),
        (WindowManager, "footfall_finding", props.IntProperty(
            name="Finding", description="The finding whose route is drawn", update=_redraw)),
        (WindowManager, "footfall_audit_overlay", props.EnumProperty(
            name="Overlay", description="What is drawn on the floor", default="ACCESS", update=_redraw, items=(
                ("NONE", "Off", "Draw nothing"),
                ("ACCESS", "Reached", "Colour the floor by how the player gets there"),
                ("COMPARISON", "Compared", "Show what only one of the two compared presets reaches"),
            ))),
    ]  # fmt: skip


register, unregister = registration(
    classes=(FootfallIntended, FootfallAudit, FootfallFindingRow), properties=_properties()
)
