"""Every release must read all of a store that release 0.1.0 wrote. Never change the format-1.* fixtures."""

import json

from support.paths import FIXTURE_DIRECTORY
from support.repositories import MEMORY_REF


def test_format_1_store_is_fully_readable_and_writable(repo):
    import_stream = (FIXTURE_DIRECTORY / "format-1.stream").read_bytes()
    expected_entries = json.loads((FIXTURE_DIRECTORY / "format-1.json").read_text(encoding="utf-8"))
    repo.run_git("fast-import", "--quiet", stdin=import_stream)
    memory = repo.memory

    for expected_entry in expected_entries:
        entry = memory.show(expected_entry["id"])
        assert entry.items() >= expected_entry.items()
    assert not memory.notices

    commit_count = int(repo.run_git("rev-list", "--count", MEMORY_REF))
    assert len(memory.log()) == commit_count

    restore = memory.load(verify=True)
    assert restore["files"] == [{"path": "README.md", "status": "unchanged"}]

    failure = memory.reject("redis", "once more")
    assert failure["repeat_count"] == 5

    constraint = memory.remember("no new services in production")
    assert constraint["id"] in [entry["id"] for entry in expected_entries]
