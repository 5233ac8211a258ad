"""Properties of the `.ai_state/` parser and of `import`, for generated input."""

import json
import random

import pytest
from hypothesis import strategies as st

from mindsave_git import BadInput
from mindsave_git.ai_state.edits import compute_edits
from mindsave_git.ai_state.state import FILE_NAMES, SESSION_FILE_NAME
from mindsave_git.importers.ai_state_files.parser import parse_imported_file, parse_working_copy_file
from mindsave_git.importers.result import ParseResult
from mindsave_git.util.text import decode_text
from support.fuzzing import JSON_VALUES, YAML_TEXTS, build_text_strategy, check_property
from support.repositories import MEMORY_REF
from support.working_copy import init_working_copy, read_working_copy

RAW_MARKDOWN_TEXTS = build_text_strategy(
    [
        *("# ", "## ", "TODO", "任务", "Files", "Rejected", "- ", "[x] ", "[ ] ", "T-1: ", "**Error**: ", "**", "```"),
        *("> ", "{a}", "2025-01-01", "{", '"current_task":', "}"),
        *("\n## Rejected\n- ", "\n## Constraints\n- ", "\n## Task\n", "\n- [ ] ", "\n**Error**: "),
    ]
)
# The parsers receive text from `decode_text`, which normalizes line endings.
MARKDOWN_TEXTS = RAW_MARKDOWN_TEXTS.map(lambda text: decode_text(text.encode(), "input"))
MARKDOWN_FILE_NAMES = st.sampled_from([name for name in FILE_NAMES if name != SESSION_FILE_NAME])
FILE_PARSERS = st.sampled_from([parse_imported_file, parse_working_copy_file])
SOURCE_TEXTS = YAML_TEXTS | JSON_VALUES.map(json.dumps) | YAML_TEXTS.map("---\nsnapshot_id: x\n{}\n---\n".format)
ENTRY_TEXT_FRAGMENTS = [
    *("plain", "中文", "\n", "\n\n", "# h", "## TODO", "- [x] a", "```", "> q", "**Fix**: b", ": ", "{slot}", "---"),
    *("  ", "<!--", "T-1: ", "1. ", "\t", "[ ]", "—", "\\", "    code"),
]

REQUIRED_FIELDS_BY_KIND = {
    "task": {"label", "title", "details", "status"},
    "failure": {"name", "reason", "alternatives", "rejected_by"},
    "constraint": {"text"},
    "decision": {"text"},
    "lesson": {"task", "error", "root_cause", "fix", "lesson"},
    "note": {"title", "content", "category"},
    "snapshot": set(),
}
OPTIONAL_FIELDS_BY_KIND = {
    "lesson": {"created"},
    "note": {"tags"},
    "snapshot": {"goal", "state", "next_action", "blocker", "phase", "active_files"},
}


def parse_statements(parse_file, file_name, text):
    return [record.create_statement() for record in parse_file(text, file_name, ParseResult(""))]


def serialize_record(record):
    return json.dumps(record.create_statement(), sort_keys=True)


def is_json_object(text):
    try:
        return isinstance(json.loads(text), dict)
    except ValueError:
        return False


def call_or_return_none(operation):
    """Return None if `operation` raises `BadInput`. Any other exception fails the test."""
    try:
        return operation()
    except BadInput:
        return None


def generate_entry_text(generator):
    fragments = generator.choices(ENTRY_TEXT_FRAGMENTS, k=generator.randint(1, 6))
    return "".join(fragments) + generator.choice("abc字")


def record_generated_entries(memory, generator):
    def generate_text():
        return generate_entry_text(generator)

    snapshot_fields = {"goal": generate_text(), "state": generate_text()}
    memory.save({**snapshot_fields, "constraints": [generate_text()], "decisions": [generate_text()]})
    memory.reject(generate_text(), generate_text(), instead=generate_text())
    memory.remember(generate_text(), title=generate_text(), category=generate_text())
    memory.lesson(generate_text(), task=generate_text(), fix=generate_text())
    memory.add_task(generate_text(), details=generate_text())


def test_markdown_statements_have_exactly_the_fields_of_their_kind(scale):
    def assert_fields(parse_file, file_name, text):
        for statement in parse_statements(parse_file, file_name, text):
            kind = statement.pop("kind")
            optional_fields = OPTIONAL_FIELDS_BY_KIND.get(kind, set())

            assert statement.keys() - optional_fields == REQUIRED_FIELDS_BY_KIND[kind]

    check_property(scale, assert_fields, FILE_PARSERS, MARKDOWN_FILE_NAMES, MARKDOWN_TEXTS)


def test_appended_paragraph_occurs_in_exactly_one_statement(scale):
    def assert_paragraph_is_kept(parse_file, file_name, text):
        statements = parse_statements(parse_file, file_name, f"{text}\n\nappended paragraph")

        assert json.dumps(statements).count("appended paragraph") == 1

    check_property(scale, assert_paragraph_is_kept, FILE_PARSERS, MARKDOWN_FILE_NAMES, MARKDOWN_TEXTS)


def test_session_file_is_refused_unless_blank_or_json_object(scale):
    def assert_validation(text):
        is_valid = not text.strip() or is_json_object(text.strip())

        statements = call_or_return_none(lambda: parse_statements(parse_imported_file, SESSION_FILE_NAME, text))

        assert (statements is not None) == is_valid

    session_texts = JSON_VALUES.map(lambda value: json.dumps({"current_task": value, "current_phase": value}))
    check_property(scale, assert_validation, MARKDOWN_TEXTS | JSON_VALUES.map(json.dumps) | session_texts)


def test_applying_edits_to_old_records_yields_new_records(scale):
    def assert_edits_are_complete(file_name, common_text, old_suffix, new_suffix):
        records = parse_working_copy_file(common_text + old_suffix, file_name, ParseResult(""))
        new_records = parse_working_copy_file(common_text + new_suffix, file_name, ParseResult(""))

        edits = compute_edits(records, new_records)

        for record in edits.removed + [change.old for change in edits.changed]:
            records.remove(record)
        records += edits.added + [change.new for change in edits.changed]
        assert sorted(map(serialize_record, records)) == sorted(map(serialize_record, new_records))

    check_property(
        scale, assert_edits_are_complete, MARKDOWN_FILE_NAMES, MARKDOWN_TEXTS, MARKDOWN_TEXTS, MARKDOWN_TEXTS
    )


def test_dry_run_predicts_import_and_second_import_changes_nothing(repo, memory, scale):
    def assert_import_is_consistent(text):
        path = repo.write_file("input", text)

        dry_run_summary = call_or_return_none(lambda: memory.import_(path, dry_run=True))
        summary = call_or_return_none(lambda: memory.import_(path))

        if dry_run_summary is None:
            assert summary is None
            return
        assert summary == {**dry_run_summary, "dry_run": False}
        second_summary = memory.import_(path)
        assert second_summary["added"] == {}
        assert second_summary["changed"] == 0

    check_property(scale, assert_import_is_consistent, SOURCE_TEXTS)


@pytest.mark.parametrize("seed", range(6))
def test_resaving_rendered_files_with_crlf_changes_nothing(repo, memory, seed, scale):
    generator = random.Random(seed)
    for _ in range(3 * scale):
        record_generated_entries(memory, generator)
    init_working_copy(repo)
    tip = repo.run_git("rev-parse", MEMORY_REF)
    contents_by_name = read_working_copy(repo)

    for file_name, content in contents_by_name.items():
        repo.write_file(f".ai_state/{file_name}", content.replace(b"\n", b"\r\n"))
    memory.load()

    assert repo.run_git("rev-parse", MEMORY_REF) == tip
    assert read_working_copy(repo) == contents_by_name
