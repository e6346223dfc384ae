"""Deleting, undoing and working in other windows while each tool runs."""

import pytest

pytestmark = pytest.mark.window

AUDIT = "module('addon.blender.runtime').runtime[module('addon.blender.audit.results').Audits]"
DELETE_ALL = "bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])"
UNDO = "with in_viewport(): bpy.ops.ed.undo()"


@pytest.fixture
def yard(blender):
    """It has a lift, a rigid body and a camera, which a walk borrows. One undo removes them all."""
    blender.ask("""
        moving = helper('moving')
        with in_viewport():
            bpy.ops.ed.undo_push(message='Empty')
            moving.add_cuboid('Ground', (40, 40, 1), (0, 0, -0.5))
            moving.add_cuboid('Crate', (2, 1, 3), (0, 4, 1.5))
            lift = moving.add_cuboid('Lift', (1, 1, 1), (4, 0, 0))
            for frame in (1, 50):
                lift.location.z = frame / 25
                lift.keyframe_insert('location', frame=frame)
            bpy.ops.mesh.primitive_cube_add(location=(-5, 0, 3))
            bpy.ops.rigidbody.object_add()
            bpy.ops.object.camera_add(rotation=(1.57, 0, 0))
            window().scene.camera = bpy.context.object
            bpy.ops.footfall.spawn_add()
            bpy.ops.ed.undo_push(message='Built')
    """)
    return blender


@pytest.mark.parametrize("disturbance", [DELETE_ALL, UNDO], ids=["delete", "undo"])
def test_a_walk_that_plays_the_scene_and_drags_a_crate(yard, disturbance):
    yard.ask("own = window().scene.footfall; own.play_animation = own.force_module_active = True")
    yard.ask("own.camera_mode = 'use_external'")
    view = yard.ask("view()")
    yard.start_walk()
    yard.wait_for("interface().picked is not None")
    yard.ask("interface().picking.can_move = True")
    yard.xdo("mousedown", 1)
    try:
        yard.xdo("click", 4)
        yard.wait_for("interface().picked.drag is not None")
        yard.ask(disturbance)
        yard.wait_for("session() is None")
    finally:
        yard.xdo("mouseup", 1)
    assert yard.ask("view(), bpy.data.objects.keys(), window().scene.frame_current") == [view, [], 1]


@pytest.mark.parametrize("disturbance", [DELETE_ALL, UNDO], ids=["delete", "undo"])
def test_an_audit_the_weather_and_the_overlays(yard, disturbance):
    yard.open_sidebar()
    yard.ask("""
        window().scene.footfall.audit.budget = 6000
        bpy.context.window_manager.footfall_show_collision = True
        with in_viewport():
            bpy.ops.footfall.weather_force(state='heavy_rain')
            space().shading.type = 'SOLID'
            bpy.ops.footfall.audit('INVOKE_DEFAULT')
    """)
    yard.ask(disturbance)
    yard.wait_for(f"{AUDIT}.running is None and {AUDIT}.last.level_changed")
    yard.ask("bpy.context.window_manager.footfall_show_collision = False; bpy.ops.footfall.weather_stop()")
    assert yard.ask("bpy.data.objects.keys(), len(bpy.data.scenes)") == [[], 1]


def test_a_second_window_with_another_scene_is_left_alone(yard):
    yard.ask("""
        with in_viewport(): bpy.ops.wm.window_new_main()
        second = bpy.context.window_manager.windows[1]
        second.scene = bpy.data.scenes.new('Other')
        theirs = next(each for each in second.screen.areas if each.type == 'VIEW_3D').spaces.active.region_3d
    """)
    try:
        before = yard.ask("theirs.view_location, theirs.view_distance")
        yard.ask("with in_viewport(): bpy.ops.footfall.walk('INVOKE_DEFAULT')")
        yard.wait_for("walk().route.ticks > 30 and walk().state.grounded")
        assert yard.ask("theirs.view_location, theirs.view_distance") == before
        assert not yard.ask("""
            with bpy.context.temp_override(window=second, area=second.screen.areas[-1]):
                free = bpy.ops.footfall.walk.poll()
            free
        """)
    finally:
        yard.ask("with bpy.context.temp_override(window=second): bpy.ops.wm.window_close()")
    yard.focus()
    yard.end_walk()
