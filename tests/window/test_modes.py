"""The menu, the pointer, classic walk and the helicopter, in a real window."""

import numpy as np
import pytest

pytestmark = pytest.mark.window

OWN = "window().scene.footfall"
PARKED_AT = "next(value for slot, value in walk().state.slots.items() if slot.name == 'parked').position"
POSITION = "walk().state.position"
ROW = "next(row for row in interface().menu.rows if row.spec.label == {!r})"
MENU_BLUE, OUTLINE, PAINT = (71, 120, 199), (255, 217, 153), (215, 97, 18)


def build(blender, *boxes):
    blender.ask(f"""
        with in_viewport():
            for box in [('Ground', (200, 200, 1), (0, 0, -0.5)), *{boxes!r}]:
                helper('moving').add_cuboid(*box)
            bpy.ops.footfall.spawn_add()
            bpy.ops.ed.undo_push(message='Built')
    """)


def count_of(pixels, colour):
    return int((np.abs(pixels[85:715, 60:1045] - colour).max(axis=2) < 30).sum())


def steer(blender, target):
    """Moves the real mouse until the walk's own pointer is at a place, given as code."""
    for _ in range(20):
        (x, y), (now_x, now_y), scale = blender.ask(f"{target}, interface().pointer, interface().screen.ui_scale")
        right, up = (round(max(-200, min(200, part * scale))) for part in (x - now_x, y - now_y))
        if max(abs(right), abs(up)) <= 1:
            return
        blender.xdo("mousemove_relative", "--", right, -up)
        blender.settle()
    raise AssertionError(f"the pointer never reached {target}")


def on_control(label, across):
    return f"(lambda r: (r.x + r.width * {across}, r.y + r.height / 2))({ROW.format(label)}.control)"


def over(*place):
    projected = "importlib.import_module('bpy_extras.view3d_utils').location_3d_to_region_2d"
    return f"{projected}(region(), space().region_3d, {place})"


def undo(blender):
    blender.key("ctrl+z")


def test_the_step_height_is_changed_by_keys_mouse_and_pad_and_undone_afterwards(blender):
    build(blender, ("Step", (4, 40, 0.34), (0, 21.5, 0.17)))
    blender.start_walk()
    with blender.holding("w"):
        blender.wait_for("walk().blockage is not None")
    blender.key("Tab")
    for _ in range(2):
        blender.key("Right")
    assert blender.ask(f"{OWN}.max_step_height") == pytest.approx(0.32)
    assert count_of(blender.screenshot("menu-keys"), MENU_BLUE) > 3000

    steer(blender, on_control("Step Height", 0.1))
    blender.xdo("mousedown", 1)
    blender.wait_for(f"{OWN}.max_step_height < 0.15")
    steer(blender, on_control("Step Height", 0.5))
    blender.xdo("mouseup", 1)
    blender.wait_for("interface().module.dragged is None")
    dragged = blender.ask("walk().settings.max_step_height")
    assert dragged == pytest.approx(0.6, abs=0.021)
    blender.screenshot("menu-mouse")
    blender.key("Escape")

    blender.ask("pad = helper('pad').VirtualPad(gamepads().library)")
    try:
        for button, done in (
            ("start", "interface().is_open"),
            ("dpad_left", f"walk().settings.max_step_height < {dragged}"),
            ("right_shoulder", "interface().menu.title == 'Player'"),
            ("b", "not interface().is_open"),
        ):
            blender.ask(f"pad.set({button}=True)")
            blender.wait_for(done)
            blender.ask(f"pad.set({button}=False)")
            if button == "right_shoulder":
                blender.screenshot("menu-pad")
    finally:
        blender.ask("pad.unplug()")
    with blender.holding("w"):
        blender.wait_for(f"{POSITION}[2] > 0.33")
    blender.end_walk()
    assert blender.ask(f"{OWN}.max_step_height") > 0.34
    undo(blender)
    assert blender.ask(f"{OWN}.max_step_height, 'Step' in bpy.data.objects") == [pytest.approx(0.3), True]


def test_the_menu_scrolls_and_fits_at_a_large_interface_scale(blender):
    build(blender)
    blender.ask("bpy.context.preferences.view.ui_scale = 2")
    try:
        blender.settle()
        blender.start_walk()
        for key in ("Tab", "Next"):
            blender.key(key)
        steer(blender, on_control("Radius", 0.5))
        blender.xdo("click", 5)
        blender.wait_for("interface().menu.first == 2")
        blender.screenshot("menu-large")
        (x, y, width, height), size = blender.ask("interface().menu.rect, interface().screen.size")
        assert min(x, y) > 0 and x + width < size[0] and y + height < size[1] < 400
        blender.key("Tab")
        blender.end_walk()
    finally:
        blender.ask("bpy.context.preferences.view.ui_scale = 1")


def test_a_crate_is_dragged_out_of_a_doorway_and_the_player_walks_through(blender):
    walls = (("Left", (8, 0.2, 3), (-4.6, 6, 1.5)), ("Right", (8, 0.2, 3), (4.6, 6, 1.5)))
    build(blender, *walls, ("Crate", (1, 1, 1), (0, 5.3, 0.5)))
    blender.start_walk()
    blender.key("Tab")
    steer(blender, on_control("Move Objects", 0.5))
    blender.xdo("click", 1)
    blender.wait_for("interface().picking.can_move")
    steer(blender, over(0.3, 4.8, 0.5))
    blender.wait_for("interface().picked and interface().picked.name == 'Crate'")
    assert count_of(blender.screenshot("pointer-hover"), OUTLINE) > 300
    blender.xdo("mousedown", 1)
    blender.settle()
    steer(blender, over(2.3, 3.8, 0.5))
    blender.xdo("click", 4, "click", 4)
    blender.wait_for("interface().picked.label == 'Crate   2.00, -1.00 m, 30°'")
    blender.screenshot("pointer-drag")
    blender.xdo("mouseup", 1)
    blender.key("Escape")
    with blender.holding("w"):
        blender.wait_for(f"{POSITION}[1] > 7")
    blender.end_walk()
    assert blender.ask("bpy.data.objects['Crate'].location") == pytest.approx((2, 4.3, 0.5))
    undo(blender)
    assert blender.ask("bpy.data.objects['Crate'].location") == pytest.approx((0, 5.3, 0.5))


def test_classic_walk_glides_by_the_arrows_and_shows_the_frame_rate(blender):
    build(blender, ("Wall", (9, 0.2, 3), (0, 5, 1.5)))
    blender.ask(f"{OWN}.start_mode = 'classic'")
    blender.start_walk()
    with blender.holding("Up"):
        blender.wait_for(f"{POSITION}[1] > 1")
    assert blender.ask("space().clip_end") == 10000
    assert blender.ask("session().display.frame_rate") > 0
    blender.screenshot("classic")
    blender.end_walk()


def test_take_off_fly_land_and_walk_away(blender):
    build(blender, ("Tower", (6, 6, 14), (-14, 40, 7)), ("Hall", (12, 20, 5), (16, 40, 2.5)))
    before = blender.ask("view(), len(bpy.data.objects)")
    blender.start_walk()
    blender.key("h")
    blender.wait_for("lines()[0].startswith('Landed')")
    assert count_of(blender.screenshot("helicopter-landed"), PAINT) > 300
    with blender.holding("w"):
        blender.wait_for(f"{POSITION}[2] > 1.5")
    blender.xdo("mousemove_relative", "--", 60, -50)
    blender.wait_for(f"{POSITION}[1] > 3 and walk().look.heading > 180")
    blender.screenshot("helicopter-flying")
    blender.xdo("mousemove_relative", "--", -60, 50)
    with blender.holding("s"):
        blender.wait_for("walk().mode_ui.craft.landed")
    blender.key("h")
    with blender.holding("s"):
        blender.wait_for(f"walk().state.grounded and (Vector({POSITION}) - Vector({PARKED_AT})).length > 6")
    assert count_of(blender.screenshot("helicopter-parked"), PAINT) > 300
    blender.end_walk()
    assert blender.ask("view(), len(bpy.data.objects)") == before
