"""The bound on the number of events in the journal."""

from contextlib import closing

from mindsave_git.storage.journal import Journal

MAX_EVENT_COUNT = 5000  # Documented in docs/settings.md.


def test_tool_log_retains_only_the_newest_events():
    commands = [f"command {index}" for index in range(2 * MAX_EVENT_COUNT)]

    with closing(Journal(None, lock_timeout=0)) as journal:
        for command in commands:
            journal.add_event("tool", "Bash", command)
        events = journal.list_events("tool")

    retained_commands = [event.text for event in reversed(events)]
    assert retained_commands == commands[-MAX_EVENT_COUNT:]
