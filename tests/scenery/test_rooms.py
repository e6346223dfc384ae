"""Walls, floors and rooms."""

import bpy
import numpy as np
import pytest

from footfall.addon.blender.scenery.settings import scene_scenery
from footfall.addon.blender.stage import Stage
from footfall.addon.settings import Settings
from footfall.addon.settings.scenery import Scenery
from footfall.addon.walk.walk import Start, Walk
from support.scenes import fingerprint
from support.skies import labelled, write_png
from support.walk_clock import Clocked

ops = bpy.ops.footfall


def corners(face):
    """The place in the scene of each of a face's UVs."""
    added = bpy.context.object
    uvs, points = added.data.uv_layers.active.uv, added.data.vertices
    return {
        uvs[loop].vector[:]: (added.matrix_world @ points[vertex].co)[:]
        for loop, vertex in zip(face.loop_indices, face.vertices, strict=True)
    }


def image_of(face):
    return bpy.context.object.data.materials[face.material_index].node_tree.nodes["Image Texture"].image


def test_a_wall_runs_left_to_right_as_seen_from_its_front(scene):
    ops.wall_add(start=(1, 2), end=(4, 6), height=2.5, base=-1, wall_repeats=(4, 2))
    (face,) = bpy.context.object.data.polygons
    assert corners(face) == {(0, 0): (1, 2, -1), (4, 0): (4, 6, -1), (4, 2): (4, 6, 1.5), (0, 2): (1, 2, 1.5)}
    assert face.normal[:] == pytest.approx((0.8, -0.6, 0))


@pytest.mark.parametrize("given", [((1, 2), (5, 8)), ((5, 8), (1, 2)), ((1, 8), (5, 2))])
def test_a_floor_faces_up_from_any_two_corners(scene, given):
    ops.floor_add(corner=given[0], opposite=given[1], height=3, floor_repeats=(2, 3))
    (face,) = bpy.context.object.data.polygons
    assert corners(face) == {(0, 0): (1, 2, 3), (2, 0): (5, 2, 3), (2, 3): (5, 8, 3), (0, 3): (1, 8, 3)}
    assert face.normal.z == 1


@pytest.mark.parametrize(("unit", "override"), [(1, False), (0.01, False), (0.0254, True)])
def test_the_default_room_faces_inward_and_holds_a_player(scene, unit, override):
    if override:
        scene.footfall.use_scale_override, scene.footfall.scale_override = True, unit
    else:
        scene.unit_settings.scale_length = unit
    scene.cursor.location = np.divide((5, 0, 2), unit)
    ops.room_add()
    room = bpy.context.object
    assert np.multiply(room.dimensions, unit) == pytest.approx((30, 30, 3))
    assert [max(corners(face)) for face in room.data.polygons] == [(10, 10), *[(3, 1)] * 4]
    floor, *walls = room.data.polygons
    assert floor.normal.z == pytest.approx(1)
    assert [face.normal.dot(face.center) * unit for face in walls] == pytest.approx([-15] * 4)
    assert len(room.data.vertices) == 8 and not room.data.validate()

    settings = Settings()
    walk = Clocked(Walk(Stage(scene, bpy.context.view_layer), settings, Start((5, 0, 2)), 0.0))
    walk.hold("W", "D", "LEFT_SHIFT", "SPACE", seconds=6)
    walk.wait(1.5)
    reach = 15 - settings.capsule_radius
    assert walk.state.position == pytest.approx((5 + reach, reach, 2), abs=0.03)


def test_pieces_share_one_material_for_each_image(scene, tmp_path):
    brick = str(write_png(tmp_path / "brick.png", labelled("top")))
    scene.footfall.scenery.wall_image = brick
    for _ in range(2):
        ops.wall_add()
        ops.floor_add()
        ops.floor_add(floor_image=brick)
        ops.room_add()
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    ops.room_add(wall_image="//brick.png")
    assert (len(bpy.data.materials), len(bpy.data.images)) == (2, 2)
    checker, *bricks = map(image_of, bpy.context.object.data.polygons)
    assert [each.name for each in bricks] == ["brick.png"] * 4
    assert checker.source == "GENERATED" and np.ptp(checker.pixels[:][::4]) > 0.1


@pytest.mark.parametrize(
    ("operator", "given", "complaint"),
    [
        ("wall_add", {"start": (2, 3), "end": (2, 3)}, "wall has no length"),
        ("wall_add", {"height": 0}, "wall has no height"),
        ("wall_add", {"base": float("nan")}, "not a number"),
        ("floor_add", {"corner": (0, 0), "opposite": (0, 4)}, "floor has no area"),
        ("room_add", {"size": (4, 0)}, "room has no area"),
        ("room_add", {"wall_image": "absent.png"}, "wall image .*absent.png does not exist"),
        ("room_add", {"floor_image": "good.png", "wall_image": "bad.png"}, "wall image .*bad.png is damaged"),
        ("floor_add", {"floor_image": "."}, "floor image .* is a folder"),
    ],
)
def test_bad_input_is_named_and_adds_nothing(scene, tmp_path, operator, given, complaint):
    write_png(tmp_path / "good.png", labelled("top"))
    (tmp_path / "bad.png").write_text("not a picture")
    before = fingerprint()
    with pytest.raises(RuntimeError, match=complaint):
        getattr(ops, operator)(**{key: str(tmp_path / it) if "image" in key else it for key, it in given.items()})
    assert fingerprint() == before


def test_the_panel_shows_blender_units_and_settings_stay_metres(scene):
    scene.unit_settings.scale_length, own = 0.01, scene.footfall.scenery
    assert own.room_width_shown == pytest.approx(3000)
    own.wall_height_shown, own.sky_rotation_shown = 250, np.pi / 4
    assert scene_scenery(scene) == Scenery(wall_height=2.5, sky_rotation=45)
