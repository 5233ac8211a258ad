"""Read refs without starting git. This is hand-written because dulwich takes 48 ms to import."""

import os
from functools import cached_property
lazy from collections.abc import Callable

from mindsave_git.util.files import read_file, read_regular_file, read_stripped_text
lazy from mindsave_git.git.command import GitRunner
lazy from mindsave_git.git.query_cache import QueryCache

MEMORY_REF = "refs/mindsave/main"
BRANCH_MODE_REF = "refs/heads/mindsave"
# Fetched memory is not under refs/remotes/, where `git fetch --prune` would delete it.
TRACKING_REF_PREFIX = "refs/mindsave-remotes"
# The branch name that stands for a detached HEAD.
DETACHED_HEAD = "HEAD"
# The value of a malformed `MEMORY_REF`. It names no object, so the store is reported as damaged and not as empty.
BROKEN_REF_OID = "0" * 40

_SYMBOLIC_PREFIX = "ref: "
_HEX_DIGITS = b"0123456789abcdef"
# The lengths of a SHA-1 and a SHA-256 object id.
_OID_LENGTHS = (40, 64)
# Git reads at most this many refs to resolve one name.
_MAX_CHAIN_LENGTH = 5
# The value of a ref file that git cannot parse. Such a file hides the packed ref of the same name.
_MALFORMED_VALUE = ""
# `git symbolic-ref` exits with 1 for a detached HEAD, and with 128 for a loop.
_SYMBOLIC_REF_EXIT_CODES = (0, 1, 128)
_BRANCH_PREFIX = "refs/heads/"
_REF_FORMAT = "--format=%(refname) %(if)%(symref)%(then)ref: %(symref)%(else)%(objectname)%(end)"


def get_tracking_ref(remote_name: str) -> str:
    return f"{TRACKING_REF_PREFIX}/{remote_name}/main"


def is_valid_head(git_directory: str) -> bool:
    value = _read_ref_file(os.path.join(git_directory, "HEAD"))
    return bool(value)


class RefStorage:
    """The format and the directories of a repository's refs."""

    def __init__(self, git_directory: str, common_directory: str, setting: str) -> None:
        """`setting` is the value of `extensions.refStorage`: `FORMAT`, `FORMAT://LOCATION` or an empty string."""
        format_name, _, location = setting.partition("://")
        self.format_name = format_name or "files"
        self.shared_directory = common_directory
        self.worktree_directory = git_directory
        if location:
            self.shared_directory = os.path.join(common_directory, location)
            self.worktree_directory = self.shared_directory
            if git_directory != common_directory:
                worktree_name = os.path.basename(git_directory)
                self.worktree_directory = os.path.join(self.shared_directory, "worktrees", worktree_name)

    def list_head_paths(self) -> list[str]:
        """Return the files that change when HEAD does. In a reftable, they change with every other ref too."""
        if self.format_name == "files":
            return [os.path.join(self.worktree_directory, "HEAD")]
        directories = (self.shared_directory, self.worktree_directory)
        return [os.path.join(directory, "reftable", "tables.list") for directory in directories]


class RefReader:
    """Reads loose and packed refs from their files, and any other format through a git query."""

    def __init__(
        self,
        git_directory: str,
        common_directory: str,
        get_cache: Callable[[], QueryCache],
        get_git: Callable[[], GitRunner],
        get_storage_setting: Callable[[], str] = str,
    ) -> None:
        self._git_directory = git_directory
        self._common_directory = common_directory
        self._get_cache = get_cache
        self._get_git = get_git
        self._get_storage_setting = get_storage_setting

    def read_ref(self, name: str) -> str | None:
        """Return the object id in the ref, or `ref: <target>` if it is symbolic. Return None if it is malformed.

        Memory and tracking refs always give an object id, and a malformed `MEMORY_REF` gives `BROKEN_REF_OID`.
        """
        return self._normalize_value(name, self._read_value(name))

    def list_refs(self, prefix: str) -> dict[str, str]:
        """Return the `read_ref` value of each ref that is named `prefix` or is under it."""
        refs = {}
        for name, stored_value in self._list_values(prefix).items():
            value = self._normalize_value(name, stored_value)
            if value:
                refs[name] = value
        return refs

    @cached_property
    def current_branch(self) -> str:
        """The checked-out branch, the branch being rebased, or `DETACHED_HEAD`."""
        name, _ = self._resolved_head
        if name == "HEAD":
            name = read_stripped_text(self._git_directory, "rebase-merge", "head-name")
            name = name or read_stripped_text(self._git_directory, "rebase-apply", "head-name")
        if not name.startswith(_BRANCH_PREFIX):
            return DETACHED_HEAD
        return os.fsencode(name.removeprefix(_BRANCH_PREFIX)).decode(errors="replace")

    @cached_property
    def head_commit(self) -> str:
        """The object id of HEAD, or an empty string before the first commit and if HEAD cannot be resolved."""
        _, oid = self._resolved_head
        return oid

    @cached_property
    def _resolved_head(self) -> tuple[str, str]:
        return self._resolve_ref("HEAD")

    @property
    def shared_directory(self) -> str:
        """The directory that contains `refs/`."""
        return self._storage.shared_directory

    @cached_property
    def _storage(self) -> RefStorage:
        return RefStorage(self._git_directory, self._common_directory, self._get_storage_setting())

    def _resolve_ref(self, name: str) -> tuple[str, str]:
        """Follow symbolic refs, and return the last name and its object id. Both are empty for a loop."""
        for _ in range(_MAX_CHAIN_LENGTH):
            value = self._read_value(name) or ""
            if not value.startswith(_SYMBOLIC_PREFIX):
                return name, value
            name = value.removeprefix(_SYMBOLIC_PREFIX)
        return "", ""

    def _normalize_value(self, name: str, value: str | None) -> str | None:
        if value is None:
            return None
        is_memory_ref = name == MEMORY_REF
        if value.startswith(_SYMBOLIC_PREFIX) and (is_memory_ref or _is_under(name, TRACKING_REF_PREFIX)):
            _, value = self._resolve_ref(name)
        if value == _MALFORMED_VALUE:
            return BROKEN_REF_OID if is_memory_ref else None
        return value

    def _read_value(self, name: str) -> str | None:
        if self._storage.format_name != "files":
            return self._read_queried_refs().get(name)
        if name == "HEAD":
            return _read_ref_file(os.path.join(self._storage.worktree_directory, name))
        if not _is_safe_name(name):
            return None
        # Read the loose ref first, because `git pack-refs` packs a ref before it deletes the loose file.
        value = _read_ref_file(os.path.join(self._storage.shared_directory, name))
        if value is None:
            return self._read_packed_refs(name).get(name)
        return value

    def _list_values(self, prefix: str) -> dict[str, str]:
        if self._storage.format_name != "files":
            return {name: value for name, value in self._read_queried_refs().items() if _is_under(name, prefix)}
        loose_refs = self._read_loose_refs(prefix)
        return self._read_packed_refs(prefix) | loose_refs

    def _read_loose_refs(self, name: str) -> dict[str, str]:
        path = os.path.join(self._storage.shared_directory, name)
        try:
            with os.scandir(path) as entries:
                children = [entry for entry in entries if not entry.name.endswith(".lock")]
        except FileNotFoundError:
            return {}
        except NotADirectoryError:
            value = _read_ref_file(path)
            return {} if value is None else {name: value}
        refs: dict[str, str] = {}
        for child in children:
            child_name = f"{name}/{child.name}"
            # A symbolic link to a directory could form a loop.
            if child.is_dir(follow_symlinks=False):
                refs |= self._read_loose_refs(child_name)
                continue
            value = _read_ref_file(child.path)
            if value is not None:
                refs[child_name] = value
        return refs

    def _read_packed_refs(self, prefix: str) -> dict[str, str]:
        """Search the bytes for `prefix`, because the file can have many thousands of lines."""
        content = read_file(os.path.join(self._storage.shared_directory, "packed-refs"))
        encoded_prefix = os.fsencode(" " + prefix)
        refs = {}
        offset = content.find(encoded_prefix)
        while offset >= 0:
            line_start = content.rfind(b"\n", 0, offset) + 1
            line_end = content.find(b"\n", offset)
            if line_end < 0:
                line_end = len(content)
            name = os.fsdecode(content[offset:line_end].strip())
            if _is_under(name, prefix):
                refs[name] = _parse_oid(content[line_start:offset])
            offset = content.find(encoded_prefix, line_end)
        return refs

    def _read_queried_refs(self) -> dict[str, str]:
        if self._storage.format_name == "reftable":
            return self._get_cache().get_result("refs", self._query_refs, self._storage.list_head_paths())
        # No file is known to change with the refs of another format, so the result cannot be cached.
        refs, _ = self._query_refs()
        return refs

    def _query_refs(self) -> tuple[dict[str, str], list[str]]:
        git = self._get_git()
        refs = {}
        for line in git.run_binary("for-each-ref", _REF_FORMAT).splitlines():
            name, _, value = os.fsdecode(line).partition(" ")
            refs[name] = value
        head_target = git.run_binary("symbolic-ref", "-q", "HEAD", exit_codes=_SYMBOLIC_REF_EXIT_CODES).strip()
        if head_target:
            refs["HEAD"] = _SYMBOLIC_PREFIX + os.fsdecode(head_target)
        else:
            refs["HEAD"] = git.query("rev-parse", "-q", "--verify", "HEAD")
        return refs, []


def _read_ref_file(path: str) -> str | None:
    """Return an object id, `ref: <target>` or `_MALFORMED_VALUE`. Return None if there is no such file."""
    if os.path.islink(path):
        # With `core.preferSymlinkRefs`, a symbolic ref is a link whose target is relative to the git directory.
        link_target = os.readlink(path)
        if _is_safe_name(link_target):
            return _SYMBOLIC_PREFIX + link_target
    content = read_regular_file(path)
    if content is None:
        return None
    if content.startswith(b"ref:"):
        target = os.fsdecode(content.removeprefix(b"ref:").strip())
        return _SYMBOLIC_PREFIX + target if _is_safe_name(target) else _MALFORMED_VALUE
    # Git ignores any text that follows the object id and a space.
    fields = content.split(maxsplit=1)
    return _parse_oid(fields[0]) if fields else _MALFORMED_VALUE


def _parse_oid(text: bytes) -> str:
    oid = text.lower()
    if len(oid) not in _OID_LENGTHS or oid.strip(_HEX_DIGITS):
        return _MALFORMED_VALUE
    return oid.decode()


def _is_safe_name(name: str) -> bool:
    """Return whether `name` can be used as a path below `refs/`. A branch name may come from a fetched entry."""
    try:
        encoded_name = os.fsencode(name)
    except UnicodeEncodeError:
        return False
    return encoded_name.startswith(b"refs/") and b".." not in encoded_name and min(encoded_name) > ord(" ")


def _is_under(name: str, prefix: str) -> bool:
    return name == prefix or name.startswith(prefix + "/")
