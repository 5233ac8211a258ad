"""Color, paging, pipes and completion, on a pseudoterminal and in real shells."""

import os
import pty
import shutil
from contextlib import suppress

import pytest
from wcwidth import wcswidth

from support.paths import EXAMPLE_DOCUMENT

TERMINAL_ENVIRONMENT = {"TERM": "xterm", "LINES": "24"}
# Each script defines `print_completion WORD...`, which prints the first completion of the last word.
COMPLETION_SCRIPTS = {
    "bash": """
        eval "$(git mindsave completion bash)"
        print_completion() {
            COMP_WORDS=(git mindsave "$@")
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _git_mindsave
            echo $COMPREPLY
        }
    """,
    "zsh": """
        autoload compinit
        compinit -uD
        eval "$(git mindsave completion zsh)"
        compadd() { echo $2 }
        print_completion() {
            words=(mindsave "$@")
            CURRENT=$#words
            _git-mindsave
        }
    """,
}


def run_on_terminal(repo, *arguments, **environment):
    """Return what the command writes to a pseudoterminal on stdout."""
    master_descriptor, slave_descriptor = pty.openpty()
    environment = TERMINAL_ENVIRONMENT | environment
    process = repo.start_process("git", "mindsave", *arguments, stdout=slave_descriptor, env=environment)
    os.close(slave_descriptor)
    output = b""
    # Linux reports the end of the output as EIO.
    with suppress(OSError):
        while chunk := os.read(master_descriptor, 4096):
            output += chunk
    os.close(master_descriptor)
    process.communicate()
    return output.decode()


def save_constraints(repo, count, suffix=""):
    repo.memory.save({"constraints": [f"rule {index}{suffix}" for index in range(count)]})


def test_id_is_colored_on_a_terminal(repo):
    repo.memory.reject("Redis", "slow")

    assert "\x1b[33mredis\x1b[0m" in run_on_terminal(repo, "list")


def test_finding_label_is_colored_on_a_terminal(repo):
    repo.memory.reject("Redis", "slow")

    output = run_on_terminal(repo, "check", "--command", "pip install redis")

    assert output.startswith("\x1b[31m\x1b[1mblocked:\x1b[0m Redis was rejected")


@pytest.mark.parametrize("environment", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_environment_disables_color(repo, environment):
    repo.memory.reject("Redis", "slow")

    assert run_on_terminal(repo, "list", **environment) == "failure  redis  just now  Redis (1x)\r\n"


def test_pipe_gets_no_color(repo):
    repo.memory.reject("Redis", "slow")

    assert repo.run_mindsave("list").stdout == "failure  redis  just now  Redis (1x)\n"


@pytest.mark.parametrize(("line_count", "expected_paged_count"), [(23, 0), (24, 24)])
def test_output_that_fills_the_terminal_uses_the_git_pager(repo, line_count, expected_paged_count):
    repo.run_git("config", "core.pager", "sed s/^/paged:/")
    save_constraints(repo, line_count)

    assert run_on_terminal(repo, "list").count("paged:") == expected_paged_count


def test_output_is_printed_directly_if_the_pager_is_not_installed(repo):
    repo.run_git("config", "core.pager", "missing-pager")
    save_constraints(repo, 30)

    assert len(run_on_terminal(repo, "list").splitlines()) == 30


def test_list_aligns_columns_that_contain_chinese(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)

    lines = repo.run_mindsave("list").stdout.splitlines()

    age_column_offsets = {wcswidth(line.partition("just now")[0]) for line in lines}
    assert len(age_column_offsets) == 1


def test_pipe_that_closes_during_output_prints_no_error(repo):
    # The output must exceed the pipe's buffer.
    save_constraints(repo, 900, suffix=" " + "x" * 90)

    assert repo.run_process("sh", "-c", "git mindsave list | head -1").stderr == ""


def test_pipe_that_closes_before_the_help_prints_no_error(repo):
    assert repo.run_process("sh", "-c", "git mindsave -h | true").stderr == ""


def test_argument_bytes_in_another_encoding_are_refused(repo):
    gbk_argument = os.fsdecode("轮询".encode("gbk"))

    result = repo.run_mindsave("remember", gbk_argument, exit_code=2)

    assert result.stderr.startswith("error: argument 2 is not utf-8 text.")


@pytest.mark.parametrize("shell", COMPLETION_SCRIPTS)
def test_shell_completes_commands_options_ids_and_subcommands(repo, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    repo.memory.save(EXAMPLE_DOCUMENT)
    calls = [f"print_completion {words}" for words in ("rej", "load --ver", "show red", "task sta")]
    script = "\n".join([COMPLETION_SCRIPTS[shell], *calls])

    result = repo.run_process(shell, "-c", script)

    assert result.stdout.split() == ["reject", "--verify", "redis", "start"]
