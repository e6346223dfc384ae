"""The sample mission, the gym and a plugin in a real window."""

import numpy as np
import pytest

from footfall.addon.blender.markers import MARKERS
from support.abilities import WALL_JUMP

pytestmark = pytest.mark.window

FEET = "walk().state.position"
OVERVIEW = """
    own = space().region_3d
    own.view_location, own.view_distance = (19, 9, 0), 43
    own.view_rotation = mathutils.Euler((0.6, 0, 0)).to_quaternion()
"""
FROM_ABOVE = """
    own = space().region_3d
    own.view_location, own.view_distance, own.view_rotation = (28, -1, 0), 55, (1, 0, 0, 0)
"""
ABILITIES_PANEL = """
    with in_viewport():
        bpy.context.window_manager.popover(bpy.types.FOOTFALL_PT_abilities.draw, ui_units_x=14)
"""
YARD = """
    with in_viewport():
        bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 1.5), scale=(4, 4, 3))
        mesh = bpy.context.object.data
        corners = [each.co[:] for each in mesh.vertices]
        faces = [each.vertices[:][::-1] for each in mesh.polygons if each.normal.z < 0.5]
        mesh.clear_geometry()
        mesh.from_pydata(corners, [], faces)
        bpy.ops.footfall.marker_add(kind='SPAWN')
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


def test_a_plugin_has_gym_captions_panel_rows_a_move_and_a_background_audit(blender):
    (plugin := blender.folder / "wall_jump.py").write_text(WALL_JUMP)
    blender.ask(f"module('addon.api').load_plugin({str(plugin)!r}); None")
    try:
        pictures = []
        for power in (6, 12.34, 6):
            blender.ask(f"bpy.context.scene.footfall_added_wall_jump__power = {power}")
            blender.point_at(400, 650)
            blender.ask(ABILITIES_PANEL)
            pictures.append(blender.screenshot("plugin-rows")[60:700, 60:1000])
            blender.key("Escape")
        assert (pictures[0] == pictures[2]).all() and (pictures[0] != pictures[1]).any()

        blender.ask("with in_viewport(): bpy.ops.footfall.gym_add()")
        blender.ask(FROM_ABOVE)
        below_the_signs = blender.screenshot("gym-from-above")[390:560, 60:1000]
        for colour in ((128, 255, 153), (255, 153, 140)):
            assert (np.abs(below_the_signs - colour).max(axis=2) < 45).sum() > 300

        blender.ask("bpy.ops.wm.read_homefile(use_empty=True)")
        blender.ask(YARD)
        blender.start_walk()
        with blender.holding("w"):
            for _ in range(300):
                blender.key("space")
                if blender.ask("max(z for part in walk().trail for _, _, z in part)") > 2.2:
                    break
            else:
                pytest.fail("never jumped off the wall")
        blender.end_walk()
        blender.ask("with in_viewport(): bpy.ops.footfall.audit('INVOKE_DEFAULT')")
        audit = "module('addon.blender.audit.results').last_audit(bpy.context.scene)"
        blender.wait_for(f"bool({audit} and {audit}.result.is_final)")
        assert blender.ask(f"[each.kind for each in {audit}.report.findings]") == ["fall"]
        workers = "module('addon.blender.runtime').runtime[module('addon.blender.audit.workers').Workers]"
        assert blender.ask(f"{workers}.background.has_started and len({workers}.background.plugins)") == 1
    finally:
        blender.ask(f"module('addon.api').unload_plugin({str(plugin)!r})")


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
