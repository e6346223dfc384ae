"""The in-walk menu and the modes, driven by events and a clock."""

from dataclasses import asdict
from math import degrees

import bpy
import pytest

from footfall.addon.blender.baking import bake_route
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.blender.weather import ticking
from footfall.addon.formats.route import read_route, write_route
from footfall.addon.menu.rows import Rect
from footfall.addon.motion import play
from footfall.addon.motion.modes.helicopter import PARKED
from footfall.addon.settings import Settings, specs_of
from footfall.addon.walk.readout import display_lines
from support.driving import Driver
from support.moving import add_cuboid
from support.scenes import add_box, add_mesh
from support.shapes import block, section, slab


@pytest.fixture(autouse=True)
def _yard(scene):
    add_mesh("Floor", slab())
    add_box("Stairs", (-1, 6, 0), (1, 30, 0.34))


def texts(driver):
    return [line.text for line in display_lines(driver.walk)]


def replayed(driver, tmp_path):
    write_route(tmp_path / "route.json", driver.walk.route)
    route, warnings = read_route(tmp_path / "route.json")
    assert warnings == []
    return [state.position for state in play(route, driver.walk.level.world, Settings(**route.settings))]


def by_keys(driver):
    driver.tap("TAB", *["RIGHT_ARROW"] * 5, "ESC")


def by_pad(driver):
    driver.push("start", *["dpad_right"] * 5, "b")


def by_mouse(driver):
    driver.tap("TAB")
    driver.point_in(driver.row("Step Height").control, 0.1)
    driver.interface.press("LEFTMOUSE")
    driver.point_in(driver.row("Step Height").control, 0.35 / 1.2)
    driver.interface.release("LEFTMOUSE")
    driver.tap("TAB")


@pytest.mark.parametrize("raise_it", [by_keys, by_pad, by_mouse])
def test_the_step_height_is_raised_before_a_step_that_is_then_climbed(scene, raise_it, tmp_path):
    driver = Driver()
    driver.hold("W", seconds=3)
    raise_it(driver)
    assert (driver.interface.is_open, driver.walk.ending) == (False, None)
    assert read_settings(scene).max_step_height == driver.walk.settings.max_step_height == 0.35
    driver.hold("W", seconds=1)
    assert driver.walk.state.position[2] == pytest.approx(0.34, abs=0.002)
    assert replayed(driver, tmp_path) == driver.path


@pytest.mark.parametrize(
    ("obstacle", "settings", "label", "key"),
    [
        (None, {"use_auto_stepping": False, "max_step_height": 0.4}, "Stepping", "RIGHT_ARROW"),
        (None, "godot", "Step Height", "RIGHT_ARROW"),
        (section((2, 0), (2, 0.2), (4, 1.88)), {}, "Max Tread Angle", "RIGHT_ARROW"),
        (section((2, 0), (3, 2)), {}, "Max Slope", "RIGHT_ARROW"),
        (block((-5, 2, 1.7), (5, 4, 3)), {}, "Height", "LEFT_ARROW"),
    ],
)
def test_it_opens_at_a_setting_that_lets_the_player_through(obstacle, settings, label, key):
    if obstacle is not None:
        add_mesh("Obstacle", obstacle)
    if settings == "godot":
        bpy.ops.footfall.profile_apply(profile="godot")
    driver = Driver(**({} if settings == "godot" else settings))
    driver.hold("W", seconds=2.5)
    stopped = driver.walk.state.position[1]
    driver.tap("TAB")
    assert driver.menu.current.spec.label == label
    driver.tap(*[key] * (2 if label == "Height" else 22))
    assert not driver.menu.current.field.note()
    driver.tap("TAB")
    driver.hold("W", seconds=1)
    assert driver.walk.state.position[1] > stopped + 0.7


def test_figures_are_rounded_and_what_the_engine_lacks_is_marked():
    bpy.ops.footfall.profile_apply(profile="godot")
    driver = Driver()
    driver.tap("TAB")
    assert (driver.row("Step Height").text, len(driver.menu.tabs)) == ("0.146 m", 7)
    driver.menu.turn_to_setting("check_move_ray_offset")
    assert driver.menu.current.field.note() == "Godot 4 cannot express this"
    assert driver.row("Walk Speed").field.note() == ""


def test_while_it_is_open_no_key_reaches_the_player_and_none_stays_held():
    driver = Driver()
    driver.interface.press("S")
    driver.pad = driver.pad._replace(left=(1.0, 0.0))
    driver.wait(0.2)
    driver.tap("TAB", "RET", "SPACE", "R")
    driver.wait(0.5)
    stopped = driver.walk.state.position
    driver.wait(1)
    assert (driver.menu.title, driver.menu.current) == ("Player", driver.menu.header)
    assert (driver.walk.ending, driver.walk.state.position, stopped[0] > 0.2) == (None, stopped, True)
    driver.tap("ESC", "ESC")
    assert driver.walk.ending == "cancel"


def test_every_setting_has_a_row_that_changes_it_in_the_walk_and_in_its_panel(scene):
    bpy.ops.object.camera_add()
    driver, changed = Driver(), set()
    scene.camera = bpy.context.object
    driver.tap("TAB")
    for title, rows in driver.menu.pages.items():
        for row in [each for each in rows if each.spec.name] if title not in ("Quick", "Weather") else ():
            name, shown = row.spec.name, row.field.read()
            old = getattr(driver.walk.settings, name)
            driver.menu.turn_to(title)
            driver.interface.module.select(row)
            assert row in driver.menu.shown
            attempts = {"key": ["RET", "F9"], "switch": ["RET"], "mask": ["RET"], "choice": ["RET"]}
            is_at_top = row.spec.kind in ("number", "integer") and row.field.read() == row.spec.high
            driver.tap(*attempts.get(row.spec.kind, ["LEFT_ARROW" if is_at_top else "RIGHT_ARROW"]))
            assert getattr(driver.walk.settings, name) != old, name
            assert driver.walk.player.settings == driver.walk.settings == read_settings(scene), name
            changed.add(name)
            row.field.write(shown)
    driver.walk.stage.close()
    assert set(specs_of(Settings)) - changed == {"start_mode"}


def test_each_change_is_one_undo_step_after_the_walk(scene):
    bpy.ops.ed.undo_push(message="Before")
    driver, before = Driver(), asdict(read_settings(scene))
    driver.tap("TAB")
    for label, presses in (("Height", 3), ("Walk Speed", 2)):
        driver.interface.module.select(driver.row(label))
        driver.tap(*["RIGHT_ARROW"] * presses)
    driver.interface.journal.commit()
    states = []
    for _ in range(3):
        settings = read_settings(bpy.context.scene)
        states.append((round(settings.standing_height, 4), settings.walk_speed))
        if len(states) < 3:
            bpy.ops.ed.undo()
    assert states == [(2.0, 3.2), (2.0, 3.0), (1.75, 3.0)]
    assert asdict(settings) == before


def test_a_refused_change_is_explained_and_changes_nothing(scene):
    driver = Driver(camera_mode="none")
    driver.tap("TAB")
    driver.menu.turn_to("Camera", "camera_mode")
    driver.tap("RET")
    assert "no camera of this scene" in driver.walk.notice
    assert (scene.footfall.camera_mode, driver.interface.journal.edits) == ("none", [])


def test_lists_scroll_by_wheel_bar_and_selection_and_fit_a_small_view():
    driver = Driver()
    driver.tap("TAB")
    menu = driver.menu
    driver.point_in(next(tab.rect for tab in menu.tabs if tab.title == "More"))
    driver.tap("LEFTMOUSE", "WHEELDOWNMOUSE")
    assert (menu.title, menu.first) == ("More", 2)
    driver.point_in(menu.bar.thumb)
    driver.interface.press("LEFTMOUSE")
    driver.point_at(900, 0)
    driver.interface.release("LEFTMOUSE")
    assert menu.shown[-1] is menu.rows[-1]
    driver.tap("DOWN_ARROW")
    assert menu.first == 0
    space = driver.interface.screen.free = Rect(30, 0, 300, 200)
    driver.tap("UP_ARROW", "UP_ARROW")
    assert menu.current is menu.shown[-1] is menu.rows[-1]
    assert all(
        space.contains((x, y)) and space.contains((x + w, y + h)) for x, y, w, h in (menu.rect, menu.current.rect)
    )


def test_the_named_axes_and_buttons_decide_what_steers_the_menu():
    driver = Driver(vertical_axis="Arrows Vertical", horizontal_axis="Arrows Horizontal", cancel_button="Crouch")
    driver.tap("TAB", "S", "D", "ESC")
    assert (driver.menu.current, driver.menu.title, driver.interface.is_open) == (driver.menu.header, "Quick", True)
    driver.tap("DOWN_ARROW", "LEFT_CTRL")
    assert (driver.menu.current.spec.label, driver.interface.is_open) == ("Height", False)


def test_the_weather_is_called_for_and_turned_off():
    driver = Driver()
    driver.tap("TAB")
    row = driver.row("Weather")
    driver.interface.module.select(row)
    try:
        driver.tap("RIGHT_ARROW", "RIGHT_ARROW")
        assert row.field.read() == row.spec.choices[2] and len(bpy.data.scenes) == 2
        driver.tap("LEFT_ARROW", "LEFT_ARROW")
        assert row.text == "(Off)" and len(bpy.data.scenes) == 1
    finally:
        ticking.stop()


def test_playing_the_scene_can_be_turned_on_and_off_on_the_way(scene):
    lift = add_cuboid("Lift", (2, 2, 0.2), (0, 0, 0.1))
    for frame, height in ((1, 0.1), (49, 3.1)):
        lift.location.z = height
        lift.keyframe_insert("location", frame=frame)
    scene.frame_set(1)
    driver = Driver((0, 0, 0.2))
    driver.tap("TAB")
    driver.menu.turn_to_setting("play_animation")
    driver.tap("RET")
    driver.wait(2.1)
    assert driver.walk.route.animate and driver.walk.state.position[2] == pytest.approx(3.2, abs=0.01)
    driver.tap("RET")
    driver.wait(1)
    assert scene.frame_current == 1 and driver.walk.state.position[2] == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("frame_rate", [30, 60, 144])
def test_classic_walk_takes_the_arrows_breaks_ties_and_has_its_own_camera(frame_rate):
    driver = Driver(frame_rate=frame_rate, start_mode="classic")
    driver.hold("DOWN_ARROW", "UP_ARROW", "LEFT_ARROW", "RIGHT_ARROW", seconds=1)
    driver.wait(1)
    assert driver.walk.state.position[:2] == pytest.approx((-4 - 4 / 6, 4 + 4 / 6))
    driver.interface.move_mouse(-100, 500)
    assert (driver.walk.look.heading, driver.walk.look.pitch) == pytest.approx((degrees(1), degrees(1.3)))
    assert (driver.walk.view_settings.fov, driver.walk.view_settings.far_clipping) == (60, 10000)
    assert display_lines(driver.walk, 58.2)[0].text == "0.0 m/s   Classic walk   58 fps"


def test_take_off_fly_land_and_walk_away_is_recorded_and_baked(scene, tmp_path):
    driver = Driver((-20, -30, 0))
    driver.tap("H")
    assert texts(driver) == ["Landed   W takes off, H gets out"]
    driver.hold("W", seconds=2)
    driver.interface.move_mouse(0, 180)
    driver.hold("S", seconds=1.5)
    driver.tap("H")
    assert texts(driver)[0].startswith("10.0 m/s") and texts(driver)[1:] == [
        "Flat and wide enough to land", "Land before you get out"
    ]  # fmt: skip
    driver.hold("S", seconds=2.5)
    driver.push("y")
    driver.hold("W", seconds=1)
    assert driver.walk.state.grounded and PARKED.get(driver.walk.state).position[1] > -10
    assert replayed(driver, tmp_path) == driver.path
    camera, _, _ = bake_route(scene, bpy.context.view_layer, driver.walk.route, 0)
    scene.frame_set(20)
    assert camera.location.y < -40 and camera.location.z > 5


def test_a_baked_camera_sees_what_the_walk_saw_in_each_mode(scene):
    driver = Driver(start_mode="classic", classic_fov=40, fov=70)
    driver.wait(0.5)
    driver.walk.change_mode("walk")
    driver.wait(0.5)
    driver.walk.change({"fov": 90.0})
    driver.wait(0.5)
    camera, _, _ = bake_route(scene, bpy.context.view_layer, driver.walk.route, 0)
    assert camera.data.clip_end == 10000
    for frame, fov in ((5, 40), (20, 70), (35, 90)):
        scene.frame_set(frame)
        assert degrees(camera.data.angle_y) == pytest.approx(fov, abs=0.001)


@pytest.mark.parametrize("mode", ["walk", "helicopter"])
def test_a_gale_leaves_the_player_alone_while_the_menu_is_open(mode):
    driver = Driver((-20, -30, 0 if mode == "walk" else 9), start_mode=mode)
    for is_blown in (False, True):
        driver.tap("TAB")
        for _ in range(30):
            driver.walk.push = driver.walk.wind = (20.0, 0.0)
            driver.wait(1 / 60)
        assert (driver.walk.state.position[0] > -20) == is_blown


@pytest.mark.parametrize("has_capsule", [False, True])
def test_the_typed_size_is_dimmed_while_a_body_object_overrules_it(scene, has_capsule):
    body = scene.footfall.body_object = add_box("Body", (5, 0, 0), (5.6, 0.6, 2))
    with bpy.context.temp_override(object=body, active_object=body):
        bpy.ops.rigidbody.object_add()
    body.rigid_body.collision_shape, scene.footfall.use_object_body = "CAPSULE" if has_capsule else "BOX", True
    driver = Driver()
    driver.tap("TAB")
    dimmed = {label for label in ("Height", "Radius", "Walk Speed") if not driver.row(label).field.has_effect()}
    assert dimmed == ({"Height", "Radius"} if has_capsule else set())


def test_small_touchpad_scrolls_add_up_and_a_reversal_starts_afresh(scene):
    add_mesh("Floor", slab())
    driver = Driver()
    driver.tap("TAB")
    driver.menu.turn_to("Player")
    driver.point_in(driver.menu.header.rect)
    seen = []
    for pixels in (-8, -8, 0, -8, 15, 4, 1):
        driver.interface.swipe(pixels)
        seen.append(driver.menu.first)
    assert seen == [0, 0, 0, 2, 2, 2, 0]
