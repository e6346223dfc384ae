"""Work that is done in slices, and Python's garbage collector."""

import gc
import weakref

import pytest

from footfall.addon.blender.audit import timing


class Cycle:
    def __init__(self):
        self.own = self


@pytest.fixture(autouse=True)
def _one_step_a_slice(monkeypatch):
    monkeypatch.setattr(timing, "SLICE_SECONDS", -1)


@pytest.mark.parametrize("leaves_cycles", [False, True])
def test_only_work_that_leaves_cycles_sets_off_a_full_collection(leaves_cycles):
    gc.collect()
    kept, before = [], gc.get_stats()[2]["collections"]
    slices = max(len(gc.get_objects()), 500_000) // 5000
    steps = (kept.extend([] for _ in range(5000)) for _ in range(slices))
    while timing.run_slice(steps, leaves_cycles):
        pass
    assert (gc.get_stats()[2]["collections"] > before, gc.get_freeze_count()) == (leaves_cycles, 0)


def test_the_cycles_of_a_slice_are_freed_with_it():
    made = []
    assert timing.run_slice(made.append(weakref.ref(Cycle())) for _ in range(2))
    assert [each() for each in made] == [None]
