"""Keys, and the meshes that are solid until the player holds them."""

from bpy.types import Object

from ...motion.volumes.keys import Key, Keys, Lock, Locks
from ..level.level import Level
from ..marks import Item, Text
from .goal import REACH
from .marker import Found, Marker, Site
from .placed import Placed

KEY = Text("footfall_key", "Key", "Coming within reach gives the key of this name", "")
LOCK = Text("footfall_lock", "Lock", "Solid until the player holds all these keys, split by commas", "")


class KeyMarker(Marker):
    marks = (KEY, REACH)
    entries = (("KEY", "Key", "Opens the locks that name it"),)
    shape = "SPHERE", 0.2

    def create(self, site: Site, entry: Item) -> Object:
        KEY.set(added := site.add_empty(entry[1], *self.shape), "red")
        return added

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(Keys(
            Key(each.name, key, each.position, REACH.get(each.source), tuple(found.own_bodies(each)))
            for each in found.objects for key in sorted(KEY.names(each.source))
        ))  # fmt: skip

    def warning(self, placed: Placed) -> str:
        return f'The key "{placed.name}" has a broken transform, so it does nothing' if placed.is_broken else ""


class LockMarker(Marker):
    marks = (LOCK,)
    entries = (("LOCK", "Lock", "A door that is solid until the player holds its keys"),)

    def create(self, site: Site, entry: Item) -> Object:
        LOCK.set(added := site.add_box(entry[1]), "red")
        return added

    def read(self, level: Level, found: Found) -> None:
        locks = [Lock(each.name, LOCK.names(each.source), tuple(found.own_bodies(each))) for each in found.objects]
        there = key_names(level)
        for lock in locks:
            if not lock.bodies:
                level.warnings.append(f'The lock "{lock.name}" has no mesh that collides, so it does nothing')
            elif missing := sorted(lock.keys - there):
                level.warnings.append(f'The lock "{lock.name}" never opens: no object is the key "{missing[0]}"')
        level.volumes.append(Locks(lock for lock in locks if lock.bodies and lock.keys))


def key_names(level: Level) -> set[str]:
    return {each.key for volume in level.volumes if isinstance(volume, Keys) for each in volume.pickups}
