"""Determine which refs a push updates, from the hook's input or else from the push's arguments and config."""

from functools import cached_property

from mindsave_git.git.repository import Repository
lazy from mindsave_git.hooks.push_process import PushArguments

# Each line of pre-push input has the local ref, the local object id, the remote ref and the remote object id.
_INPUT_FIELD_COUNT = 4


class RefUpdate:
    def __init__(self, source: str, revision: str, remote_ref: str, remote_oid: str | None = None) -> None:
        """`source` is the name that the refspec gives to `revision`. `remote_oid` is None if it is unknown."""
        self.source = source
        self.revision = revision
        self.remote_ref = remote_ref
        self.remote_oid = remote_oid


class PushPlan:
    def __init__(
        self, repository: Repository, remote_name: str, url: str, arguments: PushArguments, push_input: str | None
    ) -> None:
        """`push_input` is None if the caller has not forwarded it. `remote_name` can be a URL."""
        self._repository = repository
        self._arguments = arguments
        self._push_input = push_input
        self.remote_name = remote_name
        self.url = url

    @cached_property
    def updates(self) -> list[RefUpdate]:
        """The refs that the push creates or moves. Without the input, they include those that are up to date."""
        if self._push_input is not None:
            return _parse_push_input(self._push_input)
        updates = []
        for refspec in self._refspecs:
            updates += self._expand_refspec(refspec)
        return [update for update in updates if not self._is_excluded(update.remote_ref)]

    @cached_property
    def is_mirror_remote(self) -> bool:
        """Whether `remote.NAME.mirror` is set. Git refuses refspecs on the command line if it is."""
        if self._arguments.refspecs:
            return False
        return self._repository.git.query("config", "--type=bool", f"remote.{self.remote_name}.mirror") == "true"

    @property
    def is_mirror(self) -> bool:
        return self._arguments.is_mirror or self.is_mirror_remote

    def prunes_ref(self, remote_ref: str) -> bool:
        """Return whether the push deletes `remote_ref` for lack of a local ref. The input omits such deletions."""
        if self._repository.refs.read_ref(remote_ref) and not self._arguments.prunes:
            return False
        if not (self._arguments.prunes or self.is_mirror) or self._is_excluded(remote_ref):
            return False
        for refspec in self._refspecs:
            source, destination = _split_refspec(refspec)
            local_ref = _map_ref(remote_ref, destination, source) if "*" in source else None
            if local_ref and not self._repository.refs.read_ref(local_ref):
                return True
        return False

    @cached_property
    def _refspecs(self) -> list[str]:
        arguments = self._arguments
        if arguments.is_deletion:
            return []
        if self.is_mirror:
            return ["refs/*"]
        refspecs = list(arguments.refspecs)
        if arguments.includes_branches:
            refspecs.append("refs/heads/*")
        if arguments.includes_tags:
            refspecs.append("refs/tags/*")
        if not refspecs:
            refspecs = self._repository.git.query("config", "--get-all", f"remote.{self.remote_name}.push").split()
        return refspecs or ["HEAD"]

    def _expand_refspec(self, refspec: str) -> list[RefUpdate]:
        source, destination = _split_refspec(refspec)
        if not source or source.startswith("^"):
            return []
        if "*" not in source:
            return [RefUpdate(source, source, destination)]
        updates = []
        for local_ref in self._repository.refs.list_refs("refs"):
            remote_ref = _map_ref(local_ref, source, destination)
            if remote_ref:
                updates.append(RefUpdate(local_ref, local_ref, remote_ref))
        return updates

    def _is_excluded(self, remote_ref: str) -> bool:
        patterns = [refspec.removeprefix("^") for refspec in self._refspecs if refspec.startswith("^")]
        return any(_map_ref(remote_ref, pattern, pattern) for pattern in patterns)


def is_null_oid(oid: str) -> bool:
    return not oid.strip("0")


def _parse_push_input(push_input: str) -> list[RefUpdate]:
    """Omit deletions. The source can be an expression with spaces."""
    updates = []
    for line in push_input.splitlines():
        fields = line.rsplit(" ", _INPUT_FIELD_COUNT - 1)
        if len(fields) == _INPUT_FIELD_COUNT and not is_null_oid(fields[1]):
            updates.append(RefUpdate(*fields))
    return updates


def _split_refspec(refspec: str) -> tuple[str, str]:
    source, _, destination = refspec.removeprefix("+").partition(":")
    return source, destination or source


def _map_ref(ref: str, pattern: str, target_pattern: str) -> str | None:
    """Return the name that `target_pattern` gives to `ref`, or None if `ref` does not match `pattern`."""
    prefix, wildcard, suffix = pattern.partition("*")
    if not wildcard:
        return target_pattern if ref == pattern else None
    if not ref.startswith(prefix) or not ref.removeprefix(prefix).endswith(suffix):
        return None
    return target_pattern.replace("*", ref.removeprefix(prefix).removesuffix(suffix))
