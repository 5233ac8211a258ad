"""Every release must read all of a format 2 store. Never change the format-2.* fixtures."""

import json

import pytest

from support.paths import FIXTURE_DIRECTORY
from support.repositories import MEMORY_REF


@pytest.fixture
def memory(repo):
    repo.run_git("fast-import", "--quiet", stdin=(FIXTURE_DIRECTORY / "format-2.stream").read_bytes())
    return repo.memory


def test_format_2_store_is_fully_readable(repo, memory):
    expected_entries = json.loads((FIXTURE_DIRECTORY / "format-2.json").read_text(encoding="utf-8"))

    for expected_entry in expected_entries:
        entry = memory.show(expected_entry["id"])
        assert entry.items() >= expected_entry.items()
    assert not memory.notices

    commit_count = int(repo.run_git("rev-list", "--count", MEMORY_REF))
    assert len(memory.log()) == commit_count


def test_format_2_store_is_writable(memory):
    failure = memory.reject("moment", "once more")

    assert failure["repeat_count"] == 2
    assert failure["checks"] == [{"package": "moment"}, {"package": "vue@>=3"}]


def test_checks_of_format_2_store_are_enforced(memory):
    findings = memory.check(command="npm install vue@3")

    assert [(finding["id"], finding["level"]) for finding in findings] == [("moment", "block")]
