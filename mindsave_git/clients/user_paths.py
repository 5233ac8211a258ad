"""Where a user-level client's files are on this machine."""

import os

lazy from mindsave_git.clients.base import Client

_DEFAULT_CONFIG_DIRECTORY = "~/.config"


def relocate_user_path(client: Client, path: str) -> str:
    """Apply the client's `home_variable`, or else XDG_CONFIG_HOME, to `path`. The result can start with `~/`."""
    relocations: dict[str, str] = {}
    if client.home_variable and os.environ.get(client.home_variable):
        directory = os.path.expanduser(os.environ[client.home_variable])
        relocations |= client.build_relocations(os.path.abspath(directory))
    config_directory = os.environ.get("XDG_CONFIG_HOME", "")
    # The XDG specification says that a relative path is invalid.
    if os.path.isabs(config_directory):
        relocations.setdefault(_DEFAULT_CONFIG_DIRECTORY, config_directory)
    for default_path, new_path in relocations.items():
        if path == default_path or path.startswith(f"{default_path}/"):
            return abbreviate_home(os.path.normpath(new_path + path.removeprefix(default_path)))
    return path


def abbreviate_home(absolute_path: str) -> str:
    """Replace the user's home directory with `~`, so that each file has one spelling."""
    home_prefix = os.path.join(os.path.expanduser("~"), "")
    if not absolute_path.startswith(home_prefix):
        return absolute_path
    return "~/" + absolute_path.removeprefix(home_prefix).replace(os.sep, "/")
