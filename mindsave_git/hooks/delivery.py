"""Decide which hook handles an event that a client delivers to several hooks, in sequence or in parallel.

Each hook numbers its deliveries of identical events. The first hook to create the claim file for a number handles
that event. So a repeat is handled too, and no hook needs to know which other hooks the client has loaded.
"""

import os
import time
from binascii import crc32
from functools import cached_property

from mindsave_git.clients.base import HOOK_TIMEOUT_SECONDS
from mindsave_git.storage.config import get_home_directory
from mindsave_git.util.files import create_directories, remove_file
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.storage.context import Context

# A client that runs hooks in sequence can run other hooks between two deliveries.
CLAIM_LIFETIME_SECONDS = 2 * HOOK_TIMEOUT_SECONDS
CLAIM_DIRECTORY_NAME = "claims"

_MEAN_CLAIMS_BETWEEN_PRUNES = 32


class InstalledHook:
    def __init__(self, client_name: str, is_user_level: bool = False) -> None:
        """`client_name` is the client for which the hook was installed. Another client can run it too."""
        self.client_name = client_name
        self.is_user_level = is_user_level

    @property
    def label(self) -> str:
        return f"{self.client_name}-global" if self.is_user_level else self.client_name


class Claim:
    def __init__(self, event_key: str, is_duplicate: bool) -> None:
        """`event_key` is equal in all hooks that receive one event, and differs for a repeat of the event."""
        self.event_key = event_key
        self.is_duplicate = is_duplicate


class Delivery:
    """One event as one hook received it."""

    def __init__(self, context: Context, event: HookEvent, hook: InstalledHook, topic: str = "") -> None:
        """A `topic` names a part of the response that is claimed separately, because not every hook provides it."""
        self.event = event
        self.hook = hook
        self._context = context
        self._topic = topic

    def is_duplicate(self) -> bool:
        """Return whether another hook handles the event. The first call tries to claim it."""
        return self.claim.is_duplicate

    @cached_property
    def claim(self) -> Claim:
        """If no claim can be stored, this hook handles the event."""
        for parent_directory in self._list_parent_directories():
            if not os.path.isdir(parent_directory):
                continue
            directory = os.path.join(parent_directory, CLAIM_DIRECTORY_NAME)
            try:
                return _claim_event(directory, self._compute_checksum(), self.hook.label)
            except OSError:
                continue
        return Claim(str(time.time_ns()), is_duplicate=False)

    def _list_parent_directories(self) -> list[str]:
        """The global store's directory is first, because another hook can be creating the repository's state."""
        directories = [get_home_directory()]
        if self._context.repository:
            directories.append(self._context.repository.state_directory)
        return directories

    def _compute_checksum(self) -> int:
        """Use parsed values, because two payloads for one event can differ in their format and their timestamp."""
        event = self.event
        tool = event.tool
        source = (self._context.cwd, event.session_id, event.subagent_id)
        content = (event.type, event.user_prompt, tool.call_id, tool.name, tool.shell_command, tool.paths)
        return crc32(ascii((self._topic, source, content)).encode())


def _claim_event(directory: str, checksum: int, hook_label: str) -> Claim:
    """`CHECKSUM.NUMBER.HOOK` records a delivery, and `CHECKSUM.NUMBER` is the claim."""
    create_directories(directory)
    delivery_number = 0
    while True:
        delivery_number += 1
        claim_name = f"{checksum:x}.{delivery_number}"
        claim_path = os.path.join(directory, claim_name)
        if not _create_exclusively(f"{claim_path}.{hook_label}"):
            continue
        is_owner = _create_exclusively(claim_path)
        claim_time = os.path.getmtime(claim_path)
        if is_owner or not _has_expired(claim_time):
            break
    if is_owner and checksum % _MEAN_CLAIMS_BETWEEN_PRUNES == 0:
        prune_claims(directory)
    return Claim(f"{claim_name}.{claim_time}", is_duplicate=not is_owner)


def _create_exclusively(path: str) -> bool:
    """Create an empty file. Return False if `path` exists."""
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666))
    except FileExistsError:
        return False
    return True


def _has_expired(epoch_seconds: float) -> bool:
    return abs(time.time() - epoch_seconds) > CLAIM_LIFETIME_SECONDS


def prune_claims(directory: str) -> None:
    """Delete the files of a checksum only when all have expired, so that the hooks' numbers stay equal."""
    try:
        entries_by_checksum: dict[str, list[os.DirEntry[str]]] = {}
        for entry in os.scandir(directory):
            entries_by_checksum.setdefault(entry.name.partition(".")[0], []).append(entry)
        for entries in entries_by_checksum.values():
            if all(_has_expired(entry.stat().st_mtime) for entry in entries):
                for entry in entries:
                    remove_file(entry.path)
    except OSError:
        # Another hook is pruning the directory.
        return
