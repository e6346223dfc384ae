"""Selecting the faces at a spot."""

import bmesh
import bpy
import numpy as np
import pytest

from footfall.addon.blender.faces import select_faces_near
from support.scenes import add_box, add_collection, add_mesh, instance
from support.shapes import section


def selected_centres(target):
    faces = bmesh.from_edit_mesh(target.data).faces
    return np.array([target.matrix_world @ face.calc_center_median() for face in faces if face.select])


@pytest.mark.parametrize("unit", [1.0, 0.01])
def test_a_riser_is_selected_whole_and_alone(scene, unit):
    scene.unit_settings.scale_length = unit
    level = add_mesh("Level", section((-5, 0), (2, 0), (2, 0.4), (3, 0.4), (3, 0.8), (9, 0.8), half=1))
    level.scale, level.location = (1 / unit,) * 3, (5 / unit, 0, 0)
    bpy.context.view_layer.update()
    for y, z in ((2, 0.2), (3, 0.6)):  # The second time, it is in Edit Mode already.
        assert select_faces_near(bpy.context, "Level", [(5.5, y, z)]) == 2
        assert bpy.context.mode == "EDIT_MESH"
        assert selected_centres(level)[:, 1] * unit == pytest.approx([y, y])


def test_where_there_are_no_faces_to_edit_the_object_is_selected(scene):
    add_box("Row").modifiers.new("Array", "ARRAY")
    kit = add_collection("Kit")
    add_box("Part", collection=kit)
    instance(kit, "Copy", (0, 9, 0))
    add_box("Locked").hide_select = True
    bpy.context.view_layer.update()
    for name, point in (("Row", (3, 0, 0.5)), ("Copy", (1, 9, 0.5))):
        assert select_faces_near(bpy.context, name, [point]) == 0
        assert (bpy.context.mode, bpy.context.selected_objects) == ("OBJECT", [scene.objects[name]])
    assert select_faces_near(bpy.context, "Locked", [(1, 0, 0.5)]) is None
