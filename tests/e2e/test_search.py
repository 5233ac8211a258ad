"""The `recall` command."""

from support.paths import EXAMPLE_DOCUMENT


def test_recall_searches_all_kinds_and_scopes(repo, memory):
    memory.save(EXAMPLE_DOCUMENT)
    memory.lesson("cache stampede", fix="add jitter", scope="global")
    memory.add_task("warm the cache", scope="private")

    matches = repo.run_json("recall", "cache")

    kinds_and_scopes = sorted((match["kind"], match["scope"]) for match in matches)
    # The decision matches by translation.
    assert kinds_and_scopes == [
        ("decision", "project"),
        ("lesson", "global"),
        ("snapshot", "project"),
        ("task", "private"),
    ]
