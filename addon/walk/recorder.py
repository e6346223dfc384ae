"""Keeps a walk's route and trail."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import dist
from typing import Any

from ..motion.events import Teleported, Tick
from ..motion.route import Placement, Route, RouteStep
from ..settings import Settings
from ..settings.controller import recorded_values
from ..vectors import Vec3
from .spool import Spool
from .stage import Stage

_TRAIL_SPACING = 0.1


class Recorder:
    def __init__(self, stage: Stage, settings: Settings, spawn: Vec3, standing_at: Vec3) -> None:
        frame = stage.start_frame
        self._recent = Route(spawn, [], recorded_values(settings), stage.level.scale, frame is not None, frame)
        self._steps = Spool(self._recent.steps)
        self._marks = Spool([(True, standing_at)])  # Each says whether the player teleported there.
        self._origins: dict[str, Placement] = {}
        self._moved: set[str] = set()

    @property
    def route(self) -> Route:
        """Its first step puts moved objects back, so that it still plays once the scene has kept the moves."""
        steps = self._steps.everything()
        if steps and self._moved:
            origins = {name: self._origins[name] for name in sorted(self._moved)}
            steps[0] = steps[0]._replace(moved={**origins, **(steps[0].moved or {})})
        return replace(self._recent, steps=steps)

    @property
    def trail(self) -> list[list[Vec3]]:
        """A teleport or a respawn starts a new stretch."""
        stretches: list[list[Vec3]] = []
        for teleported, position in self._marks.everything():
            if teleported:
                stretches.append([])
            stretches[-1].append(position)
        return stretches

    def add(self, step: RouteStep, tick: Tick) -> None:
        self._recent.record(step._replace(changes=self._stored(step.changes)) if step.changes else step)
        self._steps.trim()
        teleported = bool(step.teleport or step.restart or tick.respawn or tick.find(Teleported))
        if teleported or dist(tick.state.position, self._marks.recent[-1][1]) > _TRAIL_SPACING:
            self._marks.recent.append((teleported, tick.state.position))
            self._marks.trim()

    def note_moved(self, names: Iterable[str], origins: Mapping[str, Placement]) -> None:
        """`origins` has their children too, which may be moved by themselves later."""
        self._moved.update(names)
        self._origins = {**origins, **self._origins}

    def _stored(self, changes: Mapping[str, Any]) -> dict[str, Any] | None:
        kept = self._recent.settings.keys() - {"use_object_body"}
        return {name: value for name, value in changes.items() if name in kept} or None
