"""A scene as a level that can be played: frozen, or with its animation running."""

import gc
from collections.abc import Mapping, Sequence

from bpy.types import Object, Scene, ViewLayer

from ..collision import World
from ..motion.character import Character
from ..motion.riding import MovingBodies
from ..motion.route import Placement
from ..motion.simulation import Simulation
from ..motion.volumes.volume import Volume
from ..settings import Settings
from ..vectors import Vec3
from .level.reader import read_level
from .placements import place, placement_of
from .playing.animation import Animation
from .teardown import Teardown
from .transforms import transform_keeper
from .units import metres_per_unit


class Stage(Teardown):
    """Closing it puts the scene back as it was."""

    def __init__(
        self,
        scene: Scene,
        view_layer: ViewLayer,
        scale: float | None = None,
        animate: bool = False,
        start_frame: int | None = None,
    ) -> None:
        super().__init__()
        self.scene, self.view_layer = scene, view_layer
        self.animation: Animation | None = None
        self._moved: set[str] = set()
        self._open(scale, animate, start_frame)

    def reopen(self, animate: bool) -> None:
        """Puts the scene back, and starts again playing or frozen."""
        self.close()
        self._open(self.level.scale, animate, None)

    def _open(self, scale: float | None, animate: bool, start_frame: int | None) -> None:
        scene, view_layer = self.scene, self.view_layer
        self.animation = None
        self._moved.clear()
        try:
            if animate:
                first = scene.frame_current if start_frame is None else start_frame
                self.animation = Animation(scene, view_layer, scale or metres_per_unit(scene), first, self)
        except BaseException:
            self.close()
            raise
        self.level = self.animation.level if self.animation else read_level(scene, view_layer, scale)
        gc.freeze()  # Else a garbage collection goes through all of Blender's and the level's objects within a tick.
        self.callback(gc.unfreeze)

    @property
    def is_empty(self) -> bool:
        return not (self.level.world.bodies or self.level.world.moving)

    @property
    def start_frame(self) -> int | None:
        return self.animation.start_frame if self.animation else None

    def player(self, settings: Settings, spawn: Vec3) -> Character:
        return Character(Simulation(self.level.world, settings, self.level.volumes), spawn, self)

    def advance(self, seconds: float) -> MovingBodies | None:
        return self.animation.advance(seconds) if self.animation else None

    def move_objects(self, placements: Mapping[str, Placement]) -> tuple[World, Sequence[Volume]]:
        """A designer's drag has put its objects there already. A route's moves last only as long as the stage."""
        scale = self.level.scale
        objects = self.scene.objects
        for each in sorted((objects[name] for name in placements if name in objects), key=_depth):
            placement = placements[each.name]
            if each.is_editable and placement_of(each, scale) != placement:
                if each.name not in self._moved:
                    self._moved.add(each.name)
                    self.callback(self.view_layer.update)
                    self.callback(transform_keeper(each))
                place(each, placement, scale)
                self.view_layer.update()  # Its children are placed from where it now is.
        self.level = self.animation.read_again() if self.animation else read_level(self.scene, self.view_layer, scale)
        return self.level.world, self.level.volumes


def _depth(each: Object) -> int:
    return 1 + _depth(each.parent) if each.parent else 0
