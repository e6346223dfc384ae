"""The plan of the level, and the page that shows it."""

from dataclasses import replace

import numpy as np
import pytest

from footfall.addon.audit.outlines import border_of_cells, chained, corners_of
from footfall.addon.audit.plan import Plan
from footfall.addon.audit.run import Audit
from footfall.addon.formats.audit_page import write_page
from support import audit_levels as levels
from support import browser
from support.house import GALLERY, PLAYER, house_input


@pytest.fixture(scope="module")
def audited():
    audit_input = house_input()
    return Audit(audit_input).run(), audit_input.world


def area(edges):
    x0, y0, x1, y1 = edges.T
    return (x0 * y1 - x1 * y0).sum() / 2


def floor_at(plan, height):
    (band,) = (band for storey in plan.storeys for band in storey.bands if band.low <= height < band.high)
    return area(band.floor) * plan.unit**2


def test_the_plan_has_the_levels_own_floors_and_walls_on_each_storey(audited):
    plan = Plan(*audited)
    assert [storey.height for storey in plan.storeys] == pytest.approx([0, GALLERY], abs=0.05)
    assert floor_at(plan, 0) == pytest.approx(100 - 1.4**2), "with the sealed vault, and without the hole"
    assert floor_at(plan, GALLERY) == pytest.approx(30 + 2 / 3, abs=0.02)
    partition = plan.units(np.array([5.2, 2.5]))
    assert [(storey.walls[:, :2] == partition).all(axis=1).any() for storey in plan.storeys] == [True, False]


def test_a_floor_that_is_not_reached_is_a_storey_if_a_goal_is_on_it():
    audit_input = house_input(steps=8)
    plan = Plan(Audit(audit_input).run(), audit_input.world)
    assert [plan.storey_of(goal.position) for goal in audit_input.goals] == [0, 1, 0]
    assert floor_at(plan, GALLERY) == pytest.approx(31)


def test_a_flipped_floor_is_drawn():
    yard = levels.planted(levels.flipped, 2)
    assert floor_at(Plan(yard.audit(), yard.audit_input().world), yard.at(0, 0, 0)[2]) == pytest.approx(22, abs=0.1)


def test_the_border_of_cells_is_closed_and_keeps_holes():
    cells = np.argwhere(np.random.default_rng(3).random((30, 20)) < 0.7) - (40, 7)
    edges = border_of_cells(cells)
    assert area(edges) == len(cells) and all(line[0] == line[-1] for line in chained(edges))
    (line,) = chained(border_of_cells(np.argwhere(np.ones((9, 5)))))
    assert len(corners_of(line)) == 5


@pytest.mark.skipif(not browser.program(), reason="not on PATH: chromium")
def test_the_pages_controls_in_a_browser(audited, tmp_path):
    report, world = audited
    name = '<b>Bell</b> & "co"'
    goals = [
        each._replace(goal=each.goal._replace(name=name)) if each.goal.name == "Bell" else each for each in report.goals
    ]
    times = [each._replace(goal=name) if each.goal == "Bell" else each for each in report.times]
    write_page(
        tmp_path / "page.html", "house.blend", replace(report, goals=goals, times=times), None, world, ("Scout", PLAYER)
    )
    with browser.opened(tmp_path / "page.html") as page:
        text = page.ask("document.querySelector('main').innerText")
        assert all(each in text for each in ("house.blend", "Scout", "1.75 m tall", name, f"{times[0].seconds:.1f} s"))
        assert (page.visible(".storey"), page.visible(".route")) == (1, 0)
        x, y = page.middle(".pin.error[data-item^=goal] path")
        assert page.ask(f"document.elementsFromPoint({x}, {y}).some(each => each.matches('.floor'))"), "the vault's"

        page.click("tr[data-item=goal-2]")
        assert (page.visible(".storey"), page.visible(".route")) == (2, 1), "the bell is upstairs"
        page.click("label:has([name=storey][value='0'])")
        assert page.visible(".storey") == 1
        page.click(".pin[data-item='1'] circle")
        assert page.ask("document.querySelector('main .chosen').innerText").startswith("1 Fall")
        page.click("label:has([value=Time])")
        assert (page.visible("[data-layer=Time]"), page.visible("[data-layer=Reached]")) == (2, 0)

        def spawn_and_gap():
            (x, y), (other, _) = page.middle(".pin.spawn circle"), page.middle(".pin[data-item=goal-1] path")
            return x, y, other - x

        x, y, gap = spawn_and_gap()
        page.mouse("mouseWheel", x, y, deltaX=0, deltaY=-100)
        assert spawn_and_gap() == pytest.approx((x, y, 1.2 * gap), abs=2)
        bar, label = page.ask("[document.querySelector('#bar').offsetWidth, document.querySelector('output').value]")
        assert bar / float(label.split()[0]) == pytest.approx(1.2 * gap / 7.5, rel=0.03)
        for kind, at in (("mousePressed", 400), ("mouseMoved", 450), ("mouseReleased", 450)):
            page.mouse(kind, at, at, button="left", buttons=1)
        assert spawn_and_gap() == pytest.approx((x + 50, y + 50, 1.2 * gap), abs=2)
        page.click("#fit")
        assert spawn_and_gap() == pytest.approx((x, y, gap), abs=1)
        assert not page.errors
