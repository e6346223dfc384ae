"""The mouse, the touchpad and the shortcut, under other preferences and in other modes than the default."""

import pytest

from support import window

pytestmark = pytest.mark.window

PREFERENCES = "bpy.context.preferences"
CLASHES = """
    shortcut, config = module('operators.shortcut'), bpy.context.window_manager.keyconfigs.user
    {keymap.name: shortcut.shortcut_clashes(config, keymap, item) for keymap, item in shortcut.shortcuts(config)}
"""
NO_CLASHES = {"3D View": [], "Pose": [], "Armature": []}
YARD = """
    with in_viewport():
        helper('moving').add_cuboid('Ground', (60, 60, 1), (0, 0, -0.5))
        helper('moving').add_cuboid('Crate', (1, 1, 3), (0, 4, 1.5))
        bpy.ops.footfall.spawn_add()
"""


@pytest.fixture
def yard(blender):
    blender.ask(YARD)
    return blender


@pytest.mark.parametrize(("continuous", "region"), [(False, None), (True, "WINDOW"), (False, "HEADER")])
def test_mouse_look_has_no_edge_and_the_preferences_stay(yard, continuous, region):
    """With a region, a script starts the walk from there."""
    stored = f"{PREFERENCES}.inputs.use_mouse_continuous, {PREFERENCES}.is_dirty"
    yard.ask(f"{stored} = {continuous}, False")
    try:
        if region:
            yard.point_at_viewport()
            yard.ask(f"""
                with bpy.context.temp_override(window=window(), area=area(), region=region({region!r})):
                    bpy.ops.footfall.walk()
            """)
        else:
            yard.start_walk()
        assert yard.ask(stored) == [continuous, False]
        yard.settle()
        for turned in range(1, 7):  # Each way, further than the screen's edge.
            yard.xdo("mousemove_relative", 200, 100)
            yard.wait_for(f"abs(walk().look.heading - {360 - 20 * turned}) < 1")
            assert yard.ask("walk().look.pitch") == pytest.approx(-10 * turned, abs=1)
        yard.end_walk()
        yard.wait_for("not window().modal_operators")
        assert yard.ask(stored) == [continuous, False]
    finally:
        yard.ask(f"{PREFERENCES}.inputs.use_mouse_continuous = True")


@pytest.mark.parametrize("mode", ["POSE", "EDIT"])
def test_the_shortcut_works_on_an_armature(yard, mode):
    yard.ask(f"with in_viewport(): bpy.ops.object.armature_add(); bpy.ops.object.mode_set(mode={mode!r})")
    yard.start_walk()
    yard.wait_for("walk().state.grounded")
    yard.end_walk()
    assert yard.ask("window().view_layer.objects.active.mode") == mode


def test_the_clash_check_names_each_keymap_that_takes_the_shortcut(yard):
    assert yard.ask(CLASHES) == NO_CLASHES
    taken = "Toggle X-Ray, in the {} keymap, takes this shortcut first"
    yard.point_at_viewport()
    for name in ("Object Mode", "Object Non-modal", "Frames", "3D View Generic", "3D View Tool: Select Box", "Window"):
        yard.ask(f"""
            items = bpy.context.window_manager.keyconfigs.user.keymaps[{name!r}].keymap_items
            items.new('view3d.toggle_xray', 'W', 'PRESS', ctrl=True, shift=True, head=True)
            space().shading.show_xray = False
        """)
        try:
            yard.key("ctrl+shift+w")
            yard.wait_for("space().shading.show_xray or session() is not None")
            was_taken = yard.ask("session() is None")
            assert was_taken == (name != "Window")
            assert yard.ask(CLASHES)["3D View"] == ([taken.format(name)] if was_taken else [])
            yard.end_walk()
        finally:
            yard.ask(f"bpy.context.window_manager.keyconfigs.user.keymaps[{name!r}].restore_to_default()")

    in_pose = "bpy.context.window_manager.keyconfigs.user.keymaps['Pose']"
    yard.ask(f"{in_pose}.keymap_items['footfall.walk'].active = False")
    try:
        (message,) = yard.ask(CLASHES)["3D View"]
        assert "in the Pose keymap" in message
    finally:
        yard.ask(f"{in_pose}.restore_to_default()")


def test_a_touchpad_scrolls_the_menu_and_turns_a_dragged_object(profile, tmp_path):
    """X11 has no touchpad events, so these go into the event queue of a Blender that takes simulated ones."""
    blender = window.Blender(tmp_path, profile[1])

    def send(kind, value="NOTHING", up=0):
        blender.ask(f"_ = window().event_simulate({kind!r}, {value!r}, x=500, y={400 - up})")
        blender.settle()

    def swipe(up):
        send("TRACKPADPAN", up=up)
        send("MOUSEMOVE")

    try:
        blender.start("--enable-event-simulate")
        blender.ask("bpy.ops.wm.read_homefile(use_empty=True)")
        blender.ask(YARD)
        send("MOUSEMOVE")
        blender.ask("window().scene.footfall.force_module_active = True\nwith in_viewport(): bpy.ops.footfall.walk()")
        blender.wait_for("interface().picked is not None")
        blender.ask("interface().picking.can_move = True")
        send("LEFTMOUSE", "PRESS")
        swipe(45)
        assert blender.ask("interface().picked.label, walk().look.pitch") == ["Crate   0.00, 0.00 m, 30°", 0]
        send("LEFTMOUSE", "RELEASE")
        send("TAB", "PRESS")
        blender.ask("interface().menu.turn_to('Player'); interface().move_mouse(-300, 100)")
        for _ in range(3):
            swipe(-8)
        assert blender.ask("interface().menu.first") == 2
        assert "Traceback" not in blender.new_log()
    finally:
        blender.stop()
