"""What a walk needs of the scene that it is played in."""

from collections.abc import Sequence
from typing import Protocol

from ..audit.input import Goal, Spawn
from ..collision import Body, World
from ..motion.character import Character
from ..motion.volumes.volume import Volume
from ..settings import Settings
from ..vectors import Vec3


class Level(Protocol):
    @property
    def world(self) -> World: ...
    @property
    def volumes(self) -> Sequence[Volume]: ...
    @property
    def triggers(self) -> Sequence[Body]: ...
    @property
    def goals(self) -> Sequence[Goal]: ...
    @property
    def spawns(self) -> Sequence[Spawn]: ...
    @property
    def scale(self) -> float: ...
    @property
    def looks_like_centimetres(self) -> bool: ...


class Stage(Protocol):
    @property
    def level(self) -> Level: ...

    @property
    def start_frame(self) -> int | None:
        """The frame from which the scene's animation plays, or None if it is frozen."""

    def player(self, settings: Settings, spawn: Vec3) -> Character: ...

    def reopen(self, animate: bool) -> None: ...
