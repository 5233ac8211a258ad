"""The documentation matches the program, and the wheel contains the data files."""

import re
import runpy
import subprocess
import sys
import zipfile

import pytest

from mindsave_git import Memory, __version__
from support.agent_hooks import AgentSession
from support.paths import PROJECT_ROOT

MARKDOWN_PATHS = sorted([*PROJECT_ROOT.glob("*.md"), *PROJECT_ROOT.glob("docs/*.md")])
# A line that starts with `$ `, and the output lines that follow it.
CONSOLE_STEP = re.compile(r"^\$ (.*)\n((?:[^$].*\n)*)", re.MULTILINE)
RELATIVE_LINK_TARGET = re.compile(r"\]\((?!http)([^)#]+)")
WHEEL_DATA_FILES = {
    "mindsave_git/cli/completion.bash",
    "mindsave_git/git-hooks/pre-push",
    "mindsave_git/py.typed",
    "mindsave_git/report/templates/report.html",
    "mindsave_git/restore/vocabulary.txt",
    f"mindsave_git-{__version__}.data/data/share/man/man1/git-mindsave.1",
}


def read_project_file(relative_path):
    return (PROJECT_ROOT / relative_path).read_text(encoding="utf-8")


def read_first_code_block(relative_path, language):
    match = re.search(rf"```{language}\n(.*?)```", read_project_file(relative_path), re.DOTALL)
    return match[1]


def test_readme_example_prints_the_documented_output(repo):
    steps = CONSOLE_STEP.findall(read_first_code_block("README.md", "console"))
    assert steps

    for command, expected_output in steps:
        result = repo.run_process("sh", "-c", command, exit_code=None)
        assert result.stdout == expected_output, command


@pytest.mark.parametrize("file_name", ["README.md", "README.zh.md"])
def test_readme_correction_in_claude_code_is_denied_in_codex(repo, file_name):
    prompt_line, _, command_line, *expected_lines = read_first_code_block(file_name, "text").splitlines()
    repo.memory.add_task("a task")
    AgentSession(repo, "claude").send_prompt(prompt_line.partition("  ")[2])

    tool_input = {"command": command_line.partition("  ")[2]}
    response = AgentSession(repo, "codex").request_response("PreToolUse.Bash", tool_input=tool_input)

    reason = response["hookSpecificOutput"]["permissionDecisionReason"]
    assert reason.splitlines()[:2] == [line.strip() for line in expected_lines]


def test_python_api_example_runs_to_its_error_handler(repo):
    script = read_first_code_block("docs/python-api.md", "python")

    result = repo.run_process(sys.executable, "-c", script)

    assert "no entry has" in result.stdout


def test_python_api_page_lists_every_public_method():
    page = read_project_file("docs/python-api.md")
    method_names = [name for name in vars(Memory) if not name.startswith("_")]

    assert [name for name in method_names if f"`{name}(" not in page] == []


@pytest.mark.parametrize("file_name", ["reference.md", "git-mindsave.1"])
def test_generated_page_is_current(file_name):
    script_globals = runpy.run_path(PROJECT_ROOT / "scripts/make_reference.py")
    render_page = script_globals["RENDERERS_BY_FILE_NAME"][file_name]

    assert read_project_file(f"docs/{file_name}") == render_page(), "run scripts/make_reference.py"


@pytest.mark.parametrize("path", MARKDOWN_PATHS, ids=lambda path: path.name)
def test_relative_link_targets_exist(path):
    targets = RELATIVE_LINK_TARGET.findall(path.read_text(encoding="utf-8"))

    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_wheel_contains_the_data_files(tmp_path):
    build_command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build_command, cwd=PROJECT_ROOT, check=True)
    [wheel_path] = tmp_path.glob("*.whl")

    with zipfile.ZipFile(wheel_path) as wheel:
        missing_files = WHEEL_DATA_FILES - set(wheel.namelist())

    assert missing_files == set()
