"""Kill volumes and triggers: meshes that notice the player without blocking them."""

from ...motion.volumes.kill import KillVolumes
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
