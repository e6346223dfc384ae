"""The sample mission."""

import bpy
import pytest

from footfall.addon.blender.markers import MARKERS
from footfall.addon.gym.mission import play_main_path
from footfall.addon.motion.events import Checkpointed, Launched, TookKey
from footfall.addon.motion.simulation import Simulation
from footfall.addon.settings import Settings
from support.scenes import level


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
