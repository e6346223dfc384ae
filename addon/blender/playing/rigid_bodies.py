"""Pushes rigid bodies through Blender's own simulation.

Blender has no call for an impulse, but a small wind field at a body's origin, on for one frame, acts as one.
"""

from contextlib import ExitStack

import bpy
import numpy as np
from bpy.types import Object, Scene, ViewLayer
from mathutils import Matrix, Vector

from ..transforms import transform_keeper

_FIELDS = 3  # How many bodies can be pushed in the same frame.
_FIELD_REACH = 0.02  # Metres.


def simulated_objects(scene: Scene) -> list[Object]:
    world = scene.rigidbody_world
    if world is None or not world.enabled or world.collection is None:
        return []
    return [each for each in world.collection.all_objects if each.rigid_body and each.rigid_body.type == "ACTIVE"]


class RigidBodies:
    """Runs from the bodies' present poses. What it changes is put back when `undo` closes."""

    def __init__(self, scene: Scene, view_layer: ViewLayer, scale: float, undo: ExitStack) -> None:
        self._scene, self._view_layer, self._scale = scene, view_layer, scale
        self._bodies = {each.name: each for each in simulated_objects(scene) if not each.rigid_body.kinematic}
        self._impulses: dict[str, Vector] = {}
        cache = scene.rigidbody_world.point_cache
        weights = scene.rigidbody_world.effector_weights
        self.field_weight = weights.all * weights.wind
        had_run = any(_is_displaced(each) for each in self._bodies.values())
        undo.callback(self._rewind, cache.frame_start, cache.frame_end, scene.frame_current if had_run else None)
        for each in self._bodies.values():
            undo.callback(transform_keeper(each))
        self._poses = self._present_poses()
        self._fields = [self._add_field(undo) for _ in range(_FIELDS)]

    def restart(self, frame: int) -> None:
        """At the first frame, and when the animation loops. The bodies stay where they have got to."""
        for name, pose in self._poses.items():
            self._bodies[name].matrix_world = pose
        cache = self._scene.rigidbody_world.point_cache
        cache.frame_start, cache.frame_end = frame, max(frame, self._scene.frame_end) + 1
        # Blender takes up the new poses only on stepping to the second frame. A subframe before that shows the old.
        for each in (frame, frame + 1, frame):
            self._scene.frame_set(each)

    def push(self, name: str, impulse: Vector, pusher_speed: float) -> bool:
        """In newton seconds, acting in the next frame. Returns whether this is a body that can be pushed."""
        touched: Object | None = self._scene.objects.get(name)
        while touched and touched.name not in self._bodies:  # A proxy or a handle pushes what it is parented to.
            touched = touched.parent
        if touched is None or not self.field_weight:
            return False
        name = touched.name
        waiting = self._impulses.get(name, Vector())
        # A body that already outruns the player is still in contact only because its frame has not come yet.
        if waiting.length < self._bodies[name].rigid_body.mass * pusher_speed:
            self._impulses[name] = waiting + impulse
        return True

    def step_to(self, frame: int) -> None:
        """The simulation advances only by one whole frame at a time."""
        render = self._scene.render
        rate = render.fps / render.fps_base
        pushes = list(zip(self._fields, self._impulses.items(), strict=False))
        for field, (name, impulse) in pushes:
            field.location = self._poses[name].translation
            field.rotation_euler = impulse.to_track_quat("Z", "Y").to_euler()
            # Blender divides a field's strength by the frame rate to get a force, which then lasts one frame.
            field.field.strength = impulse.length * rate * rate / self._scale / self.field_weight
        self._scene.frame_set(frame)
        for field, (name, _) in pushes:
            field.field.strength = 0.0
            del self._impulses[name]
        self._poses = self._present_poses()

    def _present_poses(self) -> dict[str, Matrix]:
        depsgraph = self._view_layer.depsgraph
        return {name: each.evaluated_get(depsgraph).matrix_world.copy() for name, each in self._bodies.items()}

    def _add_field(self, undo: ExitStack) -> Object:
        holder = bpy.data.objects.new("Footfall Push", None)
        undo.callback(bpy.data.objects.remove, holder)
        self._scene.collection.objects.link(holder)
        if only := self._scene.rigidbody_world.effector_weights.collection:
            only.objects.link(holder)
        with bpy.context.temp_override(object=holder, active_object=holder, scene=self._scene):
            bpy.ops.object.forcefield_toggle()
        field = holder.field
        field.type, field.strength, field.flow, field.falloff_power = "WIND", 0.0, 0.0, 0.0
        field.shape, field.use_max_distance, field.distance_max = "PLANE", True, _FIELD_REACH / self._scale
        field.falloff_type, field.use_radial_max, field.radial_max = "TUBE", True, _FIELD_REACH / self._scale
        holder.empty_display_size = 0.0
        holder.hide_set(True, view_layer=self._view_layer)
        return holder

    def _rewind(self, first: int, last: int, run_to: int | None) -> None:
        """Drops the walk's frames from the cache, and runs the user's own simulation again as far as it had got."""
        cache = self._scene.rigidbody_world.point_cache
        cache.frame_start, cache.frame_end = first, last
        for frame in range(first, max(first, min(run_to or first, last)) + 1):
            self._scene.frame_set(frame)


def _is_displaced(each: Object) -> bool:
    at_rest = (each.parent.matrix_world @ each.matrix_parent_inverse if each.parent else Matrix()) @ each.matrix_basis
    return not np.allclose(np.array(each.matrix_world), np.array(at_rest), atol=1e-5)
