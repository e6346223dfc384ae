"""The quick ways to a column's nodes and to sets of indices agree with the plain ones."""

import numpy as np
import pytest

from footfall.addon.audit import bulk
from footfall.addon.audit.cache import AuditCache
from footfall.addon.audit.field.nodes import DIRECTIONS, OPEN
from footfall.addon.audit.run import Audit
from support.audit_levels import Yard, ground
from support.shapes import block


@pytest.mark.parametrize("size", [0, 1, 300])
def test_operations_on_indices_are_those_of_numpy(size):
    numbers, members = np.random.default_rng(size).integers(-40, 40, (2, size))
    distinct, firsts = np.unique(numbers, return_index=True)
    assert bulk.distinct(numbers).tolist() == distinct.tolist()
    assert bulk.first_of_their_kind(numbers).tolist() == firsts.tolist()
    for some in (members[:0], members[:20]):
        assert bulk.are_among(numbers, some).tolist() == np.isin(numbers, some).tolist()


def plaza():
    yard = Yard(3)
    yard.parts = {"Floor": ground(-30, -30, 60, 60), "Crate": block((2, 2, 0), (4, 4, 1))}
    return yard.audit_input()


def test_a_step_leads_to_the_next_column_across_every_kind_of_border():
    (audit := Audit(plaza())).run()
    field, nodes = audit.exploration.field, audit.exploration.graph.nodes()
    assert field.has(nodes, OPEN).any() and not field.has(nodes, OPEN).all()
    for way, (x, y) in enumerate(DIRECTIONS):
        stepped, looked_up = (
            field.beside(nodes, np.full(len(nodes), way)),
            field.at(field.x[nodes] + x, field.y[nodes] + y),
        )
        assert np.array_equal(stepped, looked_up)


def test_only_a_cache_that_outlives_the_audit_holds_its_tiles():
    (alone := Audit(plaza())).run()
    (cached := Audit(plaza(), AuditCache())).run()
    assert len(cached.cache.arrays) - len(alone.cache.arrays) == cached.exploration.field.tiles_built > 0
