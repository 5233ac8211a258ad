"""Private memory does not reach a commit through `.ai_state/` or a pipe."""


def test_commit_of_private_entries_is_stopped_until_the_files_are_staged_again(repo, memory):
    memory.init(agents="none", ai_state=True)
    memory.remember("a private rule", scope="private")
    repo.run_git("add", "-f", ".ai_state")

    blocked_commit = repo.run_process("git", "commit", "-m", "Add memory", exit_code=1)
    memory.status()
    repo.run_git("add", "-f", ".ai_state")
    repo.run_git("commit", "-m", "Add memory")

    assert "private or global memory" in blocked_commit.stderr
    assert "a private rule" not in repo.run_git("show", "HEAD")


def test_piped_prompt_export_has_only_project_memory(repo, memory):
    memory.remember("a private rule", scope="private")
    memory.remember("a project rule")

    output = repo.run_mindsave("export", "--platform", "prompt").stdout

    assert "a project rule" in output
    assert "a private rule" not in output
