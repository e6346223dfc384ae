"""Volumes: meshes and cube empties that notice the player without blocking them."""

from math import atan2

from bpy.types import Object
from mathutils import Vector

from ...collision import Body
from ...collision.interior import Interior, is_closed
from ...motion.volumes.bounds import Bounds
from ...motion.volumes.checkpoints import Checkpoints, respawn_point
from ...motion.volumes.kill import KillVolumes
from ...motion.volumes.ladders import Ladder, Ladders
from ...motion.volumes.water import Water
from ...vectors import Vec3, view_direction
from ..level.level import Level
from ..marks import Item
from ..units import metres_per_unit, to_metres
from .marker import Found, Marker, Site, standing

_WALL_REACH = 1.1
_HEADROOM = 5.0
_SOLE, _KNEE = 0.01, 0.5  # Metres above the floor.


class KillMarker(Marker):
    mode = ("KILL", "Kill Volume", "The player respawns on touching it")
    entries = (("KILL", "Kill Volume", "A box that respawns the player. To fall into it is not an error"),)
    icon, colour = "CANCEL", (1.0, 0.36, 0.3)

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(KillVolumes(found.bodies))


class TriggerMarker(Marker):
    mode = ("TRIGGER", "Trigger", "The player passes through, and the display names the volume while they are in it")
    entries = (mode,)
    icon, colour = "MESH_CUBE", (0.72, 0.62, 0.78)

    def read(self, level: Level, found: Found) -> None:
        level.triggers.extend(found.bodies)


class WaterMarker(Marker):
    mode = ("WATER", "Water", "The player swims in it, and a fall into it does no harm")
    entries = (mode,)
    box, icon, colour = standing(4, 4, 2), "MOD_OCEAN", (0.3, 0.72, 1.0)

    def read(self, level: Level, found: Found) -> None:
        if bodies := _closed(level, found, "water"):
            level.volumes.append(Water(bodies))


class LadderMarker(Marker):
    mode = ("LADDER", "Ladder Volume", "Moving toward its wall climbs, and moving away descends")
    entries = (("LADDER_VOLUME", *mode[1:]),)
    box, icon, colour = standing(0.8, 0.3, 3), "ALIGN_JUSTIFY", (0.75, 0.95, 0.3)

    def create(self, site: Site, entry: Item) -> Object:
        """Against the nearest wall and up to its top, if one is at hand."""
        world, scale = site.read_world(), metres_per_unit(site.scene)
        x, y, floor = to_metres(site.location, scale)
        rays = (view_direction(heading, 0.0) for heading in range(0, 360, 30))
        hits = (world.ray((x - dx * 0.1, y - dy * 0.1, floor + 0.5), (dx, dy, 0.0), _WALL_REACH) for dx, dy, _ in rays)
        walls = [hit for hit in hits if hit and abs(hit.normal[2]) < 0.3]
        if not walls:
            return super().create(site, entry)
        wall = max(walls, key=lambda hit: (hit.triangle.faces(hit.normal) > 0, -hit.distance))
        out = Vector((*wall.normal[:2], 0)).normalized()
        x, y, _ = (Vector(wall.point) + out * 0.15)[:]
        heights = (step / 10 for step in range(5, 300))
        top = next((z for z in heights if not world.ray((x, y, floor + z), (-out.x, -out.y, 0.0), 0.6)), 3.0)
        added = site.add_box(entry[1], *standing(0.8, 0.3, top))
        added.location, added.rotation_euler.z = Vector((x, y, floor)) / scale, atan2(out.x, -out.y)
        self.mark(site, added, entry)
        return added

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(Ladders(Ladder.against(level.world, body) for body in found.bodies))


class CheckpointMarker(Marker):
    mode = ("CHECKPOINT", "Checkpoint", "Once it is touched, the player respawns on the floor in its middle")
    entries = (mode,)
    box, icon, colour = standing(2, 2, 2.5), "BOOKMARKS", (0.2, 1.0, 0.85)

    def read(self, level: Level, found: Found) -> None:
        homes = {body: respawn_point(level.world, body) for body in found.bodies}
        for body in (body for body, home in homes.items() if home is None):
            level.warnings.append(f'The checkpoint "{body.label}" has no floor under its middle, so it does nothing')
        working = {body: home for body, home in homes.items() if home}
        kills = (body for each in level.volumes if isinstance(each, KillVolumes) for body in each.bodies)
        for kill in kills:
            level.warnings.extend(
                f'The checkpoint "{body.label}" respawns the player inside the kill volume "{kill.label}", without end'
                for body, home in working.items()
                if _stands_in(kill, home)
            )
        level.volumes.append(Checkpoints(working))


class BoundsMarker(Marker):
    mode = ("BOUNDS", "Bounds", "The play area. To get outside all of them is a fall")
    entries = (mode,)
    box, icon, colour = ((-10, -10, -2), (10, 10, 10)), "SHADING_BBOX", (0.42, 0.5, 0.56)

    def create(self, site: Site, entry: Item) -> Object:
        """Around all that collides, with room for a jump."""
        if not (world := site.read_world()).bodies:
            return super().create(site, entry)
        low, high = Vector(world.low) - Vector((1, 1, 1)), Vector(world.high) + Vector((1, 1, _HEADROOM))
        x, y, z = ((high - low) / 2)[:]
        added = site.add_box(entry[1], (-x, -y, -z), (x, y, z))
        added.location = (low + high) / 2 / metres_per_unit(site.scene)
        self.mark(site, added, entry)
        return added

    def read(self, level: Level, found: Found) -> None:
        if bodies := _closed(level, found, "bounds"):
            level.volumes.append(Bounds(bodies))


def _stands_in(volume: Body, feet: Vec3) -> bool:
    (x, y, z), (low, high) = feet, volume.bounds
    if not (low[0] <= x <= high[0] and low[1] <= y <= high[1]):
        return False
    return any(bottom < z + _KNEE and top > z + _SOLE for bottom, top in Interior([volume]).spans(x, y))


def _closed(level: Level, found: Found, what: str) -> list[Body]:
    closed = [body for body in found.bodies if is_closed(body)]
    for label in dict.fromkeys(body.label for body in found.bodies if body not in closed):
        level.warnings.append(f'The {what} mesh "{label}" is open or flat, so it has no inside and does nothing')
    return closed
