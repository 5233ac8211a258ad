"""The location of the user-level manifest, and the clients that it lists."""

import os

from mindsave_git.storage.config import get_home_directory
from mindsave_git.util.files import read_state_file


def get_user_manifest_path() -> str:
    return os.path.join(get_home_directory(), "setup", "manifest.json")


def list_user_client_names() -> list[str]:
    """Return the clients that `init --global` has installed. An unreadable manifest lists none."""
    try:
        return list(read_state_file(get_user_manifest_path()).get("agents", ()))
    except OSError:
        return []
