"""The GitHub workflow that `init --ci github` writes, run with mocks of `gh` and `pip`."""

import shutil

import pytest
import yaml

from support.repositories import Clone
from support.review import create_branch_author, get_redux_finding_levels

WORKFLOW_PATH = ".github/workflows/mindsave.yml"
INSTALL_SOURCE = "git+https://example.com/us.git"
PULL_REQUEST_REFSPEC = "feature:refs/pull/5/head"
# Logs each call. A write stores the comment body. A search prints the comment id 77 if a comment is stored.
MOCK_GH_SCRIPT = """#!/bin/sh
echo "$*" >> "$HOME/gh.log"
for argument; do
    case $argument in
        body=@*) cp "${argument#body=@}" "$HOME/comment"; exit;;
    esac
done
if test -e "$HOME/comment"; then
    echo 77
fi
"""
MOCK_PIP_SCRIPT = f"""#!/bin/sh
test "$*" = "install -- {INSTALL_SOURCE}"
"""


@pytest.fixture
def author(team, home):
    """The clone of the author of pull request 5, with the workflow in its worktree and the mocks in `home`."""
    home_directory = Clone(home)
    home_directory.write_file("bin/gh", MOCK_GH_SCRIPT, 0o755)
    home_directory.write_file("bin/pip", MOCK_PIP_SCRIPT, 0o755)
    clone = create_branch_author(team)
    clone.run_mindsave("init", "--agent", "none", "--ci", "github", "--source", INSTALL_SOURCE)
    clone.run_git("push", "origin", PULL_REQUEST_REFSPEC)
    return clone


def run_job(team, author, home, job_name, exit_code=0, **variables):
    """Run the job's scripts in a fresh clone of the base branch, as a runner does.

    Return the result of the last script, which must exit with `exit_code`. The other scripts must exit 0.
    """
    workflow = yaml.safe_load(author.read_file(WORKFLOW_PATH))
    steps = workflow["jobs"][job_name]["steps"]
    scripts = [f'PATH="$HOME/bin:$PATH"\n{step["run"]}' for step in steps if "run" in step]
    environment = {
        **workflow["env"],
        "BRANCH": "feature",
        "BASE": "main",
        "TRUNK": "main",
        "NUMBER": "5",
        "RUNNER_TEMP": str(home),
        "GITHUB_REPOSITORY": "owner/project",
        **variables,
    }
    shutil.rmtree(team.directory / "runner", ignore_errors=True)
    runner = team.create_clone("runner", init=False)
    for script in scripts[:-1]:
        runner.run_process("bash", "-ec", script, env=environment)
    return runner.run_process("bash", "-ec", scripts[-1], env=environment, exit_code=exit_code)


def read_write_requests(home):
    """Return the HTTP method and the endpoint of each write request that the `gh` mock logged."""
    requests = []
    for line in (home / "gh.log").read_text().splitlines():
        arguments = line.split()
        if "--method" in arguments:
            option_index = arguments.index("--method")
            requests.append((arguments[option_index + 1], arguments[option_index + 2]))
    return requests


def test_review_job_creates_one_comment_and_then_updates_it(team, author, home):
    run_job(team, author, home, "review")
    author.memory.reject("MobX", "implicit updates")
    author.run_git("push", "origin", PULL_REQUEST_REFSPEC)

    run_job(team, author, home, "review")

    assert read_write_requests(home) == [
        ("POST", "repos/owner/project/issues/5/comments"),
        ("PATCH", "repos/owner/project/issues/comments/77"),
    ]
    comment_lines = (home / "comment").read_text(encoding="utf-8").splitlines()
    assert "- failure **MobX**: rejected 1× by user; implicit updates <sub>Ada</sub>" in comment_lines


def test_review_job_fails_when_pull_request_adds_rejected_import(team, author, home):
    author.write_file("store.js", "import 'jquery';\n")
    author.run_git("add", "store.js")
    author.run_git("commit", "-q", "--no-verify", "-m", "Add store.js")
    author.run_git("push", "origin", PULL_REQUEST_REFSPEC)

    result = run_job(team, author, home, "review", exit_code=1)

    assert result.stdout.splitlines()[:2] == [
        "blocked: jQuery was rejected once by the user (Ada): dated",
        "  store.js:1 imports jquery: import 'jquery';",
    ]


def test_review_job_comments_on_a_waiver_without_memory_changes(team, author, home):
    author.write_file("store.js", "\nimport 'jquery'; // mindsave: allow jquery\n")
    author.run_git("add", "store.js")
    author.run_git("commit", "-q", "--no-verify", "-m", "Add store.js")
    author.run_git("push", "origin", PULL_REQUEST_REFSPEC)

    run_job(team, author, home, "review", BRANCH="no-memory-changes")

    comment_lines = (home / "comment").read_text(encoding="utf-8").splitlines()
    assert comment_lines[-3:] == ["**New waivers**", "", "- **jquery** at store.js:2"]


def test_accept_job_makes_branch_rejections_block_teammates(team, author, home):
    run_job(team, author, home, "accept")

    teammate = team.create_clone("bo")
    assert get_redux_finding_levels(teammate) == ["block"]


def test_entries_merged_into_another_branch_are_accepted_with_that_branch(team, author, home):
    run_job(team, author, home, "accept", BASE="epic")
    teammate = team.create_clone("bo")
    assert get_redux_finding_levels(teammate) == ["warn"]
    teammate.run_git("switch", "-qc", "epic")
    assert get_redux_finding_levels(teammate) == ["block"]
    teammate.run_git("switch", "-q", "main")

    teammate.memory.accept("epic", into="main")

    assert get_redux_finding_levels(teammate) == ["block"]


def test_accept_job_uses_a_trunk_that_is_not_the_default_branch(team, author, home):
    run_job(team, author, home, "accept", BASE="develop", TRUNK="develop")

    assert get_redux_finding_levels(team.create_clone("bo")) == ["block"]


def test_configured_trunk_is_written_into_the_workflow(repo):
    repo.run_git("config", "mindsave.trunk", "ada's")

    repo.memory.init(agents="none", ci="github", source=INSTALL_SOURCE)

    assert yaml.safe_load(repo.read_file(WORKFLOW_PATH))["env"]["TRUNK"] == "${{ 'ada''s' }}"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_workflow_passes_actionlint(repo):
    repo.memory.init(agents="none", ci="github", source=INSTALL_SOURCE)

    result = repo.run_process("actionlint", WORKFLOW_PATH)

    assert result.stdout == ""
