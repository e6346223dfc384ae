"""Through real SDL, with its virtual joystick."""

import pytest

from footfall.addon.blender.runtime import runtime
from footfall.addon.controls import Inputs, Intent, Look, PadReading, clashes
from footfall.addon.controls.sdl import Gamepads
from footfall.addon.settings import Settings
from support.pad import VirtualPad


@pytest.fixture
def pad():
    assert runtime[Gamepads].library, runtime[Gamepads].problem
    virtual = VirtualPad(runtime[Gamepads].library)
    runtime[Gamepads].read()
    yield virtual
    virtual.unplug()
    runtime[Gamepads].read()


def read(seconds=0.5, keys=(), **settings):
    look = Look()
    inputs = Inputs(Settings(**settings), look)
    for key in keys:
        inputs.press(key, orbiting=False)
    inputs.read_pad(runtime[Gamepads].read(), seconds)
    return inputs.take_intent(), look


def test_a_pad_is_named_while_plugged_in_and_lets_go_when_unplugged(pad):
    pad.set(left_x=1, a=True)
    assert "Virtual" in runtime[Gamepads].read().names[0]
    pad.unplug()
    assert runtime[Gamepads].read() == PadReading()


@pytest.mark.parametrize(
    ("push", "dead_zone", "moves"), [((0, -0.5), 0.3, True), ((0.2, -0.2), 0.3, False),
                                     ((0.25, -0.25), 0.3, True), ((0, -0.5), 0.6, False)]
)  # fmt: skip
def test_the_dead_zone_is_radial_and_a_half_push_is_half(pad, push, dead_zone, moves):
    pad.set(left_x=push[0], left_y=push[1])
    intent, _ = read(sticks_dead_zone=dead_zone)
    assert (intent.right, -intent.forward) == pytest.approx(push if moves else (0, 0), abs=1e-4)


def test_the_look_stick_turns_at_its_rate_and_the_sticks_can_swap(pad):
    pad.set(right_x=1)
    assert read()[1].heading == pytest.approx(360 - 24)
    assert read(camera_stick_sensitivity=2)[1].heading == pytest.approx(360 - 60)
    intent, look = read(move_stick="right", camera_stick="left")
    assert (intent.right, look.heading) == (1, 0)


@pytest.mark.parametrize(("action", "button"), [("run", "right_shoulder"), ("jump", "a"), ("crouch", "left_shoulder")])
def test_buttons_act_and_can_be_rebound(pad, action, button):
    pad.set(**{button: True})
    assert getattr(read()[0], action)
    assert read(**{f"{action}_button": "right_trigger"})[0] == Intent()
    pad.set(right_trigger=1)
    assert getattr(read(**{f"{action}_button": "right_trigger"})[0], action)


def test_for_each_action_the_larger_deflection_wins(pad):
    pad.set(left_x=0.5, left_y=0.5)
    intent, _ = read(keys="W")
    assert (intent.right, intent.forward) == pytest.approx((0.5, 1), abs=1e-4)
    for pixels, degrees in ((100, 24), (400, 40)):
        look = Look()
        look.move_mouse(pixels, 0, Settings())
        look.push_stick((1, 0), 0.5, Settings())
        assert look.heading == pytest.approx(360 - degrees)


def test_clashing_buttons_and_sticks_are_flagged():
    assert set(clashes(Settings(run_button="a", camera_stick="left"))) == {
        "run_button",
        "jump_button",
        "move_stick",
        "camera_stick",
    }


def test_without_sdl_there_is_no_pad_and_a_reason(tmp_path):
    absent = Gamepads(tmp_path)
    assert absent.read() == PadReading() and "has no SDL" in absent.problem
    (tmp_path / "SDL2.dll").write_text("not a library")
    broken = Gamepads(tmp_path)
    assert broken.read() == PadReading()
    assert broken.problem.startswith("SDL could not start")
