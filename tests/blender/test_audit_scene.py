import json

import bpy
import pytest

from footfall.addon.blender.audit.results import last_audit
from support import audit_levels as levels
from support.audit_levels import HALF, Yard, build_scene, planted, sheet
from support.audit_timers import settle
from support.command import footfall
from support.scenes import add_box, add_collection, fingerprint, instance, level

ops = bpy.ops.footfall


def audit():
    assert ops.audit() == {"FINISHED"}
    return last_audit(bpy.context.scene).report


def add(kind, location):
    bpy.context.scene.cursor.location = location
    ops.marker_add(kind=kind)
    return bpy.context.active_object


def notice():
    settle()
    return last_audit(bpy.context.scene).out_of_date


def test_an_audit_leaves_the_scene_alone_and_notices_real_changes(scene):
    build_scene(planted(levels.hole, 1))
    before = fingerprint()
    assert [finding.kind for finding in audit().findings] == ["fall"]
    assert fingerprint() == before
    floor = scene.objects["Floor"]
    floor.select_set(True)
    scene.footfall.fov = 90
    assert notice() == ""
    height = floor.data.vertices[0].co.z
    floor.data.vertices[0].co.z += 1
    assert "level has changed" in notice()
    floor.data.vertices[0].co.z = height
    scene.footfall.jump_power = 3
    assert "The settings have changed" in notice()


def test_a_mark_survives_saving_and_can_be_taken_off(scene, tmp_path):
    build_scene(planted(levels.hole, 2))
    assert audit().findings[0].fails
    ops.finding_intend()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert last_audit(bpy.context.scene) is None
    (fall,) = audit().findings
    assert fall.intended and not fall.fails
    ops.finding_intend()
    assert fall.fails and not bpy.context.scene.footfall.audit.intended


@pytest.mark.parametrize(("kind", "depth", "left"), [("INTENDED", 0, [False]), ("KILL", -3, [])])
def test_a_volume_settles_a_hole(scene, kind, depth, left):
    yard = planted(levels.hole, 3)
    build_scene(yard)
    add(kind, yard.at(*yard.fault_at[:2], depth)).scale = (5, 5, 1)
    assert [finding.fails for finding in audit().findings] == left


def test_doors_and_links_open_the_way_at_any_unit_scale(scene):
    yard = Yard(4, goal=(0, 2, 0))
    yard.add("Door", sheet((-HALF, 0), (HALF, 0)))
    yard.matrix[:3] *= 100
    build_scene(yard)
    scene.unit_settings.scale_length = 0.01
    assert audit().goals[0].route is None
    ladder = add("LADDER", yard.at(1, -1, 0))
    end = ladder.footfall_link_end
    end.parent, end.location = None, yard.at(1, 1, 0)
    assert audit().goals[0].route
    bpy.data.objects.remove(end)
    scene.objects["Door"].footfall_collision = "DOOR"
    report = audit()
    assert report.goals[0].route and 'The link "Ladder" has no other end' in report.warnings[0]


def test_comparing_and_saving(scene, tmp_path):
    build_scene(planted(levels.doorway, 5, faulty=False))
    preset = {"format": "footfall.preset", "version": 1, "name": "Heavy", "controller": {"capsule_radius": 0.5}}
    (tmp_path / "heavy.json").write_text(json.dumps(preset))
    ops.audit_compare(filepath=str(tmp_path / "heavy.json"))
    ops.audit_export(filepath=str(tmp_path / "report.json"))
    sides = json.loads((tmp_path / "report.json").read_text())["comparison"]
    assert [(side["name"], side["goals"]) for side in sides] == [("Default", ["Goal"]), ("Heavy", [])]
    with pytest.raises(RuntimeError, match="must end in"):
        ops.audit_export(filepath=str(tmp_path / "level.blend"))


def test_a_scene_without_a_spawn_is_refused(scene):
    with pytest.raises(RuntimeError, match="spawn marker"):
        ops.audit()


def test_an_audit_that_is_cut_short_is_inconclusive(scene):
    build_scene(Yard())
    scene.footfall.audit.budget = 50
    audit()
    assert last_audit(scene).outcome.startswith("Inconclusive")


def test_a_missing_linked_file_makes_the_audit_inconclusive_and_replay_names_it(scene, tmp_path):
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {add_collection("Kit")})
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "kit.blend"), link=True) as (_, linked):
        linked.collections = ["Kit"]
    instance(linked.collections[0])["footfall_goal"] = "perhaps"
    build_scene(planted(levels.doorway, 5, faulty=False))
    assert audit().verdict == "pass"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    (tmp_path / "kit.blend").unlink()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    report = audit()
    assert report.verdict == "inconclusive"
    assert ["kit.blend" in each for each in report.warnings] == [True, False]
    assert "kit.blend" in level().first_warning
    route = {"format": "footfall.route", "version": 1, "spawn": [0, 0, 0], "steps": [{"ticks": 1}]}
    (tmp_path / "route.json").write_text(json.dumps(route))
    said = footfall("replay", tmp_path / "level.blend", "--route", tmp_path / "route.json").stderr
    assert "kit.blend" in said and "perhaps" in said


def test_a_goal_owns_its_mesh_its_proxies_and_what_it_instances(scene):
    kit = bpy.data.collections.new("Kit")
    add_box("Chest", collection=kit).footfall_goal = add_box("Altar").footfall_goal = True
    add_box("Table", collection=kit)
    add_box("UCX_Altar")
    instance(kit, "A")
    instance(kit, "B").footfall_goal = True
    read = level()
    assert {goal.name: sorted(body.label for body in read.world.bodies if goal.owns(body)) for goal in read.goals} == {
        "Altar": ["UCX_Altar"], "B": ["Chest in B", "Table in B"], "Chest in A": ["Chest in A"],
        "Chest in B": ["Chest in B"],
    }  # fmt: skip
