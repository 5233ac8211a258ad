"""The `task` commands."""


def test_task_commands_update_board_and_restore(repo, memory):
    for title in ("T-1: schema", "T-2: login", "T-3: revoke"):
        memory.add_task(title)

    repo.run_mindsave("task", "done", "t-1")
    repo.run_mindsave("task", "start", "login")

    tasks = repo.run_json("task", "list")
    assert [(task["label"], task["status"]) for task in tasks] == [("T-3", "todo"), ("T-2", "doing"), ("T-1", "done")]

    memory.save(goal="auth", phase="Execute")

    assert memory.load()["text"].splitlines() == [
        "Task from git mindsave, saved just now on main:",
        "Goal: auth",
        "Progress: phase Execute; 1/3 tasks done; doing T-2: login",
    ]
