"""The `handoff` command."""

from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT

EXPECTED_HANDOFF = """\
# Handoff
start with the test

## Task
给搜索接口加缓存

## Progress
- Done: 0/1

## State
eviction works, invalidation does not

## Next
write the invalidation test

## Blocker
results are stale after an update

## Files
- `src/cache.py`
- `src/search.py`

## Key information
- no new services in production

## Recent decisions
- 缓存有效期 5 分钟

## Rejected
- **Redis**: one more service to run
  - Instead: cachetools
- **polling**: too slow

## DOING

## TODO
- [ ] write docs
"""


def test_handoff_file_has_project_state_and_no_private_entries(repo, memory):
    memory.save(EXAMPLE_DOCUMENT)
    memory.add_task("write docs")
    memory.remember("HIDDEN", scope="private")

    result = repo.run_mindsave("handoff", "start with the test", "-o", "HANDOFF.md")

    assert result.stdout == "Wrote HANDOFF.md\n"
    assert repo.read_file("HANDOFF.md") == EXPECTED_HANDOFF


def test_handoff_message_replaces_earlier_message(repo, memory):
    memory.handoff("an earlier message")

    repo.run_mindsave("handoff", "start with the test")

    assert get_field_values(memory.list(kind="note"), "content") == ["start with the test"]
