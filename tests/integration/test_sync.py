"""Merging of concurrent changes by `Memory.sync`."""

import random
from collections import Counter

import pytest

from mindsave_git import BadInput
from support.results import get_sorted_ids

ENTRY_NAMES = ["a", "b", "c"]
# "reject" and "sync" are listed twice to double their probability.
RANDOM_ACTIONS = ["reject", "reject", "edit", "forget", "remember", "task", "sync", "sync"]


@pytest.fixture
def synced_memories(team):
    """The memories of two clones that both have the failure `redux`."""
    ada = team.create_clone("ada").memory
    bo = team.create_clone("bo").memory
    ada.reject("Redux", "a reason")
    ada.sync()
    bo.sync()
    return ada, bo


def sync_all(memories):
    """Sync each of `memories` twice, so that each receives the changes of all the others."""
    for _ in range(2):
        for memory in memories:
            memory.sync()


def apply_action(memory, action, name, step_index, generator):
    """Apply one of `RANDOM_ACTIONS` to the entry `name`. Skip "edit" and "forget" if that failure is not active."""
    if action == "reject":
        rejected_by = generator.choice(["user", "agent"])
        memory.reject(name, f"reason {step_index}", instead=f"option {step_index % 5}", by=rejected_by)
    elif action == "remember":
        memory.remember(f"rule {name}", tags=f"tag {step_index % 3}")
    elif action == "task":
        move_task = generator.choice([memory.start_task, memory.finish_task])
        task = memory.add_task(f"task {name}")
        move_task(task["id"])
    elif action == "sync":
        memory.sync()
    elif name in get_sorted_ids(memory.list(kind="failure")):
        confidence = generator.choice(["low", "high"])
        if action == "forget":
            memory.forget(name)
        else:
            memory.edit(name, {"confidence": confidence, "related": [f"related {step_index % 4}"]})


def list_all_entries(memory):
    return memory.list() + memory.list(retired=True)


def test_retirement_overrides_concurrent_edit(synced_memories):
    ada, bo = synced_memories
    bo.edit("redux", {"confidence": "high"})
    ada.forget("redux")

    sync_all(synced_memories)

    assert ada.list() == []
    assert bo.list() == []


def test_concurrent_rejection_overrides_retirement(synced_memories):
    ada, bo = synced_memories
    bo.reject("Redux", "another reason")
    ada.forget("redux")

    sync_all(synced_memories)

    assert get_sorted_ids(ada.list()) == ["redux"]
    assert get_sorted_ids(bo.list()) == ["redux"]


@pytest.mark.parametrize("seed", range(4))
def test_random_changes_in_three_clones_converge(team, seed, scale):
    generator = random.Random(seed)
    memories = [team.create_clone(user_name, init=False).memory for user_name in ("ada", "bo", "cy")]
    rejection_counts = Counter()
    for step_index in range(40 * scale):
        memory = generator.choice(memories)
        name = generator.choice(ENTRY_NAMES)
        action = generator.choice(RANDOM_ACTIONS)
        apply_action(memory, action, name, step_index, generator)
        if action == "reject":
            rejection_counts[name] += 1

    sync_all(memories)

    ada, bo, cy = memories
    assert list_all_entries(bo) == list_all_entries(ada)
    assert list_all_entries(cy) == list_all_entries(ada)
    for name in ENTRY_NAMES:
        assert ada.show(name)["repeat_count"] == rejection_counts[name]


def test_global_sync_rejects_url_of_project_remote(team):
    memory = team.create_clone("ada").memory
    memory.reject("jQuery", "dated", scope="global")

    with pytest.raises(BadInput, match="remote"):
        memory.sync_global(team.remote.path.as_uri())

    assert "jQuery" not in team.remote.read_all_objects()
