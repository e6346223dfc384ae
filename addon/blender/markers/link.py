"""Links: ladders, lifts and teleporters, each a pair of empties."""

from collections.abc import Mapping, Sequence
from typing import cast

from bpy.types import Object
from mathutils import Vector

from ...figures import Lines, ring
from ...motion.volumes.links import LINK_REACH, Link, LinkKind, Links
from ...vectors import Vec3
from ..level.level import Level
from ..marks import Choice, Item, Switch, Target
from ..units import metres_per_unit
from .marker import Found, Marker, Site
from .outlines import dashed_arrow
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
    shape = "SINGLE_ARROW", 1.0
    icon, colour = "LINKED", (0.65, 0.72, 1.0)

    def mark(self, site: Site, each: Object, entry: Item) -> None:
        KIND.set(each, entry[0])
        if END.get(each) is None:
            offset = Vector((0, 4, 0) if entry[0] == "TELEPORTER" else (0, 1, 3))
            self.add_end(site, each, offset / metres_per_unit(site.scene))

    def add_end(self, site: Site, start: Object, offset: Vector) -> None:
        end = site.add_empty(f"{start.name} End", *self.shape)
        end.location, end.parent = offset, start  # They then move as one.
        END.set(start, end)

    def caption(self, placed: Placed) -> str:
        kind, name = KIND.get(placed.source).lower(), placed.source.name
        return name if kind in name.lower() else f"{name} ({kind})"

    def figure(self, placed: Placed) -> Lines:
        return ring(placed.position, LINK_REACH)

    def connections(self, placed: Placed, keys: Mapping[str, Sequence[Vec3]]) -> Lines:
        end = placed.target(END)
        return dashed_arrow(placed.position, end.position) + ring(end.position, LINK_REACH) if end else []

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
