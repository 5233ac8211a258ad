"""The context pressure thresholds."""

import pytest

from mindsave_git.hooks.context_usage import compute_thresholds


@pytest.mark.parametrize(
    ("recent_call_count", "expected"), [(2, (0.72, 0.96)), (3, (0.6, 0.8)), (6, (0.6, 0.8)), (7, (0.48, 0.64))]
)
def test_thresholds_fall_with_the_call_rate(recent_call_count, expected):
    assert compute_thresholds(recent_call_count, edited_file_count=2) == expected


@pytest.mark.parametrize(("edited_file_count", "expected"), [(3, (0.57, 0.76)), (5, (0.57, 0.76)), (6, (0.51, 0.68))])
def test_thresholds_fall_with_the_edited_file_count(edited_file_count, expected):
    assert compute_thresholds(3, edited_file_count) == expected
