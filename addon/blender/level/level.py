"""A scene as the game would see it."""

from dataclasses import dataclass

from ...collision import Body, World
from ...motion.volumes.volume import Volume


@dataclass(frozen=True)
class Level:
    scene_name: str
    scale: float  # Metres per Blender unit.
    world: World
    triggers: list[Body]
    proxies: frozenset[str]  # The names of bodies that are not the shape that the viewport shows.
    skipped: dict[str, list[str]]  # Object names by reason.
    looks_like_centimetres: bool
    is_animated: bool
    meshes_read: int  # How many were not in the cache.
    volumes: list[Volume]

    @property
    def triangle_count(self) -> int:
        return sum(len(body.mesh) for body in self.world.bodies)
