"""Fetch and push the memory ref. Git handles transport, URLs and credentials."""

import os
import re
from copy import copy

from mindsave_git.errors import GitFailed
from mindsave_git.git.deadline import Deadline
from mindsave_git.git.refs import MEMORY_REF, get_tracking_ref
from mindsave_git.git.repository import Repository
lazy from mindsave_git.entries.ids import compute_digest
lazy from mindsave_git.git.objects import encode_lines
lazy from mindsave_git.git.refusal import Refusal, parse_refusal
lazy from mindsave_git.util.redact import redact_text
lazy from mindsave_git.util.text import sanitize_text

# Unlike --unshallow, this leaves the code's history as shallow as it was.
_FULL_DEPTH_OPTION = "--depth=1000000000"
_FETCH_OPTIONS = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc")
_PUSH_OPTIONS = ("--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")


class Remote:
    def __init__(
        self, repository: Repository, name: str, ref: str, tracking_ref: str, timeout: float | None = None
    ) -> None:
        """`ref` is the memory ref on the remote. `timeout` limits the total seconds of all network commands.

        Without a `timeout`, git may prompt for credentials.
        """
        self.repository = repository
        self.name = name
        self.ref = ref
        self.tracking_ref = tracking_ref
        self.deadline = Deadline(timeout)
        # Each is the remote's name or one of its push URLs.
        self._source = name
        self._destination = name

    @property
    def refspec(self) -> str:
        """A glob refspec, because an exact one makes `git fetch` fail while the ref is absent."""
        if self.ref == MEMORY_REF:
            return f"+refs/mindsave/*:{self.tracking_ref.rpartition('/')[0]}/*"
        return f"+{self.ref}*:{self.tracking_ref}*"

    @property
    def is_partial_clone(self) -> bool:
        return self.repository.config.get_value(f"remote.{self.name}.promisor") is not None

    @property
    def uses_fetch_url(self) -> bool:
        return self._source == self.name

    def list_push_targets(self) -> list[Remote]:
        """Return one `Remote` for each push URL. It fetches from that URL too, and shares this one's deadline."""
        urls = list_remote_urls(self.repository)
        fetch_urls = urls.get((self.name, "fetch"), [])
        push_urls = urls.get((self.name, "push"), [])
        targets = []
        for url in push_urls:
            target = copy(self)
            if url not in fetch_urls:
                target._source = url
                target.tracking_ref = self._derive_tracking_ref(url)
            if len(push_urls) > 1:
                target._destination = url
            targets.append(target)
        return targets or [self]

    def select_ref(self, ref: str) -> Remote:
        """Return a `Remote` for another memory ref at the same URL."""
        target = copy(self)
        target.ref = ref
        target.tracking_ref = self._derive_tracking_ref(f"{self._source} {ref}")
        return target

    def _derive_tracking_ref(self, location: str) -> str:
        return get_tracking_ref(f"{self.name}.{compute_digest(location)}")

    def list_refs(self, *patterns: str) -> set[str]:
        return set(self.read_refs(*patterns))

    def read_refs(self, *patterns: str) -> dict[str, str]:
        """Return the object id of each ref on the remote that matches one of `patterns`."""
        output = self._run_network_command("ls-remote", "--", self._source, *patterns)
        rows = [line.split("\t") for line in output.splitlines()]
        return {name: oid for oid, name in rows}

    def fetch_memory(self, refetch: bool = False) -> str | None:
        """Return the remote's tip, or None if it has no memory. `refetch` also downloads the objects that are here."""
        options = [*_FETCH_OPTIONS, "--prune", "--refmap="]
        if refetch:
            options.append("--refetch")
        if os.path.exists(os.path.join(self.repository.common_directory, "shallow")):
            options.append(_FULL_DEPTH_OPTION)
        if self.is_partial_clone:
            options.append("--no-filter")
        self._run_network_command("fetch", *options, "--", self._source, self.refspec)
        return self.repository.refs.read_ref(self.tracking_ref)

    def fetch_missing_blobs(self, remote_tip: str, local_tip: str | None) -> None:
        """In a partial clone, fetch the blobs of `remote_tip` in one request. Git would fetch them one at a time."""
        if not self.is_partial_clone:
            return
        revisions = [remote_tip, "--not", local_tip] if local_tip else [remote_tip]
        object_lines = self.repository.git.run("rev-list", "--objects", "--missing=print", *revisions).splitlines()
        missing_oids = [line.removeprefix("?") for line in object_lines if line.startswith("?")]
        if missing_oids:
            fetch = ("fetch", *_FETCH_OPTIONS, "--filter=blob:none", "--stdin", "--", self.name)
            self._run_network_command("-c", "fetch.negotiationAlgorithm=noop", *fetch, stdin=encode_lines(missing_oids))

    def push_memory(self, tip: str, replaced_tip: str | None = None) -> Refusal | None:
        """Return None if the remote accepted `tip`. A purge passes `replaced_tip` to overwrite that commit."""
        refusal = self._push_ref(self.ref, tip, replaced_tip)
        if not refusal:
            self.repository.git.run("update-ref", self.tracking_ref, tip)
        return refusal

    def delete_ref(self, ref: str, expected_oid: str) -> Refusal | None:
        """Delete `ref` on the remote if it is still at `expected_oid`. Return None on success."""
        return self._push_ref(ref, "", expected_oid)

    def _push_ref(self, ref: str, new_oid: str, replaced_oid: str | None) -> Refusal | None:
        options = list(_PUSH_OPTIONS)
        if replaced_oid:
            options.append(f"--force-with-lease={ref}:{replaced_oid}")
        try:
            self._run_network_command("push", *options, "--", self._destination, f"{new_oid}:{ref}")
        except GitFailed as error:
            refusal = parse_refusal(str(error))
            if not refusal:
                raise
            return refusal
        return None

    def _run_network_command(self, *arguments: str, stdin: bytes = b"") -> str:
        """An error quotes the URL and the server's output, so it is sanitized and redacted."""
        try:
            with self.deadline.measure_command() as timeout:
                return self.repository.git.run(*arguments, stdin=stdin, timeout=timeout)
        except GitFailed as error:
            raise GitFailed(redact_text(sanitize_text(str(error)))) from None


def list_remote_urls(repository: Repository) -> dict[tuple[str, str], list[str]]:
    """Return the URLs after git's `insteadOf` rewriting, by remote name and direction: `fetch` or `push`."""
    urls: dict[tuple[str, str], list[str]] = {}
    output = repository.git.run("remote", "--verbose")
    for name, url, direction in re.findall(r"(?m)^([^\t\n]+)\t(.*) \((fetch|push)\)", output):
        urls.setdefault((name, direction), []).append(url)
    return urls
