"""Links: ladders, lifts and teleporters, each a pair of empties."""

from typing import cast

from bpy.types import Object
from mathutils import Vector

from ...motion.volumes.links import Link, LinkKind, Links
from ..level.level import Level
from ..marks import Choice, Item, Switch, Target
from ..units import metres_per_unit
from .marker import Found, Marker, Site
from .placed import Placed

_KINDS = (
    ("LADDER", "Ladder", "The jump key at one end climbs to the other"),
    ("LIFT", "Lift", "The jump key at one end rides to the other"),
    ("TELEPORTER", "Teleporter", "Stepping onto one end moves the player to the other"),
)
KIND = Choice("footfall_link", "Link", "Carries the player from here to the other end", "NONE",
              (("NONE", "None", "Not a link"), *_KINDS))  # fmt: skip
END = Target("footfall_link_end", "To", "Where the link leaves the player", None)
BOTH_WAYS = Switch("footfall_link_both_ways", "Both Ways", "The link can be taken from the other end too", True)


class LinkMarker(Marker):
    marks = (KIND, END, BOTH_WAYS)
    entries = _KINDS

    def create(self, site: Site, entry: Item) -> Object:
        kind, name, _ = entry
        start, end = (site.add_empty(each, "SINGLE_ARROW", 1.0) for each in (name, f"{name} End"))
        end.location = Vector((0, 4, 0) if kind == "TELEPORTER" else (0, 1, 3)) / metres_per_unit(site.scene)
        end.parent = start  # Blender then draws a line between them, and they move as one.
        KIND.set(start, kind)
        END.set(start, end)
        return start

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(Links(map(_link, found.objects)))

    def warning(self, placed: Placed) -> str:
        end = placed.target(END)
        if end is None:
            return f'The link "{placed.name}" has no other end in this scene, so it does nothing'
        if placed.is_broken or end.is_broken:
            return f'The link "{placed.name}" has a broken transform, so it does nothing'
        return ""


def _link(start: Placed) -> Link:
    kind = cast(LinkKind, KIND.get(start.source).lower())
    return Link(start.name, kind, start.position, start.target(END).position, BOTH_WAYS.get(start.source))
