"""A world and a capsule's settings, bound together."""

from functools import cached_property

from ...collision import Capsule, World
from ...settings import Settings
from .air_move import AirMove
from .ground import Ground
from .ground_move import GroundMove
from .hull import Hull
from .trace import TickTrace


class Motor:
    """It holds only caches, so one motor can serve any number of players."""

    def __init__(self, world: World, settings: Settings, trace: TickTrace | None = None) -> None:
        self.world, self.settings, self.trace = world, settings, trace
        self.dt = 1 / settings.player_fps
        self.standing_height = settings.standing_height
        self.capsule = Capsule(world, settings.capsule_radius, settings.collision_mask, settings.exclusion_mask)
        probing, moving = trace.watch(self.capsule) if trace else (self.capsule, self.capsule)
        self.ground = Ground(probing, settings)
        self.move_on_ground = GroundMove(moving, self.ground, settings, trace is not None).move
        self.move_in_air = AirMove(moving, self.ground, settings).move

    @cached_property
    def hull(self) -> Hull:
        """The helicopter's shape."""
        return Hull(self.world, self.settings)
