"""The `command` check."""

import pytest

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks.command import find_matches, list_keys, validate_check
from mindsave_git.matchers.model import CheckedAction


def is_denied(check, analysis, branch="feature"):
    action = CheckedAction(analysis, print, run_git=lambda *arguments: f"{branch}\n")
    matches = list(find_matches([check], action))
    if matches:
        assert list_keys(check) & list_action_keys(analysis, set())
    return bool(matches)


def is_command_denied(pattern, command, unless=(), branch="feature"):
    analysis = analyze_command(command, "", lambda path: "")
    return is_denied({"command": pattern, "unless": list(unless)}, analysis, branch)


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        ("nohup", "cd a && nohup ./serve &"),
        ("pytest", "uv run python -m pytest -v"),
        ("python3.1*", "python3.14 a.py"),
        ("jest", "yarn jest"),
        ("deploy.sh", "bash -x scripts/deploy.sh"),
        ("git push --force", "git -C a push origin -uf"),
        ("git push -f", "bash -c 'git push origin +main'"),
        ("git push --force main|master", "git push -f origin HEAD:refs/heads/master"),
        ("git push --force main", "git switch main && git push -f"),
        ("git push --force*", "git push --force-with-lease"),
        ("git commit --no-verify", "git commit -anm x"),
        ("--no-verify", "git commit -n"),
        ("git * --no-verify", "git push --no-verify"),
        ("git -c core.hooksPath=*", "git -c core.hooksPath=/dev/null commit"),
        ("git add -A", "git add --all"),
        ("git add .env", "git add ./api/.env"),
        ("rm -rf", "sudo rm -R --force a"),
        ("npm install", "npm i"),
        ("npm test", "npm run test"),
        ("pnpm run dev", "pnpm --filter web dev"),
        ("pip install", "python3 -m pip install a"),
        ("docker compose down -v", "docker-compose -f a.yml down --volumes"),
        ("docker compose", "docker-compose up"),
        ("cargo --profile release", "cargo build --profile=release"),
        ("cargo build --release", "cargo +nightly b -r"),
        ("kubectl delete -n prod", "kubectl --namespace=prod delete pod a"),
        ("find -delete", "find . -name a -delete"),
        ("HUSKY=0 git commit", "export HUSKY=0; git commit"),
        ("SKIP=*", "env SKIP=ruff git commit"),
        ("npm run check | tail|head", "npm run check 2>&1 | grep a | head -5"),
        ("curl | sh|bash", "curl -s example.test | sudo bash"),
    ],
)
def test_equivalent_spelling_matches(pattern, command):
    assert is_command_denied(pattern, command)


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        ("git push --force", "git push --force-with-lease"),
        ("git push --force", "git push -fn"),
        ("git push --force", "echo git push --force"),
        ("git push --force main", "git push -f origin main:feature"),
        ("git push --force main", "git push -f"),
        ("git push", "git stash push"),
        ("git commit", "git commit -h"),
        ("git commit -n", "git commit -m -n"),
        ("--no-verify", "grep -r -- --no-verify ."),
        ("npm test", "npm install test"),
        ("npm run build", "npm run build:docs"),
        ("bun test", "bun run test"),
        ("pip install", "uv pip install a"),
        ("python3.14", "python3 a.py"),
        ("node", "node --version"),
        ("rm -rf", "rm -r a"),
        ("kubectl delete", "kubectl delete pod a --dry-run=client"),
        ("HUSKY=0", "echo HUSKY=0"),
        ("npm run check | tail", "npm run check; git log | tail"),
        ("git", "git status -s"),
        ("git", "git mindsave rules"),
        ("", "make"),
    ],
)
def test_different_command_does_not_match(pattern, command):
    assert not is_command_denied(pattern, command)


def test_push_without_refspec_targets_the_current_branch():
    assert is_command_denied("git push --force origin main", "git push -f", branch="main")


@pytest.mark.parametrize(
    ("pattern", "exception", "command", "expected"),
    [
        ("python", "uv run", "uv run --with a python b.py", False),
        ("python", "uv run", "uv run a && python3 b.py", True),
        ("python", ".venv/bin/python", ".venv/bin/python b.py", False),
        ("python", ".venv/bin/python", "python b.py", True),
        ("pytest", "-k", "pytest -xk name", False),
        ("pytest", "tests/*", "pytest tests/a.py", False),
        ("npm test", "npm test *", "npm run test", True),
        ("npm test", "npm test *", "npm test -- a.ts", False),
        ("git push -f", "feat*", "git push -f", False),
        ("cargo update", "-p", "cargo update --package a", False),
    ],
)
def test_unless_exempts_only_the_command_that_contains_it(pattern, exception, command, expected):
    assert is_command_denied(pattern, command, [exception]) is expected


@pytest.mark.parametrize(
    ("path", "old_text", "new_text", "expected"),
    [
        ("a.sh", "", "git push -f\n", True),
        ("Makefile", "", "a:\n\t@git push -f\n", True),
        ("ci.yml", "", "steps:\n  - run: git push -f\n", True),
        ("package.json", "{}", '{"scripts": {"a": "git push -f"}}', True),
        ("a.sh", "git push -f\n", "ls\ngit push -f\n", False),
        ("a.sh", "", "# git push -f\nls\n", False),
        ("README.md", "", "git push -f\n", False),
    ],
)
def test_only_command_added_to_a_script_matches(path, old_text, new_text, expected):
    assert is_denied({"command": "git push --force"}, analyze_edits([FileEdit(path, old_text, new_text)])) is expected


@pytest.mark.parametrize("pattern", ["ls", "cd", "git", "git *", "*", "git diff", "", "a && b", "a |", "git mindsave"])
def test_overbroad_or_unmatchable_check_is_refused(pattern):
    with pytest.raises(BadInput, match="the command check"):
        validate_check({"command": pattern})
