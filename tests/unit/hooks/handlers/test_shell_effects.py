"""The classification of the shell scripts that an agent has run."""

import pytest

from mindsave_git.hooks.handlers.shell_effects import is_read_only_script, list_script_effects


@pytest.mark.parametrize(
    "script",
    [
        "cat a.py | grep def",
        "sed -n 1,5p a.py",
        "git -C src --no-pager log 2>&1",
        "grep 'a|b; rm c' a.py",
        "(cd src && ls) 2>/dev/null",
        "> /dev/null",
    ],
)
def test_read_only_script(script):
    assert is_read_only_script(script)


@pytest.mark.parametrize(
    "script",
    ["make", "ls && rm a", "echo a>b", "> a.py", "sed -i s/a/b/ a.py", "git", "git add .", "echo $(make)", "ls 'a"],
)
def test_script_that_can_change_files(script):
    assert not is_read_only_script(script)


def list_effect_types(script, output=""):
    return [effect.type for effect in list_script_effects(script, output)]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("git add -A && git commit -m 'a; git push'", ["change", "commit"]),
        ("git -c user.name=Ada -C src commit", ["commit"]),
        ("git commit -m \"$(cat <<'EOF'\nDon't cache\nEOF\n)\"", ["commit"]),
        ("git mindsave task done T-1 && git mindsave save --state done", ["task_done", "save"]),
        ("git mindsave save - <<EOF\ngoal: x\nEOF\n", ["save"]),
        ("ls; cat a.yaml | git  mindsave save -", ["save"]),
        ("A=1 timeout 9 uv run /bin/git-mindsave save;", ["save"]),
        ("(cd src && git mindsave save)", ["save"]),
        ("git mindsave save && make", ["save", "change"]),
        ("echo git commit > log", ["change"]),
        ("> log", ["change"]),
        ("git commit -m 'unclosed", ["change"]),
    ],
)
def test_script_effects(script, expected):
    assert list_effect_types(script) == expected


@pytest.mark.parametrize(
    "script",
    [
        'grep "mindsave save" README.md',
        "echo git mindsave save # git commit",
        "cat <<EOF\ngit mindsave save\nEOF",
        "git mindsave recall task done",
        "git mindsave save --help",
        "git mindsave task done -h",
        "git commit --dry-run",
        "git mindsave save || true",
        "true ||\n git mindsave save",
        "git mindsave save; ls",
        "git commit | cat",
        "git mindsave save &",
        "! git mindsave save",
        "echo $(git mindsave save)",
        "if false; then git mindsave save; fi",
        "if false; then\n ls\n git mindsave save\nfi",
        "f() { ls; git mindsave save; }",
        "exit 0; git mindsave save",
    ],
)
def test_command_that_need_not_have_succeeded_does_not_count(script):
    assert set(list_effect_types(script)) <= {"change"}


@pytest.mark.parametrize(
    ("script", "output", "expected"),
    [
        ("git mindsave save; ls", "Saved snapshot x-0123456789 in project memory.\na.py", ["save"]),
        ("git commit | cat", "[main (root-commit) 1a2b3c4] Add a cache", ["commit"]),
        ("git mindsave task done x; ls", "DONE  x-0123456789  x", ["task_done"]),
    ],
)
def test_output_proves_success_if_the_exit_code_is_masked(script, output, expected):
    assert list_effect_types(script, output) == expected
