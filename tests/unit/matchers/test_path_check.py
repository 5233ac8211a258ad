"""The `path` check without a working tree, as for a rule's examples."""

import pytest

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks.path import find_matches, list_keys, validate_check
from mindsave_git.matchers.model import CheckedAction

GENERATED_CHECK = {"path": "src/gen/**"}
READ_CHECK = {"path": ".env", "actions": ["read"]}
COMMIT_CHECK = {"path": ".env", "actions": ["commit"]}


def analyze_script(script):
    return analyze_command(script, "", lambda path: "")


def list_evidence(check, analysis):
    """Apply the index keys first, as the guard does."""
    if list_keys(check).isdisjoint(list_action_keys(analysis, set())):
        return []
    return [match.evidence for match in find_matches([check], CheckedAction(analysis, pytest.fail))]


@pytest.mark.parametrize(
    "script",
    [
        "echo x > src/gen/a.ts",
        "make 2>> ./src/gen/a.ts",
        ": > src/gen/a.ts",
        "make | sudo tee -a src/gen/a.ts",
        "cd src && sed -i '' 's/a.*/b/' gen/a.ts",
        "sed -Ei -e s/a/b/ src/gen/a.ts README",
        "perl -pi -e 's/a/b/' src/gen/a.ts",
        "cp /tmp/a.ts src/gen/",
        "cp -t src/gen a.ts",
        "install -m 644 b.ts src/gen/a.ts",
        "ln -sf ../b.ts src/gen/a.ts",
        "touch src/{gen,lib}/a.ts",
        "truncate -s 0 src/gen/a.ts",
        "dd if=/dev/zero of=src/gen/a.ts",
        "curl -sSLo src/gen/a.ts https://example.com",
        "git -C src checkout main -- gen/a.ts",
        "git restore --source HEAD~1 src/gen/a.ts",
        'D=src/gen; date > "$D/a.ts"',
        "bash -c 'date > $PWD/src/gen/a.ts'",
        """python -c "open('src/gen/a.ts', 'w').write('')" """,
        "git apply <<E\n--- a/src/gen/a.ts\n+++ b/src/gen/a.ts\n@@ -1 +1 @@\n-a\n+b\nE",
    ],
)
def test_write_matches(script):
    assert list_evidence(GENERATED_CHECK, analyze_script(script)) == ["modifies src/gen/a.ts"]


@pytest.mark.parametrize(
    ("script", "expected_path"),
    [
        ("rm -f -- src/gen/a.ts", "src/gen/a.ts"),
        ("git rm src/gen/a.ts", "src/gen/a.ts"),
        ("mv src/gen/a.ts lib/", "src/gen/a.ts"),
        ("rm -rf src/gen/", "src/gen"),
        ("rm -rf src", "src/gen"),
        ("rm -rf src/*", "src/gen"),
        ("git mv src lib", "src/gen"),
        ("find src/gen -name '*.ts' -delete", "src/gen/*.ts"),
        ("find src/gen -type f -exec rm {} +", "src/gen"),
        ("find src/gen -print0 | xargs -0 rm", "src/gen"),
        ("apply_patch <<E\n*** Delete File: src/gen/a.ts\nE", "src/gen/a.ts"),
    ],
)
def test_deletion_matches(script, expected_path):
    assert list_evidence(GENERATED_CHECK, analyze_script(script)) == [f"deletes {expected_path}"]


@pytest.mark.parametrize(
    "script",
    [
        "protoc --ts_out=src/gen a.proto",
        "ls src/gen && stat src/gen/a.ts && git diff src/gen",
        "cat src/gen/a.ts > /tmp/a.ts",
        "cp src/gen/a.ts lib/a.ts",
        "sed -n 1,5p src/gen/a.ts",
        "echo 'rm src/gen/a.ts' >> notes.md",
        "rm -rf src/general lib/src/gen",
        "git restore --staged src/gen/a.ts",
        "git checkout -b fix src/gen",
        "git add src/gen",
        "find . -name '*.pyc' -delete",
        "find src/gen -exec cat {} +",
        "cd /tmp && rm -rf src",
    ],
)
def test_other_use_of_write_protected_path_is_allowed(script):
    assert list_evidence(GENERATED_CHECK, analyze_script(script)) == []


@pytest.mark.parametrize(
    "script",
    [
        "cat .env",
        "head -n 5 .env",
        "grep -A 2 KEY .env",
        "rg -e KEY .env",
        "source .env",
        "set -a; . ./.env",
        "export $(xargs < .env)",
        "while read line; do echo $line; done < .env",
        "cp .env /tmp/copy",
        "awk -F = '{print $2}' .env",
        "cat .env*",
        "git show HEAD:.env",
    ],
)
def test_read_matches(script):
    assert list_evidence(READ_CHECK, analyze_script(script)) == ["reads .env"]


@pytest.mark.parametrize(
    "script",
    ["cat .env.example", "grep .env .gitignore", "grep -r --exclude .env KEY .", "test -f .env", "cat *", "cp a .env"],
)
def test_other_use_of_read_protected_path_is_allowed(script):
    assert list_evidence(READ_CHECK, analyze_script(script)) == []


@pytest.mark.parametrize(
    ("script", "expected_evidence"),
    [
        ("git add -f .env", ["commits .env"]),
        ("git commit -m x .env", ["commits .env"]),
        ("git commit -am .env", []),
        ("git rm --cached .env", []),
        ("git add . ':!.env'", []),
    ],
)
def test_commit_action_matches_only_staged_operands(script, expected_evidence):
    assert list_evidence(COMMIT_CHECK, analyze_script(script)) == expected_evidence


@pytest.mark.parametrize(
    ("check", "path", "is_match"),
    [
        ({"path": "package-lock.json"}, "web/package-lock.json", True),
        ({"path": "package-lock.json"}, "/tmp/package-lock.json", False),
        ({"path": "*.pb.go"}, "api/v1/a.pb.go", True),
        ({"path": "*.{js,ts}"}, "a.ts", True),
        ({"path": "dist/"}, "web/dist/a.js", True),
        ({"path": "/*.md"}, "a.md", True),
        ({"path": "/*.md"}, "docs/a.md", False),
        ({"path": "/etc/**"}, "/etc/hosts", True),
        ({"path": "*.ipynb"}, "a.ipynb.py", True),
        ({"path": "*.py"}, "a.ipynb.py", False),
        ({"path": ".env*", "unless": [".env.example"]}, "web/.env.local", True),
        ({"path": ".env*", "unless": [".env.example"]}, "web/.env.example", False),
        ({"path": "a.md", "actions": ["create"]}, "a.md", True),
        ({"path": "a.md", "actions": ["delete"]}, "a.md", False),
    ],
)
def test_glob_selects_edited_file(check, path, is_match):
    assert bool(list_evidence(check, analyze_edits([FileEdit(path, "", "x")]))) is is_match


@pytest.mark.parametrize("script", ["npm test", "git commit -am x", "rm a.ts", "grep -r x --include=*.ts lib"])
def test_unrelated_command_shares_no_key(script):
    assert list_keys(GENERATED_CHECK) & list_action_keys(analyze_script(script), set()) == set()


@pytest.mark.parametrize(
    ("glob", "expected_message"),
    [("!src/**", "negated"), ("../a", "no file"), (r".*\.js$", "regular expression"), ("**", "every file")],
)
def test_invalid_glob_is_refused(glob, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        validate_check({"path": glob})
