"""What a walk shows of a mission and of its own run, and the third-person camera."""

from itertools import pairwise
from math import dist

import bpy
import pytest

from footfall.addon.blender.baking import bake_route
from footfall.addon.blender.walk.game_view import OpenedLocks
from footfall.addon.formats.route import read_route, write_route
from footfall.addon.motion.character import replay
from footfall.addon.motion.volumes.keys import KEYS
from footfall.addon.walk.readout import display_lines, key_hints, progress_lines
from support.driving import Driver
from support.scenes import add_box, add_object, fingerprint


@pytest.fixture(autouse=True)
def _floor(scene):
    add_box("Floor", (-30, -30, -1), (30, 30, 0))


def mark(name, location, **marks):
    added = add_object(name)
    added.location = location
    return marked(added, **marks)


def marked(added, **marks):
    for key, value in marks.items():
        setattr(added, f"footfall_{key}", value)
    return added


def shown(driver):
    return [line.text for line in (*progress_lines(driver.walk), *display_lines(driver.walk))]


def assert_replays(driver, tmp_path):
    write_route(tmp_path / "route.json", driver.walk.route)
    route, warnings = read_route(tmp_path / "route.json")
    assert ([tick.state.position for tick in replay(driver.walk.player.sim, route)], warnings) == (driver.path, [])


def test_the_stopwatch_runs_from_the_first_step_but_not_in_the_menu_and_a_respawn_resets_it():
    driver = Driver()
    driver.wait(1)
    assert shown(driver)[0] == "0:00.0   0.0 m"
    driver.hold("W", seconds=2)
    assert shown(driver)[0] == "0:02.0   5.8 m"
    driver.tap("TAB")
    driver.wait(3)
    driver.tap("TAB", "R")
    assert shown(driver)[0] == "0:00.0   0.0 m"


def test_a_key_opens_its_door_and_the_exit_stops_the_clock(scene):
    mark("Key", (0, -3, 1), key="red")
    mark("Exit", (0, 6, 0), exit=True, needs="red, blue")
    mark("Loot", (9, 9, 0), goal=True)
    door = marked(add_box("Door", (-30, 2, 0), (30, 2.2, 3)), lock="red")
    door.select_set(True)
    before, driver, locks = fingerprint(), Driver(), OpenedLocks(bpy.context.view_layer)
    driver.hold("W", seconds=1)
    assert "Locked, needs the key red: Door" in shown(driver)
    driver.hold("S", seconds=2)
    assert shown(driver)[1:3] == ["Goals 0 of 2      Keys: red", "Took the key red"]
    locks.follow(driver.walk)
    assert not door.visible_get()
    driver.hold("W", seconds=5)
    seconds, metres = driver.walk.progress.now
    assert seconds == pytest.approx(metres / 3, abs=0.9) and seconds < 7
    assert shown(driver)[2:4] == [
        "Level complete: Exit", f"Reached Exit in {seconds:.1f} s and {metres:.1f} m, without the key blue"
    ]  # fmt: skip
    locks.restore()
    assert fingerprint() == before


def test_respawning_goes_to_the_checkpoint_and_the_next_spawn_starts_afresh(scene, tmp_path):
    scene.footfall.spawn_marker = mark("North", (0, 0, 0), spawn=True)
    mark("South", (20, -28, 0), spawn=True).rotation_euler.z = 3.14159265
    mark("Key", (0, 1, 1), key="red")
    marked(add_box("Flag", (-1, 2, 0), (1, 4, 2)), collision="CHECKPOINT")
    driver = Driver()
    driver.hold("W", seconds=3)
    driver.tap("R")
    assert driver.walk.state.position[:2] == (0, 3) and driver.walk.progress.now.seconds > 3
    assert shown(driver)[1] == "Keys: red      Respawns at Flag"
    driver.tap("N")
    assert shown(driver)[:2] == ["0:00.0   0.0 m", "Spawn 2 of 2: South"] and not KEYS.get(driver.walk.state)
    driver.hold("W", seconds=1)
    driver.wait(2.5)  # Off the edge.
    assert driver.walk.state.position[:2] == (20, -28)
    driver.tap("N")
    assert driver.walk.state.position[:2] == (0, 0)
    assert_replays(driver, tmp_path)
    assert ("N", "Next Spawn") in set(key_hints(driver.walk.settings, spawns=2)) - set(key_hints(driver.walk.settings))


@pytest.mark.parametrize("by_pad", [False, True])
def test_the_dash_key_and_button_dash(by_pad, tmp_path):
    driver = Driver(dash_distance=4)
    driver.push("x") if by_pad else driver.tap("X")
    assert shown(driver)[1].endswith("Dashing") and ("X", "Dash") in key_hints(driver.walk.settings)
    driver.wait(1)
    assert driver.walk.state.position[1] == pytest.approx(4, abs=0.01)
    assert_replays(driver, tmp_path)


def test_a_swimmer_dives_and_rises_while_the_keys_are_held():
    marked(add_box("Pool", (-9, -9, 0), (9, 9, 9)), collision="WATER")
    driver = Driver((0, 0, 4))
    driver.hold("C", seconds=1)
    deep = driver.walk.state.position[2]
    driver.hold("SPACE", seconds=1)
    assert driver.walk.route.steps[-1].command.rise == 1 and not driver.walk.route.steps[-1].command.fly
    assert deep < 3 < driver.walk.state.position[2] and shown(driver)[1].endswith("Swimming")


def test_an_aimed_jump_is_answered_and_answered_again_after_tuning():
    add_box("Ledge", (-2, 5, 0), (2, 9, 2.5))
    driver = Driver()
    driver.tap("J")
    assert shown(driver)[2].startswith("Ledge 2.50 m up: 0.") and shown(driver)[2].endswith("m too high")
    driver.walk.change({"mantle_height": 1.2})
    driver.wait(0.05)
    assert "clears by 0.5 m" in shown(driver)[2]
    driver.interface.move_mouse(0, 800)
    driver.tap("J")
    assert shown(driver)[2:] == ["To check a jump, aim at a ledge or a floor"]


def test_a_script_checks_a_jump_between_two_floors():
    assert bpy.ops.footfall.jump_check(start=(0, 0, 0), target=(5, 0, 0)) == {"FINISHED"}
    with pytest.raises(RuntimeError, match="no floor under the jump's target"):
        bpy.ops.footfall.jump_check(start=(0, 0, 0), target=(50, 0, 0))


def test_the_third_person_camera_keeps_out_of_walls_and_eases_back_out(scene):
    add_box("Wall", (-30, -1.2, 0), (1, -1, 4))
    driver = Driver(camera_mode="third_person")
    assert -0.9 < driver.walk.viewpoint.position[1] < -0.8
    distances = []
    for _ in range(90):
        driver.hold("D", seconds=1 / 60)
        distances.append(dist(driver.walk.viewpoint.position, driver.walk.eye_position))
    assert max(after - before for before, after in pairwise(distances)) < (3 - distances[0]) / 4
    driver.wait(1)
    x, y, z = driver.walk.state.position
    assert driver.walk.viewpoint.position == pytest.approx((x + 0.5, y - 3, z + 1.57), abs=0.01)
    assert driver.walk.camera.mannequin.heading == pytest.approx(-90)
    camera, _, last = bake_route(scene, bpy.context.view_layer, driver.walk.route, 0)
    scene.frame_set(last)
    assert camera.location[:] == pytest.approx(driver.walk.viewpoint.position, abs=0.01)


@pytest.mark.parametrize("height", [1.75, 1.0])
def test_the_body_fits_the_capsule(height):
    walk = Driver().walk
    points = walk.camera.mannequin.model(height, walk.settings)[0].reshape(-1, 3)
    assert points[:, 2].min() == pytest.approx(0, abs=0.02) and 0.9 * height < points[:, 2].max() <= height
    assert abs(points[:, 0]).max() <= walk.settings.capsule_radius + 0.02
