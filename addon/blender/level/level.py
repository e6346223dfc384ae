"""A scene as the game would see it."""

from dataclasses import dataclass, field

from ...audit.input import Goal, IntendedBox
from ...audit.input import Spawn as Spawn
from ...collision import Body, World
from ...motion.volumes.volume import Volume


@dataclass(frozen=True)
class Level:
    scene_name: str
    scale: float  # Metres per Blender unit.
    world: World
    proxies: frozenset[str]  # The names of bodies that are not the shape that the viewport shows.
    skipped: dict[str, list[str]]  # Object names by reason.
    looks_like_centimetres: bool
    is_animated: bool
    meshes_read: int  # How many were not in the cache.
    spawns: list[Spawn] = field(default_factory=list)  # The active one is first.
    goals: list[Goal] = field(default_factory=list)
    intended: list[IntendedBox] = field(default_factory=list)
    volumes: list[Volume] = field(default_factory=list)
    triggers: list[Body] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # About bad marks and markers.
    missing: list[str] = field(default_factory=list)  # About parts of the level that could not be read.

    @property
    def first_warning(self) -> str:
        """For where there is room for only one."""
        first, *others = [*self.missing, *self.warnings] or [""]
        return f"{first} (the Collision panel has {len(others)} more)" if others else first

    @property
    def triangle_count(self) -> int:
        return sum(len(body.mesh) for body in self.world.bodies)
