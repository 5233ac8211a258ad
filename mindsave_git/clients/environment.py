"""Identify the client that started this process from its environment."""

import os

from mindsave_git.clients.registry import CLIENT_NAMES, DEFAULT_CLIENT_NAME, REGISTRATIONS


def find_client_session() -> tuple[str, str]:
    """Return the client's name and session id, or two empty strings.

    The default client is checked last, because another client can inherit its variable or set it for compatibility.
    """
    other_names = [name for name in CLIENT_NAMES if name != DEFAULT_CLIENT_NAME]
    for name in (*other_names, DEFAULT_CLIENT_NAME):
        variable = REGISTRATIONS[name].session_variable
        if variable and os.environ.get(variable):
            return name, os.environ[variable]
    return "", ""


def find_client_name() -> str:
    """Return the client's name, or an empty string. Some clients mark their shell but export no session id."""
    session_client_name, _ = find_client_session()
    if session_client_name:
        return session_client_name
    for name, registration in REGISTRATIONS.items():
        if any(os.environ.get(variable) for variable in registration.shell_variables):
            return name
    return ""


def is_agent_shell() -> bool:
    """Return whether an agent runs this process. `isatty` cannot tell, because some agents use a pseudoterminal."""
    variables = {"MINDSAVE_AGENT"}
    for registration in REGISTRATIONS.values():
        variables.update([registration.session_variable, *registration.shell_variables])
    return any(os.environ.get(variable) for variable in variables)
