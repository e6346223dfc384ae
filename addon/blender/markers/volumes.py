"""Volumes: meshes and cube empties that notice the player without blocking them."""

from ...collision import Body
from ...collision.interior import is_closed
from ...motion.volumes.bounds import Bounds
from ...motion.volumes.checkpoints import Checkpoints, respawn_point
from ...motion.volumes.kill import KillVolumes
from ...motion.volumes.ladders import Ladder, Ladders
from ...motion.volumes.water import Water
from ..level.level import Level
from .marker import Found, Marker


class KillMarker(Marker):
    mode = ("KILL", "Kill Volume", "The player respawns on touching it")
    entries = (("KILL", "Kill Volume", "A box that respawns the player. To fall into it is not an error"),)

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(KillVolumes(found.bodies))


class TriggerMarker(Marker):
    mode = ("TRIGGER", "Trigger", "The player passes through, and the display names the volume while they are in it")
    entries = (mode,)

    def read(self, level: Level, found: Found) -> None:
        level.triggers.extend(found.bodies)


class WaterMarker(Marker):
    mode = ("WATER", "Water", "The player swims in it, and a fall into it does no harm")
    entries = (mode,)

    def read(self, level: Level, found: Found) -> None:
        if bodies := _closed(level, found, "water"):
            level.volumes.append(Water(bodies))


class LadderMarker(Marker):
    mode = ("LADDER", "Ladder Volume", "Moving toward its wall climbs, and moving away descends")
    entries = (("LADDER_VOLUME", *mode[1:]),)

    def read(self, level: Level, found: Found) -> None:
        level.volumes.append(Ladders(Ladder.against(level.world, body) for body in found.bodies))


class CheckpointMarker(Marker):
    mode = ("CHECKPOINT", "Checkpoint", "Once it is touched, the player respawns on the floor in its middle")
    entries = (mode,)

    def read(self, level: Level, found: Found) -> None:
        homes = {body: respawn_point(level.world, body) for body in found.bodies}
        for body in (body for body, home in homes.items() if home is None):
            level.warnings.append(f'The checkpoint "{body.label}" has no floor under its middle, so it does nothing')
        level.volumes.append(Checkpoints({body: home for body, home in homes.items() if home}))


class BoundsMarker(Marker):
    mode = ("BOUNDS", "Bounds", "The play area. To get outside all of them is a fall")
    entries = (mode,)

    def read(self, level: Level, found: Found) -> None:
        if bodies := _closed(level, found, "bounds"):
            level.volumes.append(Bounds(bodies))


def _closed(level: Level, found: Found, what: str) -> list[Body]:
    closed = [body for body in found.bodies if is_closed(body)]
    for label in dict.fromkeys(body.label for body in found.bodies if body not in closed):
        level.warnings.append(f'The {what} mesh "{label}" is open or flat, so it has no inside and does nothing')
    return closed
