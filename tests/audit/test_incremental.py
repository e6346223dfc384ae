"""An audit that reuses an earlier one's cache has the result of a fresh one, for less work."""

import os
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from footfall.addon.audit.cache import AuditCache
from footfall.addon.audit.explore.wave import Wave
from footfall.addon.audit.input import AuditInput, Budget
from footfall.addon.audit.run import Audit
from footfall.addon.collision import Body, Mesh, World
from footfall.addon.settings import Settings
from support.audit_levels import ground, sheet
from support.missions import Hall
from support.shapes import block

SEEDS = range(int(os.environ.get("FOOTFALL_AUDIT_SEEDS", "2")))
SIDE, TILES = 4, 6


class Court:
    """Floor tiles and fence panels, any of which can be removed, lowered or built on."""

    def __init__(self, seed):
        self.random, self.parts, size = random.Random(seed), {}, SIDE * TILES
        for i in range(TILES):
            low, high = i * SIDE, (i + 1) * SIDE
            for j in range(TILES):
                self.parts[f"Floor {i} {j}"] = ground(low, j * SIDE, high, (j + 1) * SIDE)
            for at in (0, size):
                self.parts[f"Fence x {i} {at}"] = sheet((low, at), (high, at), high=3.2)
                self.parts[f"Fence y {i} {at}"] = sheet((at, low), (at, high), high=3.2)

    def edit(self):
        rng = self.random
        name, choice = rng.choice(sorted(set(self.parts) - {"Floor 0 0"})), rng.random()
        if choice < 0.3:
            del self.parts[name]
        elif choice < 0.6:
            self.parts[name] = self.parts[name] - np.array([0, 0, rng.choice([0.28, 1.0, 2.0, 3.0])])
        else:
            x, y = rng.uniform(3, 21), rng.uniform(3, 21)
            self.parts[f"Crate {x}"] = block((x, y, 0), (x + 2, y + 2, rng.choice([0.28, 1.0, 1.6])))

    def audit_input(self):
        bodies = [Body(name, Mesh.of_triangles(triangles), np.eye(4)) for name, triangles in self.parts.items()]
        return AuditInput(World(bodies), Settings(), (1.5, 1.5, 0))


def result(report):
    findings = [(each.kind, each.position, each.message, each.extent, each.route) for each in report.findings]
    return report.complete, findings, report.reached.positions.tolist(), report.reached.access.tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_after_random_edits_the_result_is_that_of_a_fresh_audit(seed):
    court, cache, kinds = Court(seed), AuditCache(), set()
    for _ in range(6):
        court.edit()
        again, fresh = Audit(court.audit_input(), cache).run(), Audit(court.audit_input()).run()
        assert result(again) == result(fresh)
        kinds |= {finding.kind for finding in fresh.findings}
    assert kinds, "no edit made a fault"


def test_an_edit_rebuilds_only_the_tiles_that_it_touches():
    court, cache = Court(0), AuditCache()
    court.parts["Far crate"] = block((19, 19, 0), (20, 20, 1.8))
    (first := Audit(court.audit_input(), cache)).run()
    court.parts["Crate"] = block((3, 3, 0), (4, 4, 1))
    (second := Audit(court.audit_input(), cache)).run()
    assert second.exploration.field.tiles_built == 1 < first.exploration.field.tiles_built
    (third := Audit(court.audit_input(), cache)).run()
    assert first.exploration.trials.played > 0 == third.exploration.trials.played


def test_another_player_does_not_use_the_cache():
    court, cache = Court(0), AuditCache()
    assert Audit(court.audit_input(), cache).run().verdict == "pass"
    leaper = replace(court.audit_input(), settings=Settings(jump_power=9))
    again = Audit(leaper, cache).run()
    assert again.verdict == "fail" and result(again) == result(Audit(leaper).run())


def test_a_cache_does_not_change_where_a_budget_cuts_the_search():
    court, cache = Court(0), AuditCache()
    del court.parts["Floor 3 3"]
    Audit(court.audit_input(), cache).run()
    short = replace(court.audit_input(), budget=Budget(500))
    partial = Audit(short).run()
    assert not partial.complete and result(Audit(short, cache).run()) == result(partial)


def test_interim_reports_show_a_fall_early_and_change_nothing():
    court = Court(0)
    del court.parts["Floor 1 1"]
    audit, interims = Audit(court.audit_input()), []
    for number, _ in enumerate(audit.steps()):
        if number % 10 == 0 and audit.stage == "Exploring":
            interims.append(audit.interim())
    assert [finding.kind for finding in interims[-1].findings] == ["fall"]
    assert len(interims[0].reached) < len(interims[-1].reached) and not interims[-1].complete
    assert result(audit.report) == result(Audit(court.audit_input()).run())


def test_the_ways_out_of_a_pit_are_remembered_until_it_changes(monkeypatch):
    court, cache, spread, waves = Court(0), AuditCache(), Wave.spread, []
    monkeypatch.setattr(Wave, "spread", lambda *arguments: waves.append(1) or spread(*arguments))
    court.parts["Floor 3 3"] = court.parts["Floor 3 3"] - np.array([0, 0, 3.0])
    corners = [(12, 12), (16, 12), (16, 16), (12, 16), (12, 12)]
    court.parts["Pit"] = np.concatenate([sheet(a, b, -3, 0) for a, b in pairwise(corners)])
    assert [finding.kind for finding in Audit(court.audit_input(), cache).run().findings] == ["trap"] and waves
    waves.clear()
    assert Audit(court.audit_input(), cache).run().verdict == "fail" and not waves
    court.parts["Leg up"] = block((12, 12, -3), (13, 13, -1.5))
    assert Audit(court.audit_input(), cache).run().verdict == "pass"


def test_a_kill_volume_that_becomes_a_teleport_is_no_longer_a_way_out():
    def pit():
        return Hall(((-2, 0), (5, 0), (5, -4), (9, -4), (9, -6), (14, -6)), height=20)

    deadly, sending, shape, cache = pit(), pit(), block((-2, 9, -6), (2, 14, -4.8)), AuditCache()
    deadly.volume("Lava", shape, "Volume")
    sending.teleport(shape, (0, 6, -4), "Volume")
    assert Audit(deadly.exit(1, 2, 0).audit_input(), cache).run().verdict == "pass"
    assert [finding.kind for finding in Audit(sending.exit(1, 2, 0).audit_input(), cache).run().findings] == ["trap"]
