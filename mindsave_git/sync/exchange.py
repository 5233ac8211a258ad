"""Fetch, merge and push one store with one remote. Only a purge or a repair overwrites the remote's history."""

import random
import time
from contextlib import suppress

from mindsave_git.entries.results import Synced
from mindsave_git.errors import GitFailed, MindsaveError
from mindsave_git.git.objects import is_ancestor
from mindsave_git.git.refs import MEMORY_REF, TRACKING_REF_PREFIX
from mindsave_git.git.remote import Remote
from mindsave_git.storage.store import Store
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.sync_state import SyncState
from mindsave_git.sync.damage import is_in_memory_history, read_local_manifest, require_original_history
from mindsave_git.sync.merge import merge_remote_commit
lazy from mindsave_git.git.refusal import Refusal
lazy from mindsave_git.sync.outgoing import prepare_outgoing_tip
lazy from mindsave_git.sync.purging.deferred import find_rewritten_tip
lazy from mindsave_git.sync.purging.local import erase_old_history

_MAX_PUSH_ATTEMPTS = 12
# After this many conflicts while the remote's tip stays the same, the cause is not another push.
_MAX_ATTEMPTS_PER_TIP = 5
_BACKOFF_SECONDS_PER_ATTEMPT = 0.05


class Exchange:
    def __init__(self, stores: StoreSet, store: Store, remote: Remote) -> None:
        self.result = Synced(remote=remote.name, received=False, published=False)
        self._stores = stores
        self._store = store
        self._repository = store.repository
        self._remote = remote

    def merge_tip(self, remote_tip: str) -> str:
        """Merge a fetched commit, and return the ancestor of the store that stands for it."""
        self._remote.fetch_missing_blobs(remote_tip, self._store.read_tip())
        merge_result = merge_remote_commit(self._stores, self._store, remote_tip, self._remote.name)
        self._store.close_index()
        SyncState(self._repository).record_merged_tip(remote_tip)
        self.result["received"] |= merge_result.has_changed
        return merge_result.merged_tip

    def pull_memory(self, source: Remote) -> None:
        require_original_history(self._store)
        remote_tip = source.fetch_memory()
        if remote_tip:
            self.merge_tip(remote_tip)

    def push_memory(self) -> None:
        """Exchange with each push URL. If one fails, continue with the others and then raise its error."""
        require_original_history(self._store)
        targets = self._remote.list_push_targets()
        has_separate_fetch_url = not any(target.uses_fetch_url for target in targets)
        if has_separate_fetch_url:
            self.pull_memory(self._remote)
        errors = []
        published_tips = {}
        for target in targets:
            try:
                published_tips[target] = self._publish_store(target)
                self._clean_remote_refs(target)
            except MindsaveError as error:
                errors.append(error)
        for target, published_tip in published_tips.items():
            if len(targets) > 1 and published_tip != self._store.read_tip():
                # A later URL had further memory.
                self._publish_store(target)
        if errors:
            raise errors[0]
        last_published_tip = published_tips[targets[-1]]
        if has_separate_fetch_url and last_published_tip:
            # As with a branch, the tracking ref follows the push until the next fetch.
            self._repository.git.run("update-ref", self._remote.tracking_ref, last_published_tip)

    def _publish_store(self, target: Remote) -> str | None:
        """Fetch, merge and push until no other push comes first. Return the tip that `target` then has."""
        fetched_tips = []
        for attempt in range(_MAX_PUSH_ATTEMPTS):
            remote_tip = _fetch_target(target)
            merged_tip = self._merge_unless_rewritten(remote_tip) if remote_tip else None
            local_tip = self._store.read_tip()
            if not local_tip or local_tip == remote_tip:
                return remote_tip
            read_local_manifest(self._store, local_tip)
            replaced_tip = remote_tip if merged_tip != remote_tip else None
            if replaced_tip and merged_tip and not is_ancestor(self._repository, merged_tip, local_tip):
                # Another process has replaced the local history since the merge.
                continue
            pushed_tip, refusal = self._push_commits(target, local_tip, replaced_tip)
            if not refusal:
                self._finish_push(local_tip, pushed_tip, replaced_tip)
                return pushed_tip
            fetched_tips.append(remote_tip)
            if not refusal.is_conflict or fetched_tips.count(remote_tip) >= _MAX_ATTEMPTS_PER_TIP:
                raise refusal.create_error(target.name, target.ref, has_ref=bool(remote_tip))
            time.sleep(random.uniform(0, _BACKOFF_SECONDS_PER_ATTEMPT * attempt))
        raise GitFailed(
            f"cannot push memory to {target.name}: another push came first {_MAX_PUSH_ATTEMPTS} times. "
            "Run `git mindsave sync` again."
        )

    def _merge_unless_rewritten(self, remote_tip: str) -> str:
        """Like `merge_tip`, but do not filter a history again that the current purge has rewritten."""
        return find_rewritten_tip(self._repository, remote_tip, self._store.read_tip()) or self.merge_tip(remote_tip)

    def _push_commits(self, target: Remote, local_tip: str, replaced_tip: str | None) -> tuple[str, Refusal | None]:
        """Return the pushed commit and the remote's refusal. Retry once if other identities or signatures may help."""
        author = self._stores.context.author
        pushed_tip = prepare_outgoing_tip(target, local_tip, author)
        refusal = target.push_memory(pushed_tip, replaced_tip)
        if not refusal or refusal.is_conflict:
            return pushed_tip, refusal
        corrected_tip = prepare_outgoing_tip(target, pushed_tip, author, after_refusal=True)
        if corrected_tip == pushed_tip:
            return pushed_tip, refusal
        return corrected_tip, target.push_memory(corrected_tip, replaced_tip)

    def _finish_push(self, local_tip: str, pushed_tip: str, replaced_tip: str | None) -> None:
        self.result["published"] = True
        if pushed_tip != local_tip:
            # The merge replaces the local commits with their published equivalents, and keeps any newer ones.
            merge_remote_commit(self._stores, self._store, pushed_tip, self._remote.name)
            self._store.close_index()
        SyncState(self._repository).record_merged_tip(pushed_tip)
        if replaced_tip:
            erase_old_history(self._stores.context, self._store, [replaced_tip])

    def _clean_remote_refs(self, target: Remote) -> None:
        """After a purge, clean the other refs that `git push --mirror` or a change to branch mode left."""
        local_tip = self._store.read_tip()
        if not local_tip or not read_local_manifest(self._store, local_tip)["purged"]:
            return
        patterns = [f"{TRACKING_REF_PREFIX}/*"]
        if target.ref != MEMORY_REF:
            patterns += [MEMORY_REF, f"refs/remotes/*/{target.ref.removeprefix('refs/heads/')}"]
        for ref, oid in target.read_refs(*patterns).items():
            is_copy = ref.startswith((f"{TRACKING_REF_PREFIX}/", "refs/remotes/"))
            if is_in_memory_history(self._repository, oid):
                continue
            if is_copy:
                self._delete_remote_copy(target, ref, oid)
            elif ref == MEMORY_REF:
                # A teammate who does not use branch mode may have published entries only there.
                self._publish_store(target.select_ref(ref))
                self._publish_store(target)

    def _delete_remote_copy(self, target: Remote, ref: str, oid: str) -> None:
        refusal = target.delete_ref(ref, oid)
        if refusal and not refusal.is_conflict:
            self._stores.context.notices.add(
                f"{ref} on {target.name} may contain purged text, and {target.name} refused to delete it "
                f"({refusal.reason}). Ask its administrator to delete that ref."
            )


def _fetch_target(target: Remote) -> str | None:
    """A push URL may not allow reading. The push itself then shows whether it is reachable."""
    if target.uses_fetch_url:
        return target.fetch_memory()
    with suppress(GitFailed):
        return target.fetch_memory()
    return None
