"""A level that is brought up to date is the level that a first reading would give."""

import random

import bpy
import numpy as np
import pytest

from footfall.addon.blender.level import pairing, reader
from footfall.addon.blender.level.cache import LevelCache
from footfall.addon.blender.level.reveal import revealed
from footfall.addon.blender.level.rules import Rules
from footfall.addon.blender.level.slicing import read_level_in_slices
from footfall.addon.blender.runtime import runtime
from footfall.addon.collision import box_tree
from support.large_scene import scattering
from support.proxies import PROXY_ARRANGEMENTS, add_proxies
from support.scenes import add_box, add_collection, add_mesh, add_object, fingerprint, level
from support.shapes import slab


def described(read):
    def shapes(bodies):
        return [(body.label, body.layers, body.triangles().round(5).tolist()) for body in bodies]

    heights = [read.world.ray((x, 0.3, 50.0), (0.0, 0.0, -1.0)) for x in range(-6, 7)]
    volumes = shapes(read.triggers), [shapes(each.parts) for each in read.volumes]
    found = [hit and hit.point for hit in heights]
    return shapes(read.world.bodies), volumes, read.skipped, read.proxies, read.is_animated, read.world.lowest, found


def furnish(hide_proxies):
    """Something of each kind, with dependencies between them."""
    kit, outer, hidden = bpy.data.collections.new("Kit"), bpy.data.collections.new("Outer"), add_collection("Hidden")
    crate, wall = add_box("Crate"), add_box("Wall")
    add_object("Twin", crate.data)
    add_box("Child").parent = add_object("Parent")
    add_box("Part", collection=kit)
    add_box("Post", collection=kit)
    add_box("UCX_Post", collection=kit).hide_viewport = hide_proxies
    for name, collection, holder in (("Nested", kit, outer), ("Copy", kit, None), ("Copies", outer, None)):
        empty = add_object(name, collection=holder)
        empty.instance_type, empty.instance_collection = "COLLECTION", collection
    add_box("UCX_Wall", collection=hidden).parent = wall
    bpy.context.view_layer.layer_collection.children["Hidden"].exclude = hide_proxies
    add_box("Arch").modifiers.new("Door", "BOOLEAN").object = add_box("Cutter", (0, -3, -3), (3, 3, 0.5))
    add_mesh("Spots", slab(half=4)).modifiers.new("Scatter", "NODES").node_group = scattering(crate)
    add_box("Zone").footfall_collision = "TRIGGER"
    add_object("Sign", bpy.data.curves.new("Sign", "FONT"))
    for name in ("Plain", "Ghost"):
        bpy.data.materials.new(name)
    bpy.data.materials["Ghost"].footfall_collision = "NONE"
    crate.data.materials.append(bpy.data.materials["Plain"])


def edit(rng, scene):
    each, kind = rng.choice(sorted(bpy.data.objects, key=lambda each: each.name)), rng.randrange(24)
    if kind < 6:
        each.location[kind % 3] += rng.uniform(-1, 1)
    elif kind < 9 and each.type == "MESH":
        each.data.vertices[0].co.z += 0.3
    elif kind == 9:
        each.scale = rng.choice([(0, 0, 0), (1, 1, 1), (-1, 2, 1)])
    elif kind == 10:
        each.hide_viewport = not each.hide_viewport
    elif kind == 11 and each.name in bpy.context.view_layer.objects:
        each.hide_set(not each.hide_get())
    elif kind == 12:
        each.footfall_collision = rng.choice(["AUTO", "AUTO", "NONE", "KILL"])
    elif kind == 13:
        each.name = each.name.removesuffix("-noimp") if "-noimp" in each.name else each.name + "-noimp"
    elif kind == 14:
        scene.objects.get("Crate", scene.objects.get("Crate-noimp")).data.materials[0] = rng.choice(
            bpy.data.materials[:]
        )
    elif kind == 15:
        bpy.data.collections["Kit"].instance_offset.z += 0.25
    elif kind == 16:
        each.keyframe_insert("location", frame=rng.randrange(1, 9))
    elif kind == 17:
        scene.frame_set(rng.randrange(1, 9))
    elif kind == 18:
        add_box("Extra", collection=rng.choice(bpy.data.collections[:]))
    elif kind == 19 and each.name.startswith("Extra"):
        bpy.data.objects.remove(each)
    elif kind == 20:
        bpy.data.curves["Sign"].body = rng.choice(["", "I"])
    elif kind == 22 and each.type == "MESH":
        each.data.name = each.data.name.removesuffix("-convcol") + rng.choice(["", "-convcol"])
    elif kind == 23:
        scene.footfall.use_godot_rules = rng.random() < 0.3
    elif kind == 21 and each.type == "MESH":
        each.modifiers.new("Array", "ARRAY") if len(each.modifiers) < 2 else each.modifiers.remove(each.modifiers[-1])


@pytest.mark.parametrize("seed", [0, 1, 2, 19])
def test_after_any_edits_it_matches_a_first_reading(scene, seed):
    rng = random.Random(seed)
    furnish(hide_proxies=seed % 2 == 1)
    for _ in range(30):
        for _ in range(3):
            edit(rng, scene)
            updated = described(level())
        runtime[LevelCache].clear()
        assert updated == described(level())


def sliced(between=lambda pause: None):
    """The level, and how many pauses it took."""
    slices, pause = read_level_in_slices(), 0
    while True:
        try:
            next(slices)
        except StopIteration as end:
            return end.value, pause
        between(pause)
        pause += 1


@pytest.mark.parametrize("seed", range(2))
def test_an_edit_in_any_pause_of_a_reading_is_seen(scene, seed, monkeypatch):
    monkeypatch.setattr(reader, "_AT_ONCE", 5)
    rng = random.Random(seed)
    furnish(hide_proxies=seed == 1)
    pauses = sliced()[1]
    assert pauses > 12

    def change(pause):
        if pause == chosen:
            bpy.data.objects.remove(bpy.data.objects["Doomed"]) if chosen % 2 else edit(rng, scene)

    for chosen in range(pauses):
        if chosen % 2:
            add_box("Doomed")
        else:
            runtime[LevelCache].clear()
        read = described(sliced(change)[0])
        runtime[LevelCache].clear()
        assert read == described(level())


def test_no_pause_shows_a_hidden_proxy_and_a_restless_scene_is_still_read(scene):
    furnish(hide_proxies=True)
    before = fingerprint()

    def look(_):
        assert fingerprint() == before

    def move(pause):
        scene.objects["Crate"].location.z = pause

    sliced(look)
    assert described(sliced(move)[0]) == described(level())


def test_a_view_layer_that_is_replaced_in_a_pause_is_not_used(scene):
    furnish(hide_proxies=False)

    def swap(pause):
        if pause == 1 and (old := bpy.context.view_layer).name not in replaced:
            replaced.append(old.name)
            new = scene.view_layers.new("New")
            scene.view_layers.remove(old)
            new.name = replaced[0]

    replaced = []
    assert described(sliced(swap)[0]) == described(level()) and replaced


def test_a_revealed_proxy_does_not_get_the_mesh_of_what_depends_on_it(scene):
    """To reveal it makes Blender evaluate the walls again, which frees their meshes' addresses."""
    ledges = [add_box(f"Ledge{i}-colonly", (3 * i, 10, 0), (3 * i + 1, 11, 1)) for i in range(200)]
    for i, ledge in enumerate(ledges):
        ledge.modifiers.new("Triangulate", "TRIANGULATE")
        ledge.hide_viewport = True
        add_box("Wall", (3 * i, 0, 0), (3 * i + 1, 1, 5)).modifiers.new("Mirror", "MIRROR").mirror_object = ledges[0]
    assert [body.bounds[0][1] for body in level().world.bodies if "Ledge" in body.name] == pytest.approx([10] * 200)


def test_moving_one_object_keeps_the_bodies_of_the_others(scene):
    furnish(hide_proxies=True)
    before = level().world.bodies
    scene.objects["Parent"].location.x = 2
    renewed = {body.owner for body in level().world.bodies if body not in before}
    # The others hold proxies that Blender does not evaluate, and so does not report on.
    assert renewed == {"Child", "UCX_Wall", "Copy", "Copies"}


@pytest.mark.parametrize("arrangement", PROXY_ARRANGEMENTS)
def test_reading_proxies_takes_linear_work_and_no_second_read(scene, arrangement, monkeypatch):
    comparisons, touch = [], box_tree.touch
    for module in (box_tree, pairing):
        monkeypatch.setattr(module, "touch", lambda a, b: comparisons.append(1) or touch(a, b))
    add_proxies(400, arrangement)
    before, first = fingerprint(), level()
    assert sum(body.name.startswith("UCX") for body in first.world.bodies) == 400
    assert len(comparisons) <= 400 * 30  # Each against every copy would be 400 * 400.
    assert first.meshes_read <= 2
    second = level()
    assert second.meshes_read == 0
    assert [body.signature for body in second.world.bodies] == [body.signature for body in first.world.bodies]
    assert fingerprint() == before


@pytest.mark.parametrize(("arrangement", "links"), [("excluded", 0), ("excluded, mirrored", 1)])
def test_excluded_proxies_are_revealed_together_and_their_edits_are_seen(scene, arrangement, links):
    add_proxies(50, arrangement)
    rules = Rules(scene, bpy.context.view_layer)
    with revealed(scene, bpy.context.view_layer, rules):  # Each link into the scene costs a pass over all of it.
        assert len(scene.collection.objects) + len(scene.collection.children) == 51 + links
    top = level().world.high[2]
    for vertex in scene.objects["UCX_Wall.001"].data.vertices:
        vertex.co.z *= 2
    assert level().world.high[2] == pytest.approx(2 * top)


def test_the_box_tree_finds_the_first_box_that_touches():
    rng = np.random.default_rng(0)
    lows = rng.uniform(0, 20, (600, 3))
    boxes = np.hstack([lows, lows + rng.exponential(1.5, (600, 3))]).tolist()
    boxes[3][0] = float("nan")
    tree = box_tree.BoxTree(boxes[:300])
    for box in boxes[300:]:
        expected = next((index for index in range(300) if box_tree.touch(boxes[index], box)), None)
        assert tree.first_touching(box) == expected


def test_a_new_object_leaves_the_other_bodies_as_they_are(scene):
    add_box("Crate")
    moved = add_box("Moved")
    before = {body.name: body for body in level().world.bodies}
    add_box("New")
    moved.location.x += 3
    after = {body.name: body for body in level().world.bodies}
    assert after["Crate"] is before["Crate"]
    assert after["Moved"].bounds[0][0] == pytest.approx(before["Moved"].bounds[0][0] + 3)
