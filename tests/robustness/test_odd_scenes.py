"""Every tool on scenes that are empty, broken or borrowed. It works or says why not, and leaves the scene alone."""

from math import inf, isfinite, nan

import bpy
import pytest

from footfall.addon.blender.markers.marker import Site
from footfall.addon.blender.markers.spawn import add_spawn
from footfall.addon.blender.walk.session import LastWalk, set_last_walk
from footfall.addon.motion import Command, Route, RouteStep
from footfall.addon.walk.readout import display_lines
from support.driving import Driver
from support.scenes import add_box, add_collection, add_mesh, add_object
from support.shapes import slab
from support.weather import everything


def furnish(collection=None):
    add_mesh("Floor", slab(half=3), collection)
    crate = add_box("Crate", (-0.5, 1.5, 0), (0.5, 2.5, 2), collection)
    crate.data.materials.append(bpy.data.materials.new("Wood"))
    return crate


def empty(_):
    pass


def no_floor(_):
    add_mesh("Wall", [[(-2, 2, 0), (2, 2, 0), (0, 2, 3)]])


def only_broken_vertices(_):
    for vertex in add_box("Broken").data.vertices:
        vertex.co = (nan, inf, 0)


def some_broken_vertices(_):
    furnish().data.vertices[0].co = (nan, 0, 0)
    bpy.data.objects["Floor"].data.vertices[1].co.z = 1e30


def broken_transform(_):
    furnish().matrix_world[0][3] = nan
    bpy.data.objects["Crate"].location.x = nan


def zero_scale(_):
    furnish().scale = (0, 0, 0)
    bpy.data.objects["Floor"].scale.z = 0
    add_box("Sheet", (-1, 1, 0), (1, 2, 2)).scale.y = 0


def _library(folder):
    collection = add_collection("Kit")
    furnish(collection)
    bpy.data.libraries.write(str(folder / "kit.blend"), {collection, bpy.context.scene})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(folder / "kit.blend"), link=True) as (_, wanted):
        wanted.collections = ["Kit"]
    return wanted.collections[0]


def linked(folder):
    kit = _library(folder)
    bpy.context.scene.collection.children.link(kit)


def linked_instance(folder):
    kit = _library(folder)
    holder = add_object("Instance")
    holder.instance_type, holder.instance_collection = "COLLECTION", kit


def overridden(folder):
    _library(folder).override_hierarchy_create(bpy.context.scene, bpy.context.view_layer)


def missing_library(folder):
    linked(folder)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
    (folder / "kit.blend").unlink()
    bpy.ops.wm.open_mainfile(filepath=str(folder / "level.blend"))


def linked_scene(folder):
    _library(folder)
    with bpy.data.libraries.load(str(folder / "kit.blend"), link=True) as (_, wanted):
        wanted.scenes = ["Scene"]
    bpy.context.window_manager.windows[0].scene = wanted.scenes[0]


def several_scenes(_):
    furnish()
    other = bpy.data.scenes.new("Other")
    other.collection.objects.link(bpy.data.objects["Floor"])
    bpy.context.scene.background_set = other


ODD_SCENES = [
    empty, no_floor, only_broken_vertices, some_broken_vertices, broken_transform, zero_scale, linked, linked_instance,
    overridden, missing_library, linked_scene, several_scenes,
]  # fmt: skip


@pytest.fixture(params=ODD_SCENES, ids=lambda build: build.__name__)
def odd(request, scene, tmp_path):
    request.param(tmp_path)
    scene = bpy.context.scene
    if scene.is_editable:
        add_spawn(Site(scene, scene.collection, scene.cursor.location))
        scene.footfall.audit.budget = 3000
        scene.footfall.weather.use_wet_surfaces = True
    bpy.context.view_layer.update()
    return scene


def attempt(operator, **arguments):
    """Whether it ran. A refusal must be one line of ours."""
    try:
        return operator.poll() and operator(**arguments) == {"FINISHED"}
    except RuntimeError as error:
        assert "Traceback" not in str(error) and len(str(error).strip().splitlines()) == 1, error
        return False


def test_the_tools_that_only_look_change_nothing(odd, tmp_path):
    before, ops = everything(), bpy.ops.footfall
    assert attempt(ops.level_check)
    if attempt(ops.audit):
        assert attempt(ops.audit_export, filepath=str(tmp_path / "audit.html"))
        assert attempt(ops.audit_export, filepath=str(tmp_path / "audit.json"))
        assert "NaN" not in (tmp_path / "audit.json").read_text()
    assert attempt(ops.weather_force, state="storm") == odd.is_editable
    odd.frame_set(1)
    attempt(ops.weather_stop)
    assert attempt(ops.preset_export, filepath=str(tmp_path / "preset.json"))
    assert repr(everything()).split(", ") == repr(before).split(", ")  # As text, where NaN equals itself.


def test_every_mode_runs_and_the_pointer_drags_or_says_why_not(odd):
    driver = Driver()
    for mode in ("classic", "helicopter", "walk"):
        driver.walk.change_mode(mode)
        driver.hold("W", "A", seconds=0.1)
        driver.tap("R", "T", "R")
        assert display_lines(driver.walk) and all(map(isfinite, driver.walk.viewpoint.position))
    driver.tap("TAB")
    driver.row("Move Objects").field.write(True)
    driver.point_at(700, 300)
    driver.interface.press("LEFTMOUSE")
    driver.point_at(1200, 300)
    if driver.interface.picked:
        assert driver.interface.picked.drag or driver.walk.notice
    driver.interface.release("LEFTMOUSE")
    driver.row("Step Height").adjust(1)
    assert (driver.walk.settings.max_step_height == 0.31) == odd.is_editable
    driver.wait(0.1)
    assert all(isfinite(part) for position in driver.path for part in position)


def test_the_tools_that_add_things_add_them_or_say_why_not(odd):
    ops = bpy.ops.footfall
    set_last_walk(odd, LastWalk(Route((0, 0, 0), [RouteStep(30, Command(move=(0, 1)))])))
    for each in bpy.context.view_layer.objects:
        each.select_set(True)
    for target in ("OBJECTS", "MATERIALS", "COLLECTIONS"):
        attempt(ops.collision_set, target=target, mode="NONE")
    assert attempt(ops.profile_apply, profile="godot") == odd.is_editable
    for operator in (ops.route_bake, ops.spawn_add, ops.marker_add, ops.settings_reset, ops.room_add):
        count = len(bpy.data.objects)
        assert attempt(operator) == odd.is_editable, operator
        assert odd.is_editable or len(bpy.data.objects) == count
