"""The restore that `load` prints after examples/snapshot.yaml is saved on main."""

EXAMPLE_GOAL = "给搜索接口加缓存"
EXAMPLE_HEADER = "Task from git mindsave, saved just now on main:"
EXAMPLE_SNAPSHOT_LINES = [
    f"Goal: {EXAMPLE_GOAL}",
    "State: eviction works, invalidation does not",
    "Next: write the invalidation test",
    "Blocker: results are stale after an update",
    "Files: src/cache.py, src/search.py",
]
# Printed only with `--verify`, between the snapshot and the rules.
EXAMPLE_DRIFT_LINE = "No drift. (2 files not created yet)"
EXAMPLE_REDIS_LINE = "- Redis (3x, user): one more service to run. Instead: cachetools"
EXAMPLE_RULE_LINES = [
    "Rejected, do not retry:",
    EXAMPLE_REDIS_LINE,
    "- polling (1x, user): too slow",
    "Constraints:",
    "- no new services in production",
    "Decisions:",
    "- 缓存有效期 5 分钟",
]
EXAMPLE_RESTORE_LINES = [EXAMPLE_HEADER, *EXAMPLE_SNAPSHOT_LINES, *EXAMPLE_RULE_LINES]
