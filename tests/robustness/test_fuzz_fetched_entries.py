"""Every operation on a store to which arbitrary entries were committed."""

import json

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from mindsave_git.entries.kinds import KINDS, get_name_field
from mindsave_git.entries.models import STORED_FIELDS
from support.agent_hooks import AgentSession
from support.fuzzing import JSON_VALUES
from support.repositories import MEMORY_REF
from support.storage import build_entry_path

FIELD_NAMES = sorted({field for fields in STORED_FIELDS.values() for field in fields} - {"id", "kind"})
EDGE_TEXTS = st.sampled_from(
    ["", " ", "*", "**", "\ud83d", "\0", "\n", "-", "(", "中", "cache", "9999-01-01", "a" * 300]
)
FIELD_VALUES = EDGE_TEXTS | st.lists(EDGE_TEXTS, max_size=2) | st.booleans() | JSON_VALUES


@st.composite
def draw_entry(draw):
    kind = draw(st.sampled_from([*KINDS, "idea"]))
    entry_id = draw(
        st.sampled_from(["a", "b", "c", "d", "中文"]) if kind == "failure" else st.sampled_from(["redis", "a", "e"])
    )
    entry = {"id": entry_id, "kind": kind, "created": "2027-01-01T00:00:00Z", "branch": "main"}
    if kind in KINDS:
        entry[get_name_field(kind)] = draw(st.just("cache") | EDGE_TEXTS)
    own_fields = [field for field in STORED_FIELDS.get(kind, ()) if field in FIELD_NAMES]
    field_names = st.sampled_from([*own_fields, *own_fields, *FIELD_NAMES, "score", "unreviewed", "future"])
    return entry | draw(st.dictionaries(field_names, FIELD_VALUES, max_size=2))


def run_read_operations(memory):
    return [
        memory.load(verify=True),
        memory.list(),
        memory.list(retired=True),
        memory.recall("cache redis"),
        memory.check("use redis for the cache"),
        memory.snapshots(),
        memory.snapshot_stats(),
        memory.tasks(),
        memory.status(),
        memory.log(),
        memory.diff(),
        memory.diff(branch="main"),
        memory.graph(),
        memory.report(),
        memory.handoff(),
        memory.export("project", output="-"),
        memory.export_platform("prompt"),
        memory.start_session(),
    ]


def run_write_operations(memory):
    return [
        memory.save(goal="add a cache", next_action="test it"),
        memory.auto_snapshot(),
        memory.remember("no new services"),
        memory.lesson("EADDRINUSE", fix="restart"),
        memory.add_task("measure"),
        memory.reject("Redis", "still one more service"),
        memory.accept("main"),
        memory.clean_snapshots(),
        memory.end_session(),
    ]


def test_arbitrary_entries_break_no_operation_and_hide_no_rejection(scale, repo):
    memory = repo.memory
    memory.reject("Redis", "one more service")
    initial_tip = repo.run_git("rev-parse", MEMORY_REF)
    session = AgentSession(repo)

    @settings(max_examples=4 * scale, phases=[Phase.explicit, Phase.generate])
    @given(st.lists(draw_entry(), min_size=12, max_size=20))
    @example([{"id": "a", "kind": "failure", "name": "*", "match": ["*", " "], "created": "2027-01-01T00:00:00Z"}])
    def assert_property(entries):
        repo.run_git("update-ref", MEMORY_REF, initial_tip)
        repo.commit_raw_files({build_entry_path(entry["kind"], entry["id"]): json.dumps(entry) for entry in entries})

        results = run_read_operations(memory) + run_write_operations(memory)
        response = session.request_response("PreToolUse.Bash", tool_input={"command": "pip install redis"})

        printed_json = json.dumps(results, ensure_ascii=False, allow_nan=False).encode()
        assert json.loads(printed_json) == results
        assert memory.show("redis")["repeat_count"] == 2
        assert "Redis was rejected twice" in response["hookSpecificOutput"]["permissionDecisionReason"]
        assert "Redis (2x, user)" in session.send_event("SessionStart.startup")

    assert_property()
