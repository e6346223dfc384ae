"""Random play never gets anywhere that the audit did not."""

import os
import random

import pytest

from footfall.addon.audit.nearness import Nearby
from footfall.addon.motion.character import replay
from footfall.addon.motion.route import Route
from support.abilities import DoubleJump, registered
from support.audit_levels import cluttered
from support.bench import random_legs

SEEDS = range(int(os.environ.get("FOOTFALL_AUDIT_SEEDS", "3")))
TICKS = 15_000


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("abilities", [(), (DoubleJump(),)], ids=["plain", "double"])
def test_random_play_stays_within_what_the_audit_reached(seed, abilities):
    yard = cluttered(seed)
    with registered(*abilities):
        report, audit_input = yard.audit(), yard.audit_input()
        ticks = list(
            replay(audit_input.simulation(), Route(audit_input.spawn, [*random_legs(random.Random(seed), TICKS)]))
        )
    assert report.complete
    reached = Nearby([spot.position for spot in report.reached], 0.75, 0.5)
    stood = [tick.state.position for tick in ticks if tick.state.grounded]
    assert max(z for _, _, z in stood) > audit_input.spawn[2] + 1, "the play never left the floor"
    assert [position for position in stood if position not in reached] == []
    if any(tick.respawn for tick in ticks):
        assert "fall" in [finding.kind for finding in report.findings]
