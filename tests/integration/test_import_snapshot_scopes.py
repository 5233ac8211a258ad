"""An exported snapshot that is imported into another scope loses its local details."""

import pytest


@pytest.mark.parametrize("scope", ["project", "global"])
def test_imported_private_snapshot_has_no_untracked_file_name(repo, memory, home, scope):
    repo.write_file("draft-budget.txt", "4821")
    snapshot = memory.auto_snapshot()
    assert snapshot["active_files"] == ["draft-budget.txt"]
    memory.export("private", output=home / "export.yaml")

    memory.import_(home / "export.yaml", scope=scope)

    imported_snapshot = memory.show(snapshot["id"], scope=scope)
    assert imported_snapshot["active_files"] == []
    assert imported_snapshot["hashes"] == {}
