"""How a kind of marker is declared. Properties, the panel, the Add menu, drawing and reading all follow from it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ...collision import Body
from ...figures import Lines
from ...settings import Settings
from ...settings.declare import Rgb
from ..level.level import Level
from ..marks import Item, Mark
from ..units import metres_per_unit
from .placed import Placed

_MODE = "footfall_collision"  # That mark is declared later, since its choices come from the markers.
BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


class Site(NamedTuple):
    """Where a new marker goes. Sizes are in metres."""

    scene: Scene
    collection: Collection
    location: Vector

    def add_empty(self, name: str, shape: Any, size: float) -> Object:
        added = self._add(name, None)
        added.empty_display_type, added.empty_display_size = shape, size / metres_per_unit(self.scene)
        return added

    def add_box(self, name: str) -> Object:
        mesh, sides = bpy.data.meshes.new(name), [side / metres_per_unit(self.scene) for side in (-1, 1)]
        mesh.from_pydata([(x, y, z) for x in sides for y in sides for z in sides], [], BOX_FACES)
        added = self._add(name, mesh)
        added.display_type, added.hide_render = "WIRE", True
        return added

    def _add(self, name: str, data: Any) -> Object:
        added = bpy.data.objects.new(name, data)
        added.location, added.show_name = self.location, True
        self.collection.objects.link(added)
        return added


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

    def create(self, site: Site, entry: Item) -> Object:
        if self.mode:
            setattr(added := site.add_box(entry[1]), _MODE, self.mode[0])
        else:
            self.marks[0].set(added := site.add_empty(entry[1], *self.shape), True)
        return added

    def read(self, level: Level, found: Found) -> None:
        """Adds them to the level, if there are any."""
        raise NotImplementedError

    def warning(self, placed: Placed) -> str:
        """Why this one does nothing, if so. It is then left out of `read`."""
        return ""

    def draw(self, placed: Placed, settings: Settings) -> Iterable[tuple[Lines, Rgb]]:
        """What the viewport shows while it is the active object."""
        return ()

    def is_on(self, each: Object) -> bool:
        return getattr(each, _MODE) == self.mode[0] if self.mode else self.marks[0].get(each) != self.marks[0].default
