"""Batches of a bounded total size."""

import pytest

from mindsave_git.util.batches import split_into_batches


@pytest.mark.parametrize(
    ("items", "expected_batches"),
    [
        ([], []),
        (["a", "bc", "d", "e"], [["a", "bc", "d"], ["e"]]),
        (["abcd", "efgh"], [["abcd"], ["efgh"]]),
    ],
)
def test_batch_ends_with_the_item_that_exceeds_the_threshold(items, expected_batches):
    assert list(split_into_batches(items, len, size_threshold=3)) == expected_batches
