"""For each mechanism of the search, a level whose result is right with it and wrong without it."""

from itertools import count

import numpy as np
import pytest

from footfall.addon import api
from footfall.addon.audit.explore.escapes import Escapes
from footfall.addon.audit.explore.flights import Flights
from footfall.addon.audit.explore.graph import Graph
from footfall.addon.audit.explore.leaps import Leaps
from footfall.addon.audit.explore.probes import Probes
from footfall.addon.audit.explore.trials import Trials
from footfall.addon.audit.explore.wave import Wave
from footfall.addon.audit.input import Budget
from footfall.addon.audit.run import Audit
from footfall.addon.motion.volumes.kill import KillVolumes
from footfall.addon.motion.volumes.volume import Volume
from footfall.addon.settings import Settings
from support import audit_levels as levels
from support.abilities import DoubleJump, registered
from support.audit_levels import FAR, HALF, NEAR, Yard, ground, planted, sheet
from support.shapes import block


def kinds(report):
    return [finding.kind for finding in report.findings]


def tower():
    """Only a running jump from its top carries over the end wall, which is too far off to be aimed at."""
    yard = Yard(0, far=29.0)
    yard.add(
        "Walls",
        *(sheet((x, NEAR), (x, 29), high=130) for x in (-HALF, HALF)),
        sheet((-HALF, NEAR), (HALF, NEAR), high=130),
    )
    yard.add("Floor", block((-HALF, NEAR, 0), (HALF, 0, 120)))
    return kinds(yard.audit(spawn=yard.at(0, -1, 120))) == ["fall", "trap"]


def notch():
    """A V-shaped gap in a wall has no level edge to aim at."""
    yard, bottom = Yard(0), (0, FAR, 0.6)
    sides = [((x, FAR, -9), bottom, (x, FAR, 4)) for x in (-HALF, HALF)]
    yard.add("End", np.array([*sides, ((-HALF, FAR, -9), (HALF, FAR, -9), bottom)], float))
    return kinds(yard.audit()) == ["fall"]


def laser_over_a_pit():
    """Jumping into the laser is a way out, and nothing leads the search to try that."""
    yard = Yard(0)
    yard.add("Beyond", ground(-HALF, 0, HALF, FAR, -4), sheet((-HALF, 0), (HALF, 0), high=0))
    laser = yard.body("Laser", block((-HALF, 2, -1.2), (HALF, FAR, -1)))
    return kinds(yard.audit(volumes=[KillVolumes([laser])])) == []


def floating_platform():
    yard = Yard(0, goal=(0, 1.5, 1.9))
    yard.add("Platform", block((-0.5, 1, 1.8), (0.5, 2, 1.9)))
    return kinds(yard.audit()) == []


def tight_doorway():
    return "gap_too_narrow" in kinds(planted(levels.doorway, 0).audit())


def narrow_doorway():
    yard = Yard(13, Settings(use_jump=False), goal=(0, 2.5, 0))
    yard.add("Door", block((-HALF, 0, 0), (-0.32, 0.6, 5)), block((0.32, 0, 0), (HALF, 0.6, 5)))
    report = yard.audit()
    return kinds(report) == [] and {spot.access for spot in report.reached} == {"walk"}


def pit_for_a_ball():
    """A player with no straight side and no steps gets out in a way that no aimed leap takes."""
    return kinds(planted(levels.pit, 7, faulty=False, use_auto_stepping=False, capsule_height=0).audit()) == []


def beam():
    yard = Yard(1, Settings(use_jump=False), far=9.0, goal=(0, 8, 0))
    yard.add("Beyond", block((0.3, 0, -0.2), (0.36, 7, 0)), ground(-HALF, 7, HALF, 9))
    return kinds(yard.audit()) == ["fall"]


def tight_hole():
    yard = Yard(2, Settings(use_jump=False))
    levels.floor_around(yard, -0.33, 1, 0.33, 1.66)
    return kinds(yard.audit()) == ["fall"]


def snug_hole():
    return kinds(levels.snug_hole(46, 0.02, 16, use_jump=False).audit()) == ["fall"]


def low_window():
    return kinds(levels.window(1, 0.2, 0.8, 1.1, 0).audit()) == ["fall"]


def pit_with_a_low_side():
    """The pit is dropped into before its way out is known. Its open end means that it is no trap."""
    yard = Yard(0)
    del yard.parts["End"]
    yard.add("Beyond", ground(-HALF, 0, HALF, FAR, -1.85), sheet((-HALF, 0), (HALF, 0), high=0))
    report = yard.audit()
    return kinds(report) == ["fall"] and "one_way" not in {spot.access for spot in report.reached}


def roofed_field():
    """A short run cannot fill it in, and still finds its open edge and the goal."""
    yard = Yard(0, goal=(0, 55, 0))
    yard.parts = {"Field": ground(-60, -60, 60, 60), "Roof": ground(-60, -60, 60, 60, 9)}
    report = yard.audit(budget=Budget(6000))
    return not report.complete and set(kinds(report)) == {"fall"}


def nothing(*_, **__):
    return iter(())


@pytest.mark.parametrize(
    ("is_right", "owner", "mechanism", "stub"),
    [
        (tower, Leaps, "_play", nothing),
        (notch, Leaps, "explore", nothing),
        (laser_over_a_pit, Escapes, "escape", lambda self, group: iter(self.exhausted.update({group: True}) or ())),
        (floating_platform, Leaps, "explore", nothing),
        (tight_doorway, Probes, "_stop", nothing),
        (narrow_doorway, Probes, "explore", nothing),
        (beam, Graph, "flood", nothing),
        (pit_for_a_ball, Escapes, "_blind_moves", nothing),
        (tight_hole, Wave, "_squeeze", lambda _, front: front[:0]),
        (snug_hole, Trials, "middle_of_hole", lambda _, inside: inside),
        (low_window, Flights, "further_moves", nothing),
        (pit_with_a_low_side, Leaps, "escape", nothing),
        (roofed_field, Graph, "head_for", nothing),
    ],
)
def test_the_result_needs_its_mechanism(is_right, owner, mechanism, stub, monkeypatch):
    assert is_right()
    monkeypatch.setattr(owner, mechanism, stub)
    assert not is_right(), "this level no longer tests its mechanism"


def test_a_finding_whose_route_does_not_replay_is_left_out_and_said():
    class Unrepeatable(DoubleJump):
        calls = count()

        def speed(self, settings, state, command, speed):
            return speed + next(self.calls) * 1e-7

    with registered(Unrepeatable()):
        report = Audit(planted(levels.hole, 0).audit_input()).run()
    assert (report.findings, report.complete) == ([], False)
    assert "fall at" in report.warnings[0] and "did not replay" in report.warnings[0]


@pytest.mark.parametrize(("height", "found"), [(3.0, ["fall"]), (4.2, [])])
def test_a_registered_ability_is_used(height, found):
    yard = Yard(0)
    yard.add("End", sheet((-HALF, FAR), (HALF, FAR), high=height))
    assert kinds(yard.audit()) == []
    with registered(DoubleJump()):
        assert kinds(yard.audit()) == found


def test_an_ability_that_the_audit_cannot_use_is_named():
    class Grapple(api.Ability):
        name = "Grapple"

    with registered(Grapple()):
        report = Audit(Yard(0).audit_input()).run()
    assert not report.complete and "Grapple" in report.warnings[0]


def test_a_kind_of_volume_that_the_audit_does_not_know_is_named():
    class Fans(Volume):
        parts = ("Fan",)

    report = Yard(0).audit(volumes=[Fans()])
    assert report.verdict == "inconclusive" and "Fans" in report.warnings[0]
