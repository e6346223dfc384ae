from dataclasses import replace

from footfall.addon.audit.compare import Job
from footfall.addon.audit.input import Budget
from support import audit_levels as levels
from support.audit_levels import planted


def test_floor_that_a_partial_audit_has_not_explored_is_not_only_the_others():
    audit_input = planted(levels.doorway, 17, faulty=False).audit_input()
    job = Job(audit_input, "One", ("Twin", audit_input.settings))
    for _ in job.steps():
        if len(job.audits) == 2:
            job.stop()
    one, twin = job.comparison
    assert (one.complete, twin.complete) == (True, False)
    assert (one.is_known, one.regions, one.goals) == (False, [], []) and "not known" in one.summary
    assert (twin.is_known, twin.summary) == (True, "at least 0 m²")


def test_the_second_player_has_a_time_budget_of_their_own(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    audit_input = planted(levels.doorway, 17, faulty=False).audit_input(budget=Budget(seconds=100))
    job = Job(audit_input, "Scout", ("Heavy", replace(audit_input.settings, capsule_radius=0.5)))
    for _ in job.steps():
        now[0] = 60 * len(job.audits)
    assert [side.complete for side in job.comparison] == [True, True]
