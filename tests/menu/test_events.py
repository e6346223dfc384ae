"""The event module's order and timing."""

import pytest

from footfall.addon.menu.events import Element, EventModule, Frame
from footfall.addon.settings import Settings

POINTER = ("enter", "exit", "press", "up", "click", "select", "drop")
DRAGGING = ("begin_drag", "drag", "end_drag")


class Rig:
    """A panel that drags and scrolls, with buttons at x = 0 and 1, in front of a scene that is everywhere."""

    def __init__(self, **settings):
        self.log, self.settings = [], Settings(**settings)
        self.panel = self.element("panel", None, "enter", "exit", "scroll", "cancel", *DRAGGING)
        self.buttons = [self.element(name, self.panel, "move", "submit", *POINTER) for name in "ab"]
        self.scene = self.element("scene", None, *POINTER)
        self.module = EventModule([lambda at: self.buttons[at[0]] if at[0] < 2 else None, lambda _: self.scene])

    def element(self, name, parent, *events):
        made = Element()
        made.parent = parent
        for event in events:
            setattr(made, f"on_{event}", lambda frame, event=event: self.log.append((f"{name}.{event}", frame)))
        return made

    def frame(self, x=0, now=0.0, **fields):
        self.log.clear()
        self.module.update(Frame(now, pointer=(x, 0), **fields), self.settings)
        return " ".join(name for name, _ in self.log)


def test_a_frame_goes_move_then_submit_and_cancel_then_pointer_then_scroll():
    rig = Rig()
    rig.module.select(rig.buttons[1])
    assert rig.frame(axes=(1, 0), submit=True, cancel=True, held=True, scroll=1) == (
        "b.move b.submit panel.cancel a.enter panel.enter a.press panel.begin_drag a.select panel.scroll"
    )


def test_a_press_a_drag_across_elements_and_a_release():
    rig = Rig()
    assert rig.frame(0) == "a.enter panel.enter"
    assert rig.frame(0, held=True) == "a.enter panel.enter a.press panel.begin_drag a.select"
    assert rig.frame(0, held=True) == "panel.drag"
    assert rig.frame(1, held=True) == "panel.drag a.exit b.enter"
    assert rig.frame(2, held=True) == "panel.drag b.exit panel.exit scene.enter"
    assert rig.frame(2) == "a.up scene.drop panel.end_drag"
    assert rig.frame(2) == ""


def test_a_click_needs_the_pointer_on_the_pressed_element_and_no_drag_means_no_drop():
    rig = Rig()
    rig.frame(0, held=True)
    rig.frame(1, held=True)
    rig.frame(0, held=True)
    assert rig.frame(0) == "a.up a.click a.drop panel.end_drag"
    assert rig.frame(2, held=True) == "a.exit panel.exit scene.enter scene.press scene.select"
    assert rig.frame(2) == "scene.up scene.click"


def test_resting_ends_a_drag_without_a_click():
    rig = Rig()
    rig.frame(0, held=True)
    rig.log.clear()
    rig.module.reset()
    assert [name for name, _ in rig.log] == ["a.up", "panel.end_drag", "a.exit", "panel.exit"]


def move_times(rig, frame_rate, axes_at, seconds):
    rig.module.select(rig.buttons[0])
    times = [count / frame_rate for count in range(round(seconds * frame_rate))]
    return [now for now in times if "a.move" in rig.frame(now=now, axes=axes_at(now))]


@pytest.mark.parametrize("frame_rate", [30, 60, 144])
@pytest.mark.parametrize(("rate", "delay"), [(10, 0.5), (4, 1.0), (8, 0.0)])
def test_a_held_direction_waits_and_then_repeats_at_the_rate(frame_rate, rate, delay):
    rig = Rig(input_actions_per_second=rate, repeat_delay=delay)
    times = move_times(rig, frame_rate, lambda _: (0, -1), 2.97)
    due = [0.0] + [time for count in range(40) if (time := max(delay, 1 / rate) + count / rate) < 2.93]
    assert len(times) == len(due)
    assert all(-1e-6 < time - wanted < 1 / frame_rate for time, wanted in zip(times, due, strict=True))


def test_a_wobbling_stick_keeps_to_the_rate_but_no_tap_is_lost():
    assert move_times(Rig(), 100, lambda now: (1, 0) if now < 0.02 else (0, 1), 0.7) == [0.0, 0.1, 0.6]
    assert move_times(Rig(), 100, lambda now: (round(now * 100) % 2, 0), 0.06) == [0.01, 0.03, 0.05]
    assert move_times(Rig(), 100, lambda _: (0.5, 0.5), 1) == []


def test_the_larger_axis_gives_the_direction():
    rig = Rig()
    rig.module.select(rig.buttons[0])
    rig.frame(axes=(-0.8, 0.7))
    assert rig.log[0][1].direction == (-1, 0)
