"""The debug camera, the profiler's figures, the object body, and that no setting is left unread."""

import ast

import bpy
import pytest

from footfall.addon.blender.object_body import body_problem
from footfall.addon.blender.scene_settings import read_settings
from footfall.addon.blender.stage import Stage
from footfall.addon.collision import Capsule
from footfall.addon.settings import Settings, specs_of
from footfall.addon.walk.visualizer import debug_figures
from footfall.addon.walk.walk import Start, Walk
from support.building import ROOT
from support.moving import add_cuboid
from support.scenes import add_box, add_mesh, level
from support.shapes import slab
from support.walk_clock import Clocked


@pytest.fixture
def start(scene):
    """Starts a walk on a floor with a step under a beam ahead, and a wall behind."""
    add_mesh("Floor", slab())
    add_box("Step", (-2, 1, 0), (2, 9, 0.2))
    add_box("Beam", (-2, 1.5, 2.2), (2, 9, 2.5))
    add_box("Wall", (-1, -2, 0), (1, -1.5, 9))
    return lambda **settings: Clocked(
        Walk(Stage(scene, bpy.context.view_layer), Settings(**settings), Start((0, 0, 0)), 0.0)
    )


def camera_of(walk):
    return walk.orbit.position(walk.player.motor, walk.state.position, walk.state.height)


def test_the_debug_camera_owns_the_arrows_orbits_zooms_and_stays_out_of_walls(start):
    walk = start(use_debug_camera=True, right_key="RIGHT_ARROW")
    assert camera_of(walk)[1] == pytest.approx(-1.38, abs=0.01)
    walk.hold("RIGHT_ARROW", seconds=1)
    assert (walk.state.position[0], walk.orbit.heading) == (0, pytest.approx(90))
    far = camera_of(walk)[0]
    walk.hold("EQUAL", seconds=1)
    assert camera_of(walk)[0] == pytest.approx(far / 2.5)
    walk.hold("V", "RIGHT_ARROW", seconds=0.5)
    assert walk.orbit is None
    assert walk.state.position[0] > 1


@pytest.mark.parametrize(("fixed", "heading"), [(False, 0), (True, 30)])
def test_fixed_angles_keep_the_debug_camera_behind_the_player(start, fixed, heading):
    walk = start(use_debug_camera=True, use_fixed_angles=fixed)
    walk.move_mouse(-300, 0)
    walk.wait(0.1)
    assert walk.orbit.heading == pytest.approx(heading)


def test_the_profiler_graphs_what_happened(start):
    walk = start(use_profiler=True)
    walk.hold("W", seconds=1)
    walk.hold("SPACE", seconds=0.6)
    walk.hold("C", seconds=0.5)
    peaks = {name: max(values) for name, values in walk.graphs.series.items()}
    assert peaks == pytest.approx({
        "horizontal_speed": 3, "vertical_speed": 5.84, "up_contacts": 1, "side_contacts": 1, "down_contacts": 2,
        "is_ground": 1, "is_ceiling": 1, "is_crouch": 1, "average_speed": 3, "auto_stepping": 1,
    }, abs=0.01)  # fmt: skip


def test_the_debug_views_cost_nothing_when_off_and_change_nothing_when_on(start):
    plain, watched = start(), start(use_profiler=True, use_visualizer=True)
    for walk in (plain, watched):
        walk.hold("W", "D", seconds=1)
    assert (plain.graphs.series, plain.trace.down, type(plain.player.motor.move_on_ground.__self__._capsule)) == (
        {},
        [],
        Capsule,
    )
    assert watched.trace.down
    assert watched.trail == plain.trail


def test_the_capsule_is_sized_from_an_objects_capsule_rigid_body(scene):
    scene.footfall.use_object_body = True
    assert "No body object" in body_problem(scene)
    scene.footfall.body_object = hero = add_cuboid("Hero", (0.8, 0.5, 2), (0, 0, 1))
    assert '"Hero" has no capsule rigid body' in body_problem(scene)
    assert read_settings(scene).capsule_radius == 0.3
    bpy.ops.rigidbody.object_add()
    hero.rigid_body.collision_shape = "CAPSULE"
    assert level().skipped == {"The player's own body": ["Hero"]}
    settings = read_settings(scene)
    assert (body_problem(scene), settings.capsule_radius, settings.capsule_height) == ("", 0.4, 1.2)
    assert read_settings(scene, {"use_object_body": False}).capsule_radius == 0.3


def attributes_read_by_the_product():
    """Declaring, storing, exporting and showing a setting in a panel do not count."""
    folders = ("motion", "cameras", "menu", "controls", "walk", "blender/walk", "blender/playing")
    files = [path for name in folders for path in (ROOT / "addon" / name).rglob("*.py")]
    files += [ROOT / "addon/blender/object_body.py", ROOT / "addon/settings/controller.py"]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    return {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and "settings" in ast.unparse(node.value).replace("self", "settings")
    }


def test_every_setting_is_read(start):
    walk = start(use_profiler=True)
    walk.wait(0.1)
    read = attributes_read_by_the_product()
    for prefix, names in (("show", debug_figures(walk)), ("graph", walk.graphs.series)):
        read |= {f"{prefix}_{name}{suffix}" for name in names for suffix in ("", "_color")}

    def does_something(name):
        """For a binding: whether pressing its key changes the walk."""
        key, outcomes = getattr(Settings(), name), []
        if name in read:
            return True
        for pressed in ([], [key]):
            trial = start()
            trial.move_mouse(0, -300)
            trial.hold(*pressed, seconds=0.3)
            outcomes.append(
                (trial.state.position, trial.state.height, trial.route.steps, trial.ending, trial.orbit is None)
            )
        return outcomes[0] != outcomes[1]

    read |= {name for name in specs_of(Settings) if name.endswith(("_key", "_button")) and does_something(name)}
    assert [name for name in specs_of(Settings) if name not in read] == []
