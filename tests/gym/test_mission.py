"""The sample mission."""

import bpy
import pytest

from footfall.addon import api
from footfall.addon.blender.markers import MARKERS
from footfall.addon.gym.mission import play_main_path
from footfall.addon.motion.events import Checkpointed, Launched, TookKey
from footfall.addon.motion.simulation import Simulation
from footfall.addon.settings import Settings
from support.scenes import add_box, level


@pytest.mark.parametrize("unit", [1.0, 0.01])
def test_its_main_path_is_a_key_a_door_a_pad_a_swim_and_the_exit(scene, unit):
    scene.unit_settings.scale_length = unit
    assert bpy.ops.footfall.mission_add() == {"FINISHED"}
    read = level()
    assert not read.warnings and [each.name for each in read.spawns] == ["Spawn", "Garden Spawn"]
    unused = {type(marker).__name__ for marker in MARKERS if not any(map(marker.is_on, scene.objects))}
    assert unused == {"IntendedMarker", "TriggerMarker"}
    sim = Simulation(read.world, Settings(), read.volumes)
    ticks = list(play_main_path(sim))
    events = [each for tick in ticks for each in tick.events if isinstance(each, TookKey | Checkpointed | Launched)]
    assert list(dict.fromkeys(events)) == [("red",), ("Checkpoint",), ("Pad",)]
    assert "swim" in {tick.state.mode for tick in ticks} and not any(tick.respawn for tick in ticks)
    assert next(goal for goal in read.goals if goal.is_exit).pickup(read.world).is_touched(sim.motor, ticks[-1].state)


def test_its_audit_finds_just_the_planted_faults_and_the_manuals_fixes_mend_them(scene):
    add_box("Cube", (-1, -1, -1), (1, 1, 1))  # As in a new file. Inside the yard it would be a step onto the wall.
    bpy.ops.footfall.mission_add()
    report = api.audit(scene)
    trap, skip = report.findings
    assert report.complete and not report.warnings and all(each.route for each in report.goals)
    assert (trap.kind, trap.object, skip.kind, skip.goal) == ("trap", "Cellar", "sequence_break", "Exit")
    assert "soft lock" in trap.message and '"blue"' in trap.message and '"red"' in skip.message
    *_, stuck = api.replay(scene, trap.route)
    assert stuck.state.position[2] == pytest.approx(-3, abs=0.01) and "blue" not in api.KEYS.get(stuck.state)
    crawl = [tick.state for tick in api.replay(scene, skip.route)]
    assert (
        any(state.crouched for state in crawl) and "red" not in api.KEYS.get(crawl[-1]) and crawl[-1].position[1] > 17
    )

    scene.objects["Shutter"].location.z -= 1.2
    scene.cursor.location = (scene.objects["Cellar"].location.x, 17.6, -3)
    bpy.ops.footfall.marker_add(kind="LADDER_VOLUME")
    mended = api.audit(scene)
    assert (mended.verdict, mended.findings) == ("pass", [])
