"""The `edit`, `diff` and `revert` commands."""


def test_edit_sets_typed_fields_and_preserves_id(repo):
    entry_id = repo.memory.remember("use npm")["id"]
    options = ["--set", "text=use pnpm", "--set", "tags=build，js", "--set", "pinned=true"]

    entry = repo.run_json("edit", entry_id, *options)

    assert entry["id"] == entry_id
    assert entry["text"] == "use pnpm"
    assert entry["tags"] == ["build", "js"]
    assert entry["pinned"] is True


def test_edit_without_options_runs_git_editor(repo):
    repo.memory.reject("Redux", "slow")

    failure = repo.run_json("edit", "redux", env={"GIT_EDITOR": "sed -i s/slow/verbose/"})

    assert failure["reason"] == "verbose"


def test_diff_describes_repeated_rejection(repo):
    repo.memory.reject("Tailwind", "conflicts")
    repo.memory.reject("tailwind", "conflicts", instead="CSS Modules")

    result = repo.run_mindsave("diff")

    assert result.stdout == "~ Tailwind: rejected again, 1 to 2; new alternative CSS Modules\n"


def test_revert_undoes_one_commit_and_preserves_later_edit(repo):
    memory = repo.memory
    memory.reject("Redux", "first")
    memory.reject("Redux", "second", instead="zustand")
    second_commit = memory.log("redux")[0]["commit"]
    memory.edit("redux", {"confidence": "high"})

    result = repo.run_mindsave("revert", second_commit)

    assert result.stdout == (
        "~ Redux: count lowered, 2 to 1; reason now 'first', was 'second'; dropped alternative zustand\n"
    )
    failure = memory.show("redux")
    assert failure["reason"] == "first"
    assert failure["repeat_count"] == 1
    assert failure["alternatives"] == []
    assert failure["confidence"] == "high"
