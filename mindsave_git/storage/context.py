"""Where an operation runs, who requested it, and the notices that it produces. It gives no access to entries."""

import os
from functools import cached_property
lazy from collections.abc import Callable

from mindsave_git.git.repository import Repository
from mindsave_git.notices import NoticeLog
lazy from mindsave_git.clients.environment import find_client_name, find_client_session
lazy from mindsave_git.entries.types import Scope
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.storage.journal import SessionLifetime

_MAX_SESSION_ID_LENGTH = 200


class Context:
    def __init__(
        self,
        cwd: str,
        repository: Repository | None,
        global_repository: Repository,
        get_session_lifetime: Callable[[str], SessionLifetime | None],
        *,
        agent: str,
        session_id: str,
        low_latency: bool,
    ) -> None:
        """With `low_latency`, an agent or git waits for the result, so slow maintenance is skipped."""
        self.cwd = cwd
        self.repository = repository
        # Settings and the author come from the user's repository. Outside one, they come from the global store.
        self.config_repository = repository or global_repository
        self.get_session_lifetime = get_session_lifetime
        self.low_latency = low_latency
        self.notices = NoticeLog()
        # True only while an action that an agent requested runs. Merges and hooks are never the agent's request.
        self.is_agent_request = False
        # Returns True in a hook whose event another hook handles. The guard then checks, but records nothing.
        self.is_duplicate_event: Callable[[], bool] = lambda: False
        # The id of the queued write that the operation commits. The commit records it, so that a retry can skip it.
        self.queued_write_id = ""
        self._explicit_agent = agent or os.environ.get("MINDSAVE_AGENT", "")
        self._explicit_session_id = session_id or os.environ.get("MINDSAVE_SESSION", "")

    def require_repository(self) -> Repository:
        if not self.repository:
            raise BadInput(f"{self.cwd} is not in a git repository. Run `git init` here, or use --scope global.")
        return self.repository

    @property
    def root(self) -> str:
        """The top of the working tree, or `cwd` if there is none."""
        if self.repository and self.repository.root:
            return self.repository.root
        return self.cwd

    @property
    def branch(self) -> str:
        return self.repository.refs.current_branch if self.repository else ""

    @property
    def default_scope(self) -> Scope:
        return "project" if self.repository else "global"

    @cached_property
    def author(self) -> str:
        return self.config_repository.config.get_author()

    @cached_property
    def agent(self) -> str:
        """The name of the agent client, or an empty string."""
        name = self._explicit_agent or find_client_name()
        return " ".join(name.split())

    @cached_property
    def session_id(self) -> str:
        """The id of the agent's session, or an empty string."""
        if self._explicit_session_id:
            return self._explicit_session_id[:_MAX_SESSION_ID_LENGTH]
        _, inherited_id = find_client_session()
        if not inherited_id:
            return ""
        # An MCP server keeps its initial environment after the client has started another session.
        lifetime = self.get_session_lifetime(inherited_id)
        if lifetime and lifetime.has_ended:
            return ""
        return inherited_id[:_MAX_SESSION_ID_LENGTH]
