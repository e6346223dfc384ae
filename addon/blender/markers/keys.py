"""Keys, and the meshes that are solid until the player holds them."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, count
from math import dist

from bpy.types import Object, Scene

from ...figures import Lines
from ...motion.volumes.keys import Key, Keys, Lock, Locks
from ...vectors import Vec3
from ..level.level import Level
from ..marks import Item, Text, stored_names
from ..units import metres_per_unit
from .goal import REACH
from .marker import Found, Marker, Site, has_faces, pickup_figure, standing
from .outlines import dashed_arrow
from .placed import Placed

KEY = Text("footfall_key", "Key", "Coming within reach gives the key of this name", "")
LOCK = Text("footfall_lock", "Lock", "Solid until the player holds all these keys, split by commas", "")
_COLOURS = ("red", "blue", "green", "yellow")


class KeyMarker(Marker):
    marks = (KEY, REACH)
    entries = (("KEY", "Key", "Opens the locks that name it"),)
    shape = "SPHERE", 0.2
    icon, colour = "KEY_HLT", (1.0, 0.55, 0.85)

    def create(self, site: Site, entry: Item) -> Object:
        added = super().create(site, entry)
        added.location.z += 1 / metres_per_unit(site.scene)
        return added

    def mark(self, site: Site, each: Object, entry: Item) -> None:
        """It is the key that a lock lacks, or else a new one."""
        keys, locks = _names_in(site.scene)
        spare = (name for name in chain(_COLOURS, map(str, count(1))) if name not in keys)
        KEY.set(each, KEY.get(each) or min(locks - keys, default="") or next(spare))

    def figure(self, placed: Placed) -> Lines:
        return pickup_figure(placed)

    def caption(self, placed: Placed) -> str:
        return f"Key: {KEY.get(placed.source)}"

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(Keys(
            Key(each.name, key, each.position, REACH.get(each.source), tuple(found.own_bodies(each)))
            for each in found.objects for key in sorted(KEY.names(each.source))
        ))  # fmt: skip

    def warning(self, placed: Placed) -> str:
        if not KEY.names(placed.source):
            return f'The key "{placed.name}" has no name, so it does nothing'
        return f'The key "{placed.name}" has a broken transform, so it does nothing' if placed.is_broken else ""


class LockMarker(Marker):
    marks = (LOCK,)
    entries = (("LOCK", "Lock", "A door that is solid until the player holds its keys"),)
    icon, colour = "LOCKED", (0.95, 0.35, 1.0)

    def create(self, site: Site, entry: Item) -> Object:
        door = site.add_box(entry[1], *standing(1.6, 0.2, 2.4))
        door.display_type, door.hide_render = "TEXTURED", False
        self.mark(site, door, entry)
        return door

    def can_mark(self, each: Object) -> bool:
        return has_faces(each)

    def mark(self, site: Site, each: Object, entry: Item) -> None:
        """It takes a key that opens nothing yet, or else any."""
        keys, locks = _names_in(site.scene)
        LOCK.set(each, LOCK.get(each) or min(keys - locks or keys or locks, default=_COLOURS[0]))

    def caption(self, placed: Placed) -> str:
        return f"Lock: {LOCK.get(placed.source)}"

    def connections(self, placed: Placed, keys: Mapping[str, Sequence[Vec3]]) -> Lines:
        centre, names = placed.centre, sorted(LOCK.names(placed.source) & keys.keys())
        return [end for name in names for end in dashed_arrow(min(keys[name], key=partial(dist, centre)), centre)]

    def read(self, level: Level, found: Found) -> None:
        is_solid = set(level.world.bodies).__contains__  # No key switches a volume off.
        locks = [
            Lock(each.name, LOCK.names(each.source), tuple(filter(is_solid, found.own_bodies(each))))
            for each in found.objects
        ]
        there = key_names(level)
        for lock in locks:
            if not lock.bodies:
                level.warnings.append(f'The lock "{lock.name}" has no mesh that collides, so it does nothing')
            elif not lock.keys:
                level.warnings.append(f'The lock "{lock.name}" never opens: it names no key')
            elif missing := sorted(lock.keys - there):
                level.warnings.append(f'The lock "{lock.name}" never opens: no object is the key "{missing[0]}"')
        level.volumes.append(Locks(lock for lock in locks if lock.bodies and lock.keys))


def _names_in(scene: Scene) -> tuple[set[str], set[str]]:
    """Those that its keys give, and those that its locks ask for."""
    marked = list(filter(stored_names, scene.objects))
    keys, locks = ({name for each in marked for name in mark.names(each)} for mark in (KEY, LOCK))
    return keys, locks


def key_names(level: Level) -> set[str]:
    return {each.key for volume in level.volumes if isinstance(volume, Keys) for each in volume.pickups}
