"""Input at and over the documented size limits, processed with limited memory and CPU time."""

import resource

import pytest

from support.fields import get_field_values

MIB = 2**20
MAX_ADDRESS_SPACE_BYTES = 700 * MIB
MAX_CPU_SECONDS = 20
LARGE_NOTE_CHARACTERS = 500_000
LARGE_FILE_CHARACTERS = 100_000
SCANNED_FILE_NAMES = "a.py a.js a.html a.css a.go a.rb a.rs a.sh a.yml package.json pyproject.toml build.gradle".split()


def set_resource_limits():
    resource.setrlimit(resource.RLIMIT_AS, (MAX_ADDRESS_SPACE_BYTES, MAX_ADDRESS_SPACE_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))


def repeat_to_length(fragment, character_count):
    return fragment * (character_count // len(fragment))


# Each stdin is built by a function, so that test collection does not allocate it.
@pytest.mark.parametrize(
    ("arguments", "build_stdin", "expected_limit"),
    [
        pytest.param(["save", "-"], lambda: "goal: " + "x" * 33 * MIB, "32 MiB", id="document size"),
        pytest.param(["save", "/dev/zero"], lambda: "", "32 MiB", id="infinite document"),
        pytest.param(["save", "-"], lambda: "goal: " + "x" * 100_001, "100000 characters", id="field length"),
        pytest.param(["save", "-"], lambda: f"active_files: {list(range(1001))}", "1000 items", id="list length"),
        pytest.param(["save", "-"], lambda: '{"goal": ' + "[" * MIB, "nest", id="nesting depth"),
        pytest.param(
            ["remember", "-", "--title", "large"], lambda: "x" * 1_000_001, "1000000 characters", id="note length"
        ),
        pytest.param(["import", "/dev/zero"], lambda: "", "48 MiB", id="infinite import"),
        pytest.param(["check", "-"], lambda: "x" * (MIB + 1), "1 MiB", id="plan size"),
        pytest.param(["recall", "x", "--limit", "1001"], lambda: "", "1000", id="result count"),
    ],
)
def test_input_over_limit_exits_2_and_stores_nothing(repo, arguments, build_stdin, expected_limit):
    result = repo.run_mindsave(*arguments, stdin=build_stdin(), exit_code=2, preexec_fn=set_resource_limits)

    assert expected_limit in result.stderr
    assert repo.memory.list() == []


# Most fragments start a redaction pattern, which must not backtrack on their repetition.
@pytest.mark.parametrize("fragment", ["中文 text ", "password=", "://a:", "eyJaaaaaaaaa.", "sk-", "mysql "])
def test_large_repetitive_note_is_stored_and_searchable(repo, fragment):
    content = repeat_to_length(fragment, LARGE_NOTE_CHARACTERS) + " needle"

    repo.run_mindsave("remember", "-", "--title", "large", stdin=content, preexec_fn=set_resource_limits)
    matches = repo.run_json("recall", "large", preexec_fn=set_resource_limits)

    assert get_field_values(matches, "title") == ["large"]


@pytest.mark.parametrize(
    "fragment", ["/*", '"', "'''", "import ", "<script ", "`${", " ", "\n", "[", "run: ", "a: ", "("]
)
def test_staged_check_finds_import_after_large_malformed_files(repo, fragment):
    repo.memory.reject("Redis", "a reason", match=["redis", "a*b*c"])
    for file_name in SCANNED_FILE_NAMES:
        repo.write_file(file_name, repeat_to_length(fragment, LARGE_FILE_CHARACTERS))
    repo.write_file("z.py", "import redis\n")
    repo.run_git("add", "-A")

    findings = repo.run_json("check", "--staged", exit_code=1, preexec_fn=set_resource_limits)

    assert get_field_values(findings, "path") == ["z.py"]


def test_command_over_nesting_limit_is_allowed_with_notice(repo):
    repo.memory.reject("Redis", "a reason")

    result = repo.run_mindsave("check", "--command", "$(" * 5000, preexec_fn=set_resource_limits)

    assert result.stdout == "No rejected approach found.\n"
    assert "20 levels" in result.stderr
