"""How a kind of marker is declared. Properties, the panel, the Add menu, drawing and reading all follow from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Collection, Mesh, Object, Scene
from mathutils import Vector

from ...collision import Body, World
from ...figures import Lines, ring
from ...settings import Settings
from ...settings.declare import Rgb
from ...vectors import Vec3
from ..level.level import Level
from ..marks import Item, Mark
from ..units import metres_per_unit
from .outlines import box_edges, diamond
from .placed import Placed

_MODE = "footfall_collision"  # That mark is declared later, since its choices come from the markers.
BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


class Site(NamedTuple):
    """Where a new marker goes. Sizes are in metres."""

    scene: Scene
    collection: Collection
    location: Vector
    read_world: Callable[[], World] = lambda: World([])  # For those that fit themselves to the level.

    def add_empty(self, name: str, shape: Any, size: float) -> Object:
        added = self._add(name, None)
        added.empty_display_type, added.empty_display_size = shape, size / metres_per_unit(self.scene)
        return added

    def add_box(self, name: str, low: Vec3 = (-1, -1, -1), high: Vec3 = (1, 1, 1)) -> Object:
        mesh, scale = bpy.data.meshes.new(name), metres_per_unit(self.scene)
        corners = product(*zip(low, high, strict=True))
        mesh.from_pydata([[part / scale for part in corner] for corner in corners], [], BOX_FACES)
        added = self._add(name, mesh)
        added.display_type, added.hide_render = "WIRE", True
        return added

    def _add(self, name: str, data: Any) -> Object:
        added = bpy.data.objects.new(name, data)
        added.location = self.location
        self.collection.objects.link(added)
        return added


def standing(width: float, depth: float, height: float) -> tuple[Vec3, Vec3]:
    """The corners of a box that stands on its origin."""
    return (-width / 2, -depth / 2, 0.0), (width / 2, depth / 2, height)


def has_faces(each: Object) -> bool:
    if isinstance(each.data, Mesh) and not (each.data.polygons or each.modifiers or each.data.is_editmode):
        return False
    return each.type in ("MESH", "CURVE", "SURFACE", "FONT", "META") or each.instance_type == "COLLECTION"


def pickup_figure(placed: Placed) -> Lines:
    """A mesh is left in plain view."""
    if placed.source.type == "EMPTY":
        return diamond(placed.position, 0.3)
    corners = np.array(box_edges(placed.box))
    x, y, _ = placed.centre
    return ring((x, y, corners[:, 2].max()), np.ptp(corners[:, :2], axis=0).max() / 2 + 0.2)


class Found(NamedTuple):
    """All of a level's markers of one kind."""

    objects: list[Placed]
    bodies: list[Body]  # The meshes that have its collision mode, be it their own or inherited.
    own_bodies: Callable[[Placed], list[Body]]  # What collides of an object, be it its mesh or its proxies.


class Marker:
    """An object is this marker when `mode` is its collision mode or, with no `mode`, when its first mark is set."""

    marks: Sequence[Mark[Any]] = ()
    mode: Item | None = None  # A volume's collision mode. Meshes that have it do not block.
    entries: Sequence[Item] = ()  # In the Add menu.
    shape = "PLAIN_AXES", 0.5  # A new empty's display type, and its size in metres.
    box: tuple[Vec3, Vec3] = (-1, -1, -1), (1, 1, 1)  # A new volume's corners.
    icon = "EMPTY_DATA"
    colour: Rgb = (0.8, 0.8, 0.8)  # Of its figure and its label.

    def create(self, site: Site, entry: Item) -> Object:
        added = site.add_box(entry[1], *self.box) if self.mode else site.add_empty(entry[1], *self.shape)
        self.mark(site, added, entry)
        return added

    def can_mark(self, each: Object) -> bool:
        return not self.mode or each.type == "EMPTY" or has_faces(each)

    def mark(self, site: Site, each: Object, entry: Item) -> None:
        """Makes an object this marker, with whatever else it needs in order to work."""
        if self.mode is None:
            self.marks[0].set(each, True)
            return
        setattr(each, _MODE, self.mode[0])
        if not has_faces(each):
            each.empty_display_type = "CUBE"

    def read(self, level: Level, found: Found) -> None:
        """Adds them to the level, if there are any."""
        raise NotImplementedError

    def warning(self, placed: Placed) -> str:
        """Why this one does nothing, if so. It is then left out of `read`."""
        return ""

    def caption(self, placed: Placed) -> str:
        """Its label in the viewport."""
        words, name = self.entries[0][1].lower().removesuffix(" volume").split(), placed.source.name
        return name if words[-1] in name.lower() else f"{name} ({' '.join(words)})"

    def figure(self, placed: Placed) -> Lines:
        """What the viewport always shows."""
        return box_edges(placed.box)

    def connections(self, placed: Placed, keys: Mapping[str, Sequence[Vec3]]) -> Lines:
        """Lines to other objects, which show through walls. `keys` says where each key is."""
        return []

    def draw(self, placed: Placed, settings: Settings) -> Iterable[tuple[Lines, Rgb]]:
        """What the viewport shows while it is the active object."""
        return ()

    def is_on(self, each: Object) -> bool:
        return getattr(each, _MODE) == self.mode[0] if self.mode else self.marks[0].get(each) != self.marks[0].default
