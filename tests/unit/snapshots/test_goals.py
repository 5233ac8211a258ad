"""The comparison of goals."""

import pytest

from mindsave_git.snapshots.goals import is_same_goal


@pytest.mark.parametrize(
    ("goal", "other_goal"),
    [
        ("add a cache", "Add the cache."),
        ("fix failing tests", "fixing the failing test"),
        ("重写解析器", "重写一下解析器。"),
    ],
)
def test_reworded_goal_is_the_same(goal, other_goal):
    assert is_same_goal(goal, other_goal)


@pytest.mark.parametrize(
    ("goal", "other_goal"),
    [
        ("fix issue 41", "fix issue 42"),
        ("add the cache", "remove the cache"),
        ("migrate MySQL to Postgres", "migrate Postgres to MySQL"),
        ("port to C++", "port to C#"),
        ("try plan a", "try plan"),
        ("pin numpy<2", "pin numpy>=2"),
        ("?", "!"),
    ],
)
def test_other_goal_is_not_the_same(goal, other_goal):
    assert not is_same_goal(goal, other_goal)
