"""A known fault stays known while it is unchanged, and is new once it is easier or larger."""

import json

import pytest

from footfall.addon.audit.intent import is_among
from footfall.addon.formats.audit_report import read_baseline, write_report
from support.audit_levels import FAR, HALF, Yard, floor_around, sheet


def fenced(gap):
    yard = Yard(1)
    yard.add("End", sheet((-HALF + gap, FAR), (HALF, FAR), high=1.2))
    return yard.audit()


def holed(half):
    yard = Yard(2)
    floor_around(yard, -half, 1.5 - half, half, 1.5 + half)
    return yard.audit()


def accepted(report, path, lists_jumps=True):
    write_report(path, report)
    content = json.loads(path.read_text())
    assert content["verdict"] == "fail"
    if not lists_jumps:
        del content["verdict"], content["findings"][0]["jumps"]
        path.write_text(json.dumps(content))
    known, warnings = read_baseline(path)
    assert not warnings
    return lambda later: all(is_among(finding, known) for finding in later.findings)


@pytest.mark.parametrize("lists_jumps", [True, False])
def test_a_fence_that_is_removed_is_new(tmp_path, lists_jumps):
    fence, none = fenced(0), fenced(2 * HALF)
    holds = accepted(fence, tmp_path / "fence.json", lists_jumps)
    assert holds(fence) and not holds(none)
    assert accepted(none, tmp_path / "none.json", lists_jumps)(fence)


def test_a_known_gap_does_not_excuse_the_removal_of_the_fence_beside_it(tmp_path):
    gap = fenced(0.9)
    holds = accepted(gap, tmp_path / "report.json")
    assert holds(gap) and not holds(fenced(2 * HALF))


def test_a_hole_that_has_grown_is_new(tmp_path):
    holds = accepted(holed(0.45), tmp_path / "report.json")
    assert holds(holed(0.46)) and not holds(holed(1.0))
