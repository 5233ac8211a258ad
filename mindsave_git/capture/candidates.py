"""Capture rules from the private notes of category `candidate`, in which earlier releases stored corrections."""

import os

from mindsave_git.entries.kinds import CANDIDATE_CATEGORY
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.capture.instructions import find_instructions
lazy from mindsave_git.capture.rules import stage_captured_rule
lazy from mindsave_git.entries.types import Note
lazy from mindsave_git.errors import MindsaveError
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.storage.transaction import Transaction
lazy from mindsave_git.util.files import write_atomically

_MARKER_FILE_NAME = "candidates-migrated"


def migrate_candidate_notes(stores: StoreSet) -> None:
    """Run once in a clone. The notes stay unchanged, because a rule may have only a part of their text."""
    notes = stores.reader.restrict_to_scopes("private").find_notes_by_category(CANDIDATE_CATEGORY)
    if not notes:
        return
    marker_path = os.path.join(stores.context.require_repository().state_directory, _MARKER_FILE_NAME)
    if os.path.exists(marker_path):
        return
    try:
        _capture_instructions(stores, notes)
        write_atomically(marker_path, b"")
    except (MindsaveError, OSError) as error:
        stores.context.notices.add(f"the stored corrections were not converted to rules: {error}")


def _capture_instructions(stores: StoreSet, notes: list[Note]) -> None:
    transaction = Transaction(stores)
    project = ProjectFacts(stores.context)
    for note in notes:
        for instruction in find_instructions(note["title"]):
            stage_captured_rule(transaction, project, instruction, {"source": "prompt"})
    transaction.commit("Capture rules from candidate notes")
