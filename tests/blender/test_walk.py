"""The walk, driven by events and a clock, without a window."""

import bpy
import pytest

from footfall.addon.blender.stage import Stage
from footfall.addon.controls.schemes import SCHEMES
from footfall.addon.motion import Controller, play
from footfall.addon.motion.floors import widest_floor
from footfall.addon.motion.modes import MODES
from footfall.addon.settings import Settings
from footfall.addon.settings.modes import START_MODES
from footfall.addon.walk import spool
from footfall.addon.walk.modes import MODE_UIS, Line, ModeUI
from footfall.addon.walk.readout import display_lines, key_hints
from footfall.addon.walk.walk import Start, Walk
from support.scenes import add_box, add_mesh, level
from support.shapes import slab
from support.walk_clock import Clocked


@pytest.fixture
def walk(scene):
    add_mesh("Floor", slab(half=10))
    add_box("Stairs.003", (-1, 2, 0), (1, 6, 0.34))
    return Clocked(Walk(Stage(scene, bpy.context.view_layer), Settings(), Start((0, 0, 0)), 0.0))


def texts(walk):
    return [line.text for line in display_lines(walk)]


def test_the_display_gives_speed_stance_and_the_reason_for_a_stop(walk):
    walk.hold("W", seconds=0.4)
    assert texts(walk) == ["3.0 m/s   Walking"]
    walk.hold("W", seconds=1)
    walk.wait(5)
    assert texts(walk) == ["0.0 m/s   Standing", "Step 0.34 m, limit 0.30 m: Stairs.003"]
    walk.press("E")
    assert (walk.ending, walk.target().owner) == ("select", "Stairs.003")
    walk.hold("S", "LEFT_SHIFT", seconds=1)
    assert texts(walk) == ["6.0 m/s   Running"]


@pytest.mark.parametrize("frame_rate", [7, 30, 144])
def test_the_distance_does_not_depend_on_the_frame_rate(walk, frame_rate):
    walk.frame_rate = frame_rate
    walk.hold("S", seconds=2)
    assert walk.state.position[1] == pytest.approx(-5.82)


def test_a_long_stall_does_not_lurch_the_player_ahead(walk):
    walk.press("S")
    walk.advance(60.0)
    assert walk.state.position[1] > -1


def test_lost_focus_releases_held_keys(walk):
    walk.press("S")
    walk.wait(0.5)
    walk.lose_focus()
    walk.wait(1)
    assert walk.speed == 0


def test_flying_teleporting_and_respawning_are_recorded_and_replay_exactly(walk):
    walk.hold("F", "W", seconds=0.7)
    assert walk.state.position == pytest.approx((0, 4.2, 0))
    walk.hold("F", seconds=0.5)
    assert (walk.state.grounded, walk.state.position[2]) == (True, pytest.approx(0.34, abs=0.002))
    y = walk.state.position[1]
    walk.move_mouse(-900, -300)
    walk.hold("T", seconds=0.5)
    assert walk.state.position == pytest.approx((-1.99 * 3**0.5, y, 0), abs=0.01)
    assert list(play(walk.route, walk.level.world, walk.settings))[-1].position == walk.state.position
    walk.hold("R", seconds=0.1)
    assert (*walk.state.position, walk.look.heading) == pytest.approx((0, 0, 0, 0), abs=0.002)


def test_teleporting_at_the_sky_says_why_nothing_happens(walk):
    walk.hold("T", seconds=0.1)
    assert texts(walk)[-1] == "Nothing under the crosshair to teleport to"


def test_a_fall_is_reported_with_its_place(walk):
    walk.hold("S", "LEFT_SHIFT", seconds=3.5)
    assert texts(walk)[-1].startswith("Fell out of the level from 0.0, -10.")


def test_a_back_face_is_named(scene):
    add_mesh("Shell", slab()[:, ::-1])
    assert texts(Walk(Stage(scene, bpy.context.view_layer), Settings(), Start((0, 0, 0)), 0.0))[-1].endswith(
        "many engines fall through: Shell"
    )


def test_hints_follow_the_bindings_and_switches():
    hints = key_hints(Settings(forward_key="Z", left_key="Q", use_jump=False))
    assert ("ZQSD", "Move") in hints
    assert "Jump" not in dict(hints).values()


def test_walking_without_a_window_says_what_to_use(scene):
    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    with bpy.context.temp_override(window=window, area=area), pytest.raises(RuntimeError, match="footfall replay"):
        bpy.ops.footfall.walk()


def test_a_long_recording_waits_on_disk_and_comes_back_whole(walk, monkeypatch):
    monkeypatch.setattr(spool, "MAX_IN_MEMORY", 25)
    positions = []
    walk.press("S")
    for _ in range(400):
        walk.move_mouse(40, 0)
        walk.wait(1 / 60)
        positions.append(walk.state.position)
    assert len(walk._recorder._steps.recent) < 25 and len(walk.route.steps) == 400
    assert [state.position for state in play(walk.route, walk.level.world, Settings())] == positions
    assert len(walk.trail) == 1 and len(walk.trail[0]) > 100 and set(walk.trail[0][1:]) <= set(positions)


def test_the_widest_floor_with_room_is_found(scene):
    add_box("Crawlspace", (20, 0, 0), (40, 20, 1)).data.flip_normals()
    add_box("Lid", (20, 0, 1), (40, 20, 1.01)).footfall_layers = 2
    add_box("Platform", (50, 0, 2), (56, 6, 3))
    x, _, z = widest_floor(Controller(level().world, Settings()), (0, 0, 0))
    assert 50 < x < 56 and z == 3


def test_every_mode_has_an_entry_that_names_a_choice_and_a_control_scheme():
    assert MODE_UIS.keys() == MODES.keys()
    assert {ui.chosen_as for ui in MODE_UIS.values()} == set(START_MODES)
    assert {ui.scheme for ui in MODE_UIS.values()} == SCHEMES.keys()


def test_one_entry_gives_a_mode_its_input_line_and_hints(walk, monkeypatch):
    class Diving(ModeUI):
        steering = (("{forward}", "Dive"),)

        @staticmethod
        def command(inputs, offered):
            return offered._replace(rise=-inputs.take_intent().forward)

        def status(self, speed, frame_rate):
            return [Line("Diving")]

    monkeypatch.setitem(MODE_UIS, "fly", Diving)
    walk.hold("F", seconds=0.1)
    walk.hold("W", seconds=0.5)
    assert walk.state.position == pytest.approx((0, 0, -3), abs=0.01)
    assert texts(walk) == ["Diving"]
    assert ("W", "Dive") in key_hints(walk.settings, walk.state.mode)
