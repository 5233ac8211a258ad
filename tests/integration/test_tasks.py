"""Status changes of tasks."""


def test_starting_task_does_not_copy_private_details_to_project_store(repo, memory):
    memory.add_task("call the client", details="HIDDEN", scope="private")
    memory.add_task("call the client", scope="project")

    task = memory.start_task("call the client")

    assert task["status"] == "doing"
    assert "HIDDEN" not in repo.read_all_objects()
