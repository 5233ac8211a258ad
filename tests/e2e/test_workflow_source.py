"""The install source and the Python version in the workflow that `init --ci github` writes."""

import json

import pytest
import yaml

from support.paths import PROJECT_ROOT
from support.repositories import Clone

WORKFLOW_PATH = ".github/workflows/mindsave.yml"
SOURCE = "git+https://example.com/tool.git"
COMMIT = "5" * 40
VCS_INFO = {"vcs": "git", "commit_id": COMMIT}


@pytest.fixture
def set_install_origin(repo, tmp_path):
    """Return a function that makes the program see `direct_url` as its `direct_url.json`."""

    def write_metadata(direct_url):
        site = Clone(tmp_path / "site")
        site.write_file("mindsave_git-1.dist-info/METADATA", "Name: mindsave-git\nVersion: 1\n")
        if direct_url:
            site.write_file("mindsave_git-1.dist-info/direct_url.json", json.dumps(direct_url))
        repo.env["PYTHONPATH"] = str(site.path)

    return write_metadata


def run_init(repo, *options, exit_code=0):
    return repo.run_mindsave("init", "--agent", "none", "--ci", "github", *options, exit_code=exit_code)


def read_source(repo):
    return yaml.safe_load(repo.read_file(WORKFLOW_PATH))["env"]["MINDSAVE_SOURCE"]


def test_each_job_sets_up_the_required_python_before_it_installs(repo):
    run_init(repo, "--source", SOURCE)
    workflow_text = repo.read_file(WORKFLOW_PATH)
    required_version = (PROJECT_ROOT / ".python-version").read_text().strip()
    assert "vars." not in workflow_text
    for job in yaml.safe_load(workflow_text)["jobs"].values():
        setup_step, install_step = job["steps"][1:3]
        assert setup_step == {"uses": "actions/setup-python@v7", "with": {"python-version": required_version}}
        assert install_step["run"] == 'pip install -- "$MINDSAVE_SOURCE"'


@pytest.mark.parametrize(
    ("direct_url", "expected"),
    [
        ({"url": "https://example.com/tool.git", "vcs_info": VCS_INFO}, f"{SOURCE}@{COMMIT}"),
        ({"url": "https://ada:hunter22@example.com/tool.git", "vcs_info": VCS_INFO}, f"{SOURCE}@{COMMIT}"),
        ({"url": "ssh://git@github.com/o/r.git", "vcs_info": VCS_INFO}, f"git+https://github.com/o/r.git@{COMMIT}"),
        ({"url": "https://example.com/tool.whl", "archive_info": {}}, "https://example.com/tool.whl"),
    ],
)
def test_source_defaults_to_the_install_url(repo, set_install_origin, direct_url, expected):
    set_install_origin(direct_url)
    result = run_init(repo)
    assert read_source(repo) == expected
    assert expected in result.stdout


def test_install_from_a_clone_uses_its_origin_and_last_pushed_commit(repo, team, set_install_origin):
    clone = team.create_clone("tool", init=False)
    pushed_commit = clone.run_git("rev-parse", "HEAD")
    clone.commit_file("unpushed")
    clone.run_git("remote", "set-url", "origin", "git@github.com:o/r.git")
    set_install_origin({"url": clone.path.as_uri(), "dir_info": {}})
    run_init(repo)
    assert read_source(repo) == f"git+https://github.com/o/r.git@{pushed_commit}"


@pytest.mark.parametrize(
    "direct_url",
    [
        None,
        {"url": "file:///downloads/tool.whl", "archive_info": {}},
        {"url": "ssh://git@example.com/tool.git", "vcs_info": VCS_INFO},
        {"url": "https://example.com/tool.whl?signature=abc", "archive_info": {}},
    ],
)
def test_missing_source_is_refused_before_any_write(repo, set_install_origin, direct_url):
    set_install_origin(direct_url)
    files_before = repo.read_all_files()
    result = run_init(repo, exit_code=2)
    assert "Add --source" in result.stderr
    assert repo.read_all_files() == files_before


@pytest.mark.parametrize("setting", [f'"{SOURCE}"\n', f"'{SOURCE}'\r\n", f"{SOURCE}\n"])
def test_source_of_an_existing_workflow_is_kept(repo, setting):
    repo.commit_file(WORKFLOW_PATH, f"name: mindsave\nenv:\n  MINDSAVE_SOURCE: {setting}")
    run_init(repo)
    assert read_source(repo) == SOURCE


def test_repository_variable_of_an_old_workflow_is_replaced(repo, set_install_origin):
    set_install_origin({"url": "https://example.com/tool.whl", "archive_info": {}})
    repo.commit_file(WORKFLOW_PATH, "name: mindsave\nenv:\n  MINDSAVE_SOURCE: ${{ vars.MINDSAVE_SOURCE }}\n")
    run_init(repo)
    assert read_source(repo) == "https://example.com/tool.whl"
