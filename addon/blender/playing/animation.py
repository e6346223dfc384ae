"""Moves the scene's time on with each tick, and reads the bodies that it moves."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from math import floor, hypot

import bpy
import numpy as np
from bpy.types import Depsgraph, Object, Scene, ViewLayer
from mathutils import Vector

from ...collision import Body, Contact, World
from ...motion.riding import MovingBodies
from ...settings import Settings
from ...vectors import Vec3
from ..level.cache import LevelCache
from ..level.level import Level
from ..level.reader import read_level
from ..level.reading import Reading
from ..level.reveal import may_have_geometry, revealed
from ..level.rules import Rules, is_plain_mesh
from ..runtime import runtime
from .rigid_bodies import RigidBodies, simulated_objects
from .unkeyed import animated_paths, keeping_unkeyed_edits

BAKED_NOTE = "The rigid body cache is baked, so bodies play as baked and cannot be pushed"
_NO_FIELDS_NOTE = "The rigid body world's Wind or All field weight is zero, so bodies cannot be pushed"


class Animation:
    """The scene is evaluated at each tick's own time, so the frame rate has no say in where anything is."""

    def __init__(self, scene: Scene, view_layer: ViewLayer, scale: float, start_frame: int, undo: ExitStack) -> None:
        """Closing `undo` puts the scene back."""
        self.start_frame = start_frame
        self.note = ""
        self._scene, self._view_layer, self._scale = scene, view_layer, scale
        self._frame, self._subframe = start_frame, 0.0
        self._simulation: RigidBodies | None = None
        undo.callback(setattr, scene, "camera", scene.camera)  # Markers switch cameras.
        view_layer.update()
        undo.callback(view_layer.update)
        undo.enter_context(keeping_unkeyed_edits())
        undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
        if simulated_objects(scene) and scene.rigidbody_world.point_cache.is_baked:
            self.note = BAKED_NOTE
        elif simulated_objects(scene) and scene.is_editable:
            self._simulation = RigidBodies(scene, view_layer, scale, undo)
            self.note = "" if self._simulation.field_weight else _NO_FIELDS_NOTE
        self._go_to(start_frame, restart=True)

        frozen = read_level(scene, view_layer, scale)
        self._rules = Rules(scene, view_layer)
        with revealed(scene, view_layer, self._rules):
            self._names = {each.name for each in (*self._changing_with_time(), *simulated_objects(scene))}
        self._switching = [each for each in self._rules.scene_objects if "hide_viewport" in animated_paths(each)]
        self._names.update(each.name for each in self._switching)
        owners = {body.owner for body in frozen.world.bodies if self._moves(body)} | self._names
        self._owners = {each for each in self._rules.scene_objects if each.name in owners}
        self._hidden = undo.enter_context(
            revealed(scene, view_layer, self._rules, self._owners.difference(self._switching), for_long=True)
        )
        self._owners_are_plain = all(is_plain_mesh(each) or not may_have_geometry(each) for each in self._owners)
        self.level = self._without_moving(frozen, frozen.world)
        self.level.world.pose(self._read_moving())

    def read_again(self) -> Level:
        """After an edit to objects that stand still."""
        before = self.level.world
        self.level = self._without_moving(read_level(self._scene, self._view_layer, self._scale), before)
        self.level.world.pose(before.moving)
        return self.level

    def advance(self, seconds: float) -> MovingBodies:
        scene, looped = self._scene, False
        ahead = self._subframe + seconds * scene.render.fps / scene.render.fps_base
        whole = floor(ahead + 1e-9)
        self._subframe = max(0.0, ahead - whole)
        for _ in range(whole):
            loops = self._frame >= scene.frame_end
            looped = looped or loops
            self._frame = scene.frame_start if loops else self._frame + 1
            if self._simulation:
                self._go_to(self._frame, restart=loops)
        scene.frame_set(self._frame, subframe=self._subframe)
        return MovingBodies(self._read_moving(), looped, self._push)

    def _push(self, hit: Contact, velocity: Vec3, settings: Settings) -> bool:
        """Returns whether the player is pushing a rigid body."""
        if not (self._simulation and settings.use_objects_interaction):
            return False
        speed = max(1.0, hypot(*velocity[:2]))
        direction = Vector((-hit.normal[0], -hit.normal[1], 0.0)).normalized()
        size = 0.5 * settings.impulse_multiplier * settings.player_mass * speed
        return self._simulation.push(hit.triangle.body.owner, direction * size, speed)

    def _go_to(self, frame: int, restart: bool) -> None:
        if self._simulation is None:
            self._scene.frame_set(frame)
        elif restart:
            self._simulation.restart(frame)
        else:
            self._simulation.step_to(frame)

    def _changing_with_time(self) -> list[Object]:
        """Whatever Blender evaluates again for a new frame, be it keyed, parented, driven or simulated."""
        found: list[Object] = []

        def note(_: Scene, depsgraph: Depsgraph | None = None) -> None:
            changed = (each for each in depsgraph.updates if each.is_updated_transform or each.is_updated_geometry)
            found.extend(each.id.original for each in changed if isinstance(each.id, Object))

        bpy.app.handlers.frame_change_post.append(note)
        try:
            for subframe in (0.5, 0.0):
                self._scene.frame_set(self._frame, subframe=subframe)
        finally:
            bpy.app.handlers.frame_change_post.remove(note)
        return found

    def _without_moving(self, level: Level, previous: World) -> Level:
        return replace(level, world=World((body for body in level.world.bodies if not self._moves(body)), previous))

    def _moves(self, body: Body) -> bool:
        return body.name in self._names or body.owner in self._names

    def _read_moving(self) -> list[Body]:
        for each in self._switching:
            self._rules.follow_visibility(each)
        reading, depsgraph = Reading(self._rules, self._scale, runtime[LevelCache].parts), self._view_layer.depsgraph
        if self._owners_are_plain:
            reading.add_objects(depsgraph, sorted(filter(is_plain_mesh, self._owners), key=lambda each: each.name))
        else:
            reading.add_all(depsgraph, self._hidden, self._owners)
        runtime[LevelCache].parts.update(reading.parts)
        before = {body.identity: body.mesh for body in self.level.world.moving}
        bodies, seen = [body for body in reading.solids if self._moves(body)], Counter[tuple[str, str]]()
        for body in bodies:
            seen[body.owner, body.name] += 1
            body.identity = (body.owner, body.name, seen[body.owner, body.name])
            # Blender reports new geometry for much that has not changed shape.
            old, new = before.get(body.identity, body.mesh), body.mesh
            if old is not new and np.array_equal(old.points, new.points) and np.array_equal(old.corners, new.corners):
                body.mesh = old
        return bodies
