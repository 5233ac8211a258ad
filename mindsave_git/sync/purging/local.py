"""Replace the history of a store in this clone, and erase the other local copies of what was purged."""

import json
import os
from collections.abc import Iterable

from mindsave_git.errors import MindsaveError
from mindsave_git.git.commit import compare_and_swap_ref
from mindsave_git.git.integrity import get_quarantine_directory
from mindsave_git.git.prune import prune_replaced_history
from mindsave_git.git.refs import MEMORY_REF
from mindsave_git.git.rewrite import export_history, import_history
from mindsave_git.storage.commit import retry_on_ref_conflict
from mindsave_git.storage.config import list_tracking_refs
from mindsave_git.storage.context import Context
from mindsave_git.storage.journal import EventType
from mindsave_git.storage.store import LOCK_TIMEOUT_SECONDS, Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.storage.write_queue import WriteQueue
from mindsave_git.sync.damage import list_memory_commits
from mindsave_git.sync.purging.deferred import clear_deferred_erasures, read_deferred_erasures
from mindsave_git.sync.purging.text_pattern import TextPattern, iter_values
from mindsave_git.sync.purging.text_records import PurgedText
from mindsave_git.sync.purging.versions import iter_versions
from mindsave_git.util.files import remove_directory_tree, remove_file

_EVENT_TYPES: tuple[EventType, ...] = ("tool", "catch", "unchecked", "denial", "override")
_SNAPSHOT_DIRECTORY = "snapshots/"


def erase_old_history(context: Context, store: Store, old_tips: list[str]) -> None:
    """After a purge, delete the index, vectors, tracking refs and objects that still have the purged text."""
    repository = store.repository
    delete_caches(store)
    old_tips = [*old_tips, *read_deferred_erasures(repository)]
    memory_commits = list_memory_commits(repository)
    SyncState(repository).retain_merged_tips(memory_commits)
    current_refs = [MEMORY_REF]
    for ref, oid in list_tracking_refs(repository).items():
        if oid in memory_commits:
            current_refs.append(ref)
        else:
            old_tips += [oid, *repository.git.query("rev-list", "--walk-reflogs", ref, "--").split()]
            repository.git.run("update-ref", "-d", ref)
    quarantine_directory = get_quarantine_directory(repository)
    if repository.is_internal:
        remove_directory_tree(quarantine_directory)
    elif os.path.isdir(quarantine_directory):
        # These files can also contain the user's code.
        context.notices.add(f"the corrupt files in {quarantine_directory} may still hold the purged text. Delete them.")
    if not prune_replaced_history(repository, old_tips, current_refs):
        context.notices.add(
            "another ref, reflog or kept pack in this repository still holds the purged text. Delete it, and run gc."
        )
    clear_deferred_erasures(repository)


def delete_caches(store: Store) -> None:
    store.delete_index()
    remove_directory_tree(store.vector_directory)
    remove_file(store.branch_cache_path)


def has_replaced_tracking_ref(store: Store) -> bool:
    """Return whether the tracking ref of a remote is outside the history of `store`."""
    tracking_oids = set(list_tracking_refs(store.repository).values())
    return bool(tracking_oids and tracking_oids - list_memory_commits(store.repository))


def erase_journal_records(stores: StoreSet, texts: Iterable[str]) -> None:
    """Delete the tool calls, guard events, sessions and queued writes that contain one of `texts`, in any case."""
    for text in texts:
        _erase_queued_writes(stores, TextPattern(text))
        for spelling in list_journal_spellings(stores, text):
            stores.journal.delete_records_containing(spelling)


def _erase_queued_writes(stores: StoreSet, pattern: TextPattern) -> None:
    def has_text_or_is_invalid(content: bytes) -> bool:
        try:
            arguments = json.loads(content)["arguments"]
        except ValueError, LookupError, TypeError:
            return bool(content)
        return bool(pattern.list_spellings("\0".join(iter_values(arguments))))

    if stores.context.repository:
        WriteQueue(stores.context.repository).delete_matching_files(has_text_or_is_invalid, LOCK_TIMEOUT_SECONDS)


def list_journal_spellings(stores: StoreSet, text: str) -> set[str]:
    """Return each spelling in which the journal contains `text`."""
    values = list(iter_values(stores.journal.list_sessions()))
    for event_type in _EVENT_TYPES:
        values += [f"{event.subject} {event.text}" for event in stores.journal.list_events(event_type)]
    return TextPattern(text).list_spellings("\0".join(values))


def apply_received_texts(stores: StoreSet, purged_texts: list[PurgedText]) -> None:
    """Erase texts that another clone purged from the journal and the private snapshots, which `save` and `sync` copy.

    Other private entries are only reported, because fetched memory must not be able to change them.
    """
    erase_journal_records(stores, [purged_text.filter.pattern.text for purged_text in purged_texts])
    store = stores.get_store("private")
    try:
        retry_on_ref_conflict(lambda: _redact_private_snapshots(stores.context, store, purged_texts))
    except MindsaveError as error:
        stores.context.notices.add(f"private snapshots may still contain purged text: {error}")


def _redact_private_snapshots(context: Context, store: Store, purged_texts: list[PurgedText]) -> None:
    old_tip = store.read_tip()
    if not old_tip:
        return
    commits = export_history(store.repository, old_tip)
    for purged_text in purged_texts:
        purged_text.filter.redact_history(commits, _SNAPSHOT_DIRECTORY)
    new_tip = import_history(store.repository, commits)
    if new_tip != old_tip:
        compare_and_swap_ref(store.repository, MEMORY_REF, new_tip, old_tip)
        erase_old_history(context, store, [old_tip])
    for _, _, content in iter_versions(commits):
        if any(purged_text.filter.pattern.is_in_file(content) for purged_text in purged_texts):
            context.notices.add(
                "private memory still contains text that was purged from project memory. "
                "Erase it with `git mindsave purge --text TEXT`."
            )
            return
