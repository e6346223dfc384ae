"""The sample mission in a real window."""

import numpy as np
import pytest

from footfall.addon.blender.markers import MARKERS

pytestmark = pytest.mark.window

FEET = "walk().state.position"
OVERVIEW = """
    own = space().region_3d
    own.view_location, own.view_distance = (19, 9, 0), 43
    own.view_rotation = mathutils.Euler((0.6, 0, 0)).to_quaternion()
"""


def colours_in(pixels):
    viewport = pixels[60:700, 60:800].reshape(-1, 3)
    near = {type(each).__name__: np.abs(viewport - np.multiply(each.colour, 255)).max(axis=1) < 25 for each in MARKERS}
    return {name.removesuffix("Marker") for name, found in near.items() if found.sum() > 12}


def test_its_markers_are_drawn_and_it_is_played_to_its_exit_with_real_keys(blender):
    blender.ask("with in_viewport(): bpy.ops.footfall.mission_add()")
    blender.ask(OVERVIEW)
    blender.open_sidebar()
    shown = colours_in(blender.screenshot("mission"))
    assert shown >= {"Goal", "Link", "Kill", "Exit", "Key", "Lock", "Pad", "Teleport", "Water", "Ladder", "Checkpoint"}
    blender.ask("bpy.context.window_manager.footfall_show_markers = False")
    assert not colours_in(blender.screenshot("mission-bare")) & {"Key", "Lock", "Checkpoint"}
    blender.ask("bpy.context.window_manager.footfall_show_markers = True")
    blender.point_at_viewport()
    blender.ask("with in_viewport(): bpy.ops.wm.call_menu(name='FOOTFALL_MT_markers')")
    blender.screenshot("marker-menu")
    blender.key("Escape")

    # Walls end each leg or leave room to spare, so a slow machine that lets go of a key late does no harm.
    keys = "module('addon.motion.volumes.keys').KEYS.get(walk().state)"
    blender.start_walk()
    with blender.holding("w"):
        blender.wait_for(f"walk().blockage is not None and {FEET}[0] > 7")
    blender.screenshot("mission-locked")
    assert blender.ask(f"{FEET}[0]") == pytest.approx(7.75, abs=0.01)
    steer(blender, 0, 4.5, "w", "s")
    with blender.holding("a"):
        blender.wait_for(f"{keys} == {{'red'}}")
    steer(blender, 1, 3.5, "a", "d")
    with blender.holding("w"):
        blender.wait_for(f"{FEET}[0] > 22.5")
    assert blender.ask("walk().state.home") == pytest.approx((9.4, 3.5, 0), abs=0.01)
    steer(blender, 0, 26, "w", "s")
    with blender.holding("a"):
        blender.wait_for("walk().state.mode == 'swim'")
        blender.screenshot("mission-swim")
        blender.wait_for(f"{FEET}[1] > 17.8")
    blender.screenshot("mission-exit")
    assert blender.ask(FEET)[::2] == pytest.approx((26, 0), abs=0.45)
    blender.end_walk()


def steer(blender, axis, wanted, more, less):
    """Runs most of the way, and creeps the rest."""
    for _ in range(30):
        blender.wait_for("Vector(walk().state.velocity).length < 0.05 and walk().state.grounded")
        gap = wanted - blender.ask(f"{FEET}[{axis}]")
        if abs(gap) < 0.4:
            return
        with blender.holding(*["c"] * (abs(gap) < 1.5), more if gap > 0 else less):
            blender.wait_for(f"({wanted} - {FEET}[{axis}]) * {np.sign(gap)} < {0.3 if abs(gap) < 1.5 else 0.9}")
    pytest.fail(f"never came to {wanted}")
