"""What the pre-commit hook prints if its check cannot run in full."""

from mindsave_git.hooks import git as git_hook


def test_error_is_printed_with_its_cause_and_allows_the_commit(repo, monkeypatch, capfd):
    def fail_check(stores):
        raise RuntimeError("the cause")

    monkeypatch.chdir(repo.path)
    monkeypatch.setattr(git_hook, "check_staged_changes", fail_check)

    assert git_hook.run_git_hook(["git-hook", "pre-commit"]) == 0
    assert capfd.readouterr().err == "mindsave: the pre-commit hook was skipped: the cause\n"


def test_skipped_check_is_printed(repo, monkeypatch, capfd):
    def skip_check(stores):
        stores.context.notices.add("not checked: a reason.", "check_skipped")
        return []

    monkeypatch.chdir(repo.path)
    monkeypatch.setattr(git_hook, "check_staged_changes", skip_check)

    assert git_hook.run_git_hook(["git-hook", "pre-commit"]) == 0
    assert capfd.readouterr().err == "mindsave: not checked: a reason.\n"
