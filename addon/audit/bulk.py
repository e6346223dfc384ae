"""Operations on arrays of indices. The search makes many thousands of small calls, so each has little overhead."""

import numpy as np

from ..arrays import Array

_FEWEST_ROWS = 2**18  # Memory that is never written to costs nothing.


def grown(array: Array, size: int, fewest: int = _FEWEST_ROWS) -> Array:
    """With at least this many rows. The new ones are zero."""
    if size <= len(array):
        return array
    larger = np.zeros((max(size, 2 * len(array), fewest), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def ranges(first: Array, count: Array) -> tuple[Array, Array]:
    """Every member of some ranges of integers, with the index of the range that it is in."""
    owner = np.arange(len(count)).repeat(count)
    return owner, np.arange(len(owner)) + (first + count - count.cumsum()).take(owner)


def first_of_each(keys: Array, ranks: Array) -> tuple[Array, Array]:
    """The distinct keys in order, and for each the index of its lowest rank."""
    order = np.lexsort((ranks, keys))
    keys = keys.take(order)
    is_first = _begins_a_run(keys)
    return keys[is_first], order[is_first]


def distinct(numbers: Array) -> Array:
    """In order. Since numpy 2.3, `unique` hashes them and is many times slower."""
    numbers = np.sort(numbers)
    return np.asarray(numbers[_begins_a_run(numbers)])


def first_of_their_kind(keys: Array) -> Array:
    """The index of the first of each key, in the order of the keys."""
    order = keys.argsort(kind="stable")
    return np.asarray(order[_begins_a_run(keys[order])])


def are_among(numbers: Array, members: Array) -> Array:
    """As `isin`, which takes ten times as long to start."""
    if not len(members):
        return np.zeros(len(numbers), bool)
    members = np.sort(members)
    return np.asarray(members.take(members.searchsorted(numbers), mode="clip") == numbers)


def _begins_a_run(keys: Array) -> Array:
    found = np.empty(len(keys), bool)
    found[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=found[1:])
    return found
