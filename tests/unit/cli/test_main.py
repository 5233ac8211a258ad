"""Command lookup, help and argument errors."""

import pytest

from mindsave_git import __version__
from mindsave_git.cli.main import COMMAND_SECTIONS, run_cli
from mindsave_git.clients.registry import CLIENT_NAMES


@pytest.fixture
def read_output(capsys):
    def read_output(*arguments):
        assert run_cli(list(arguments)) == 0
        return capsys.readouterr().out

    return read_output


@pytest.mark.parametrize("section", COMMAND_SECTIONS, ids=lambda section: section.heading)
def test_section_lists_every_command_of_its_module(section):
    assert sorted(section.command_names) == sorted(section.load_group().commands)


def test_version_option_prints_the_package_version(read_output):
    assert read_output("--version") == f"git mindsave {__version__}\n"


@pytest.mark.parametrize("arguments", [[], ["help"], ["--help"]])
def test_main_help_has_several_spellings(read_output, arguments):
    assert read_output(*arguments) == read_output("-h")


@pytest.mark.parametrize("arguments", [["-h"], ["task", "-h"], ["session", "-h"], ["snapshots", "-h"]])
def test_command_summaries_are_not_truncated(read_output, arguments):
    help_text = read_output(*arguments)

    _, command_list = help_text.split("Options:")
    assert "..." not in command_list


def test_help_command_prints_the_help_of_a_subcommand(read_output):
    assert read_output("help", "task", "add") == read_output("task", "add", "-h")


def test_command_help_ends_with_an_example(read_output):
    assert read_output("load", "-h").endswith("\nExample:\n  git mindsave load --verify\n")


def test_init_help_lists_every_client(read_output):
    help_text = " ".join(read_output("init", "-h").split())

    assert f"{', '.join(CLIENT_NAMES)}, or none." in help_text


def test_hook_help_lists_the_clients_that_have_hooks(read_output):
    help_text = " ".join(read_output("hook", "-h").split())

    assert "CLIENT One of: claude, codex, gemini, codebuddy, cursor, trae, windsurf, devin, " in help_text


@pytest.mark.parametrize(
    ("name", "expected_error"),
    [
        ("rejetc", "Error: 'rejetc' is not a command. Did you mean 'reject'?"),
        ("LOAD", "Error: 'LOAD' is not a command. Did you mean 'load'?"),
        ("zzz", "Error: 'zzz' is not a command."),
    ],
)
def test_unknown_command_gets_the_closest_name(capsys, name, expected_error):
    exit_code = run_cli([name])

    assert exit_code == 2
    assert capsys.readouterr().err.splitlines()[-1] == expected_error
