"""Commands that run while the working copy cannot be fully synchronized."""

from support.working_copy import init_working_copy_from_fixture


def test_undecodable_file_is_reported_and_not_overwritten(repo):
    init_working_copy_from_fixture(repo)
    content = "- [ ] 新任务".encode("gbk")
    path = repo.write_file(".ai_state/TODO.md", content)

    result = repo.run_mindsave("task", "add", "another")

    assert "not UTF-8" in result.stderr
    assert path.read_bytes() == content


def test_load_succeeds_without_global_store(repo, home):
    init_working_copy_from_fixture(repo)
    (home / ".mindsave").write_text("not a directory")

    result = repo.run_mindsave("load")

    assert "cannot reach the global store" in result.stderr
    assert "T-004" in result.stdout
