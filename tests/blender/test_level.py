"""What collides is the evaluated scene, as the game will see it."""

import bmesh
import bpy
import numpy as np
import pytest

from footfall.addon.blender.level.names import naming_of
from support.scenes import add_box, add_collection, add_mesh, add_object, fingerprint, instance, level
from support.shapes import block, grid, slab


def height_at(x=0.0, y=0.0):
    hit = level().world.ray((x, y, 500.0), (0.0, 0.0, -1.0))
    return round(hit.point[2], 4) if hit else None


def colliding():
    """Also checks that reading leaves the scene as it was."""
    before = fingerprint()
    names = sorted(body.name for body in level().world.bodies)
    assert fingerprint() == before
    return names


def reason_for(name):
    return next(reason for reason, names in level().skipped.items() if name in names)


def layer_of(collection):
    return bpy.context.view_layer.layer_collection.children[collection.name]


def scatter(name="Scatter"):
    """Geometry Nodes: a 1 m cube on each corner of a 10 m square."""
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeMeshCube", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    source, cube, on_points, result = map(tree.nodes.new, kinds)
    tree.links.new(source.outputs[0], on_points.inputs["Points"])
    tree.links.new(cube.outputs[0], on_points.inputs["Instance"])
    tree.links.new(on_points.outputs[0], result.inputs[0])
    holder = add_mesh(name, slab(half=5))
    holder.modifiers.new("Nodes", "NODES").node_group = tree
    return holder, cube


def test_modifiers_are_applied(scene):
    add_box("Crate").modifiers.new("Array", "ARRAY").count = 3
    assert [height_at(x) for x in (0, 4.5, 5.5)] == [1, 1, None]


def test_collection_instances_collide_and_share_their_mesh(scene):
    kit = bpy.data.collections.new("Kit")
    add_box("Crate", collection=kit)
    instance(kit, "A", (5, 0, 1))
    instance(kit, "B", (9, 0, 2))
    assert [height_at(x) for x in (0, 5, 9)] == [None, 2, 3]
    first, second = level().world.bodies
    assert first.mesh is second.mesh
    assert {first.label, second.label} == {"Crate in A", "Crate in B"}


def test_geometry_nodes_instances_collide_and_follow_edits(scene):
    _, cube = scatter()
    assert [height_at(*place) for place in ((5, 5), (-5, 5), (0, 0))] == [0.5, 0.5, None]
    cube.inputs["Size"].default_value = (1, 1, 4)
    assert height_at(5, 5) == 2


def test_curves_and_text_collide_once_each(scene):
    text, curve = bpy.data.curves.new("Text", "FONT"), bpy.data.curves.new("Pipe", "CURVE")
    text.extrude, curve.bevel_depth, curve.dimensions = 0.2, 0.25, "3D"
    line = curve.splines.new("POLY")
    line.points.add(1)
    line.points.foreach_set("co", [-9, -5, 0, 1, 9, -5, 0, 1])
    add_object("Sign", text)
    add_object("Pipe", curve)
    assert colliding() == ["Pipe", "Sign"]
    assert height_at(0, -5) == 0.25


def test_negative_and_uneven_scale_keep_fronts_in_front(scene):
    add_box("Crate").scale = (-3, 0.5, 2)
    hit = level().world.ray((2.9, 0.4, 9), (0, 0, -1))
    assert (hit.point[2], hit.triangle.normal[2]) == (2, 1)
    assert height_at(0, 0.6) is None


@pytest.mark.parametrize("hidden", [False, True])
def test_edits_between_walks_are_picked_up_and_only_they_are_read_again(scene, hidden):
    crate = add_box("Crate")
    add_box("Far", (50, 0, 0), (51, 1, 1))
    crate.hide_set(hidden)
    assert (level().meshes_read, level().meshes_read) == (2, 0)
    crate.location.z = 1
    assert (level().meshes_read, height_at()) == (0, 2)
    for vertex in crate.data.vertices:
        vertex.co.z *= 3
    assert (level().meshes_read, height_at()) == (1, 4)
    bpy.data.objects.remove(crate)
    assert height_at() is None


def test_a_change_of_frame_is_picked_up(scene):
    lift = add_box("Lift").modifiers.new("Displace", "DISPLACE")
    lift.direction, lift.mid_level = "Z", 0
    for frame, strength in ((1, 0), (10, 2)):
        lift.strength = strength
        lift.keyframe_insert("strength", frame=frame)
    scene.frame_set(1)
    assert height_at() == 1
    scene.frame_set(10)
    assert height_at() == 3


def test_a_mesh_in_edit_mode_collides_as_edited(scene):
    crate = bpy.context.view_layer.objects.active = add_box("Crate")
    bpy.ops.object.mode_set(mode="EDIT")
    assert height_at() == 1
    editing = bmesh.from_edit_mesh(crate.data)
    bmesh.ops.translate(editing, verts=editing.verts, vec=(0, 0, 2))
    bmesh.update_edit_mesh(crate.data)
    assert (height_at(), colliding(), crate.mode) == (3, ["Crate"], "EDIT")
    bpy.ops.object.mode_set(mode="OBJECT")


def test_the_unit_scale_and_its_override(scene):
    add_box("Crate", (-100, -100, 0), (100, 100, 250))
    assert level().looks_like_centimetres
    scene.footfall.use_scale_override = True
    assert (height_at(), level().looks_like_centimetres) == (2.5, False)
    scene.footfall.use_scale_override, scene.unit_settings.scale_length = False, 0.1
    assert (height_at(), level().looks_like_centimetres) == (25, False)


def test_a_large_terrain_in_metres_does_not_look_like_centimetres(scene):
    add_mesh("Hills", grid(lambda x, y: 200 * np.sin(x / 300), half=1000, cell=100))
    add_box("House", (0, 0, 0), (9, 9, 6))
    assert not level().looks_like_centimetres


def test_broken_objects_are_listed_and_the_rest_collides(scene):
    add_box("Flat").scale = (0, 0, 0)
    add_object("Blank", bpy.data.meshes.new("Blank"))
    add_box("Torn").data.vertices[0].co.x = float("nan")
    assert colliding() == ["Torn"]
    assert level().skipped == {
        "Has no faces": ["Blank"], "Scaled to zero": ["Flat"], "Some faces have invalid coordinates": ["Torn"],
    }  # fmt: skip


@pytest.mark.parametrize(
    "proxy",
    ["UCX_Wall", "UCX_Wall_01", "UBX_Wall.001", "USP_Wall_02.003",
     "UCP_Wall", "Wall-colonly", "Wall-convcolonly.001", "Wall_ColOnly"],
)  # fmt: skip
@pytest.mark.parametrize("hiding", ["not", "eye", "disabled", "excluded", "disabled collection", "hidden collection"])
def test_a_proxy_replaces_its_render_mesh_however_it_is_hidden(scene, proxy, hiding):
    add_box("Wall", high=(1, 1, 5))
    holder = add_collection("Collision")
    add_box("Scrap", (8, 8, 0), (9, 9, 1), holder).hide_viewport = True
    shape = add_box(proxy, collection=holder)
    shape.hide_set(hiding == "eye")
    shape.hide_viewport, holder.hide_viewport = hiding == "disabled", hiding == "disabled collection"
    layer_of(holder).exclude, layer_of(holder).hide_viewport = hiding == "excluded", hiding == "hidden collection"
    shape.location.z = 1
    assert (colliding(), height_at()) == ([proxy], 2)
    shape.modifiers.new("Array", "ARRAY")
    assert (colliding(), height_at(2.5)) == ([proxy], 2)
    assert reason_for("Wall") == "Replaced by its collision proxy"


def test_numbered_copies_pair_with_their_own_proxies(scene):
    for name in ("Wall", "Wall.001", "Wall.002", "UCX_Wall_01.001", "Tree_LOD0", "UCX_Tree"):
        add_box(name)
    add_box("UCX_Wall.007").parent = scene.objects["Wall.002"]
    assert colliding() == ["UCX_Tree", "UCX_Wall.007", "UCX_Wall_01.001", "Wall"]


def test_a_disabled_proxy_inside_a_linked_instanced_collection(scene, tmp_path):
    kit = add_collection("Kit")
    add_box("Wall", high=(1, 1, 5), collection=kit)
    inner = add_collection("Collision", kit)
    add_box("UCX_Wall", collection=inner).hide_viewport = True
    add_box("Notes", collection=inner)
    inner.hide_viewport = True
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {kit})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "kit.blend"), link=True) as (_, linked):
        linked.collections = ["Kit"]
    instance(linked.collections[0], location=(0, 0, 1))
    assert (colliding(), height_at()) == (["UCX_Wall"], 2)


@pytest.mark.parametrize(
    ("name", "convex"),
    [("UCX_L", True), ("L-convcol", True), ("L-convcolonly", True), ("L-col", False), ("L-colonly", False)],
)
def test_convex_shapes_collide_as_their_hull(scene, name, convex):
    add_mesh(name, np.concatenate([block((-2, -1, 0), (-1, 1, 1)), block((1, -1, 0), (2, 1, 1))]))
    hit = level().world.ray((0, 0.1, 5), (0, 0, -1))
    assert (hit and (hit.point[2], hit.triangle.normal[2])) == ((1, 1) if convex else None)


def test_a_flat_convex_proxy_still_collides(scene):
    add_mesh("UCX_Floor", slab())
    assert height_at() == 0


@pytest.mark.parametrize("name", ["Column", "protocol", "Wall_LOD0", "Lodge_1", "UCX", "Wall-colour", "LUCX_Wall"])
def test_ordinary_names_mean_nothing(name):
    assert not any(naming_of(name))


def test_what_engines_leave_out_is_skipped_with_its_reason(scene):
    wall, guide = add_box("Wall"), add_object("Guide-noimp")
    add_box("Child").parent = guide
    add_box("Tree_LOD2.001")
    wall.modifiers.new("Door", "BOOLEAN").object = add_box("Cutter", (-0.5, -2, 0.5), (0.5, 2, 3))
    many = wall.modifiers.new("Windows", "BOOLEAN")
    many.operand_type, many.collection = "COLLECTION", add_collection("Cutters")
    add_box("Window", (8, 8, 8), (9, 9, 9), many.collection)
    assert (colliding(), height_at()) == (["Wall"], 0.5)
    assert level().skipped == {
        "A Boolean cutter": ["Cutter", "Window"],
        "A lower level of detail": ["Tree_LOD2.001"],
        "Named -noimp, or a child of one": ["Child"],
    }
    scene.objects["Cutter"].footfall_collision = "SOLID"
    assert colliding() == ["Cutter", "Wall"]


@pytest.mark.parametrize("by_collection", [False, True])
def test_the_eye_icon_changes_nothing(scene, by_collection, tmp_path):
    roofs = add_collection("Roofs")
    bpy.context.view_layer.active_layer_collection = layer_of(roofs)
    kit = bpy.data.collections.new("Kit")
    add_box("Tile", collection=kit)
    for each in (add_box("Roof"), instance(kit), scatter()[0], add_object("Sign", bpy.data.curves.new("Sign", "FONT"))):
        scene.collection.objects.unlink(each)
        roofs.objects.link(each)
        each.location.z = 3
    shown = colliding()
    for each in roofs.objects:
        each.hide_set(not by_collection)
    layer_of(roofs).hide_viewport = by_collection
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hidden.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "hidden.blend"))
    assert colliding() == shown == ["Roof", *["Scatter"] * 4, "Sign", "Tile"]
    assert min(body.matrix[2, 3] for body in level().world.bodies) == 3


def test_disabled_and_excluded_objects_do_not_collide(scene):
    add_box("Off").hide_viewport = True
    excluded, disabled = add_collection("Excluded"), add_collection("Disabled")
    add_box("Out", collection=excluded)
    add_box("Dark", collection=disabled)
    layer_of(excluded).exclude = disabled.hide_viewport = True
    instance(excluded)
    assert [body.label for body in level().world.bodies] == ["Out in Instance"]
    assert [reason_for(name) for name in ("Off", "Out", "Dark")] == [
        "Disabled in viewports", "In an excluded collection", "In a disabled collection",
    ]  # fmt: skip


def test_opting_out_and_layers_are_inherited(scene):
    props = add_collection("Props")
    inner = add_collection("Small", props)
    add_box("Cup", collection=inner)
    add_box("Table", collection=props).footfall_layers = 4
    props.footfall_layers = 2
    assert {body.name: body.layers for body in level().world.bodies} == {"Cup": 2, "Table": 4}
    props.footfall_collision = "NONE"
    scene.objects["Table"].footfall_collision = "SOLID"
    assert (colliding(), reason_for("Cup")) == (["Table"], "Set to No Collision")


def test_marking_a_render_mesh_marks_its_proxy(scene):
    add_box("UCX_Bush")
    add_box("Bush").footfall_collision = "NONE"
    assert colliding() == []


def test_a_material_opts_out_or_goes_on_layers(scene):
    tree = add_mesh("Tree", np.concatenate([slab(1), slab(5)]))
    for name in ("Bark", "Leaves"):
        tree.data.materials.append(bpy.data.materials.new(name))
    tree.data.polygons.foreach_set("material_index", [0, 0, 1, 1])
    assert height_at() == 5
    bpy.data.materials["Leaves"].footfall_layers = 8
    assert sorted(body.layers for body in level().world.bodies) == [1, 8]
    bpy.data.materials["Leaves"].footfall_collision = "NONE"
    assert height_at() == 1


def test_one_collection_alone_collides_even_when_excluded(scene):
    add_box("Art")
    scene.footfall.only_collection = only = add_collection("Blockout")
    add_box("Block", collection=only)
    layer_of(only).exclude = True
    assert (colliding(), reason_for("Art")) == (["Block"], "Outside the only collection")


def test_a_trigger_does_not_block(scene):
    add_box("Zone").footfall_collision = "TRIGGER"
    assert (colliding(), [body.name for body in level().triggers]) == ([], ["Zone"])


@pytest.mark.parametrize("target", ["OBJECTS", "MATERIALS", "COLLECTIONS"])
def test_the_selection_is_marked_in_bulk(scene, target):
    add_box("Other")
    for name in ("A", "B"):
        box = add_box(name, collection=add_collection(name))
        box.data.materials.append(bpy.data.materials.new(name))
        box.select_set(True)
    bpy.ops.footfall.collision_set(target=target, mode="AUTO", layers=[index == 31 for index in range(32)])
    assert {body.name: body.layers for body in level().world.bodies} == {"A": 2**31, "B": 2**31, "Other": 1}
    bpy.ops.footfall.collision_set(target=target, mode="NONE")
    assert colliding() == ["Other"]


def test_a_drifted_copy_number_pairs_by_place(scene):
    for name, x in (("Rock", 0), ("Rock.001", 10), ("Rock.002", 20), ("UCX_Rock.001", 20)):
        add_box(name).location.x = x
    scene.objects["UCX_Rock.001"].hide_viewport = True
    assert colliding() == ["Rock", "Rock.001", "UCX_Rock.001"]


@pytest.mark.parametrize("with_proxy", [False, True])
def test_scattered_copies_of_a_mesh_with_a_proxy_collide_once_each(scene, with_proxy):
    rock, proxy, points = add_box("Rock"), add_box("UCX_Rock"), add_mesh("Points", slab(half=9))
    points.instance_type = "VERTS"
    for each in (rock, proxy)[: 1 + with_proxy]:
        each.parent = points
    scattered = [body.name for body in level().world.bodies if body.owner == "Points" and body.name != "Points"]
    assert scattered == ["UCX_Rock" if with_proxy else "Rock"] * 4


def test_the_operand_of_a_switched_off_boolean_collides(scene):
    cut = add_box("Wall").modifiers.new("Door", "BOOLEAN")
    cut.object, cut.show_viewport, cut.show_render = add_box("Pillar"), False, False
    assert colliding() == ["Pillar", "Wall"]


@pytest.mark.parametrize(
    ("name", "data", "by_default", "in_godot"),
    [
        ("L", "L", "mesh", None), ("L-col", "L", "mesh", "mesh"), ("L-navmesh", "L", None, None),
        ("L_OccOnly.001", "L", None, None), ("L-occ", "L-col", "mesh", None), ("L-rigid", "L", "hull", "hull"),
        ("L$convcol big", "L", "hull", "hull"), ("L$navmesh big", "L", None, None), ("L$noimp big", "L", None, None),
        ("L$colonly big", "L", "mesh", "mesh"), ("L-convcol big", "L", "mesh", None), ("UCX_L", "L", "hull", None),
        ("L", "L-col.002", "mesh", "mesh"), ("L", "L-convcol", "hull", "hull"), ("L", "L-colonly", "mesh", None),
        ("L", "L-navmesh", "mesh", None), ("L-col", "L-convcol", "mesh", "mesh"), ("L_LOD1", "L-col", None, "mesh"),
    ],
)  # fmt: skip
def test_godots_suffixes_on_objects_and_meshes(scene, name, data, by_default, in_godot):
    add_mesh(name, np.concatenate([block((-2, -1, 0), (-1, 1, 1)), block((1, -1, 0), (2, 1, 1))])).data.name = data
    for scene.footfall.use_godot_rules, expected in ((False, by_default), (True, in_godot)):
        assert ("hull" if height_at(0, 0.1) else "mesh" if height_at(1.5) else None) == expected


def test_under_godots_rules_instances_go_by_their_own_names_and_marks_still_count(scene):
    scene.footfall.use_godot_rules = True
    kit = bpy.data.collections.new("Kit")
    for name in ("Wall-col", "Trim"):
        add_box(name, collection=kit)
    instance(kit).hide_set(True)
    add_box("Forced").footfall_collision = "SOLID"
    add_box("Lava").footfall_collision = "KILL"
    assert (colliding(), len(level().volumes)) == (["Forced", "Wall-col"], 1)
    assert level().skipped == {"Has no Godot collision suffix": ["Trim"]}


@pytest.mark.parametrize(
    ("shape", "heights"),
    [
        ("MESH", [2, 2, None]), ("BOX", [2, 2, None]), ("CYLINDER", [2, 2, 2]), ("CONE", [2, -0.4, -1.2]),
        ("CAPSULE", [2, 1.8, 1.6]), ("SPHERE", [2, 1.908, 1.833]),
    ],
)  # fmt: skip
def test_a_rigid_body_collides_as_its_primitive(scene, shape, heights):
    body = bpy.context.view_layer.objects.active = add_box("Body", (-1, -0.5, -2), (1, 0.5, 2))
    bpy.ops.rigidbody.object_add()
    level()
    body.rigid_body.collision_shape = shape
    assert [height_at(*place) for place in ((0, 0), (0.6, 0), (0, 0.8))] == pytest.approx(heights, abs=0.012)
    assert level().world.ray((0.1, 0.1, -9), (0, 0, 1)).triangle.normal[2] < 0


def test_a_rigid_box_fills_the_gaps_of_its_mesh(scene):
    halves = np.concatenate([block((-2, -1, -1), (-1, 1, 1)), block((1, -1, -1), (2, 1, 0))])
    body = bpy.context.view_layer.objects.active = add_mesh("Body", halves)
    bpy.ops.rigidbody.object_add()
    body.rigid_body.collision_shape = "BOX"
    assert [height_at(x) for x in (0, 1.5, 2.1)] == [1, 1, None]


def linked_kit(path):
    kit = add_collection("Kit")
    add_box("Wall", collection=kit)
    bpy.data.libraries.write(str(path), {kit, bpy.data.worlds.new("Sky")})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(path), link=True) as (_, linked):
        linked.collections, linked.worlds = ["Kit"], ["Sky"]
    return linked.collections[0], linked.worlds[0]


@pytest.mark.parametrize("loss", ["nothing", "file", "collection", "unused", "world"])
def test_what_is_missing_from_a_linked_file_is_named(scene, tmp_path, loss):
    library = tmp_path / "kit.blend"
    kit, sky = linked_kit(library)
    holder = bpy.data.scenes.new("Other").collection if loss in ("unused", "world") else None
    instance(kit, into=holder)
    bpy.context.scene.world = sky if loss == "world" else None
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    if loss != "nothing":
        library.unlink()
    if loss == "collection":
        bpy.data.libraries.write(str(library), {add_collection("Renamed")})
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    missing, warnings = level().missing, level().warnings
    assert (len(missing), len(warnings)) == (loss in ("file", "collection"), loss == "world")
    for sentence in missing:
        assert "kit.blend" in sentence and 'collection "Kit"' in sentence
        assert ("no longer has" in sentence) == (loss == "collection")
