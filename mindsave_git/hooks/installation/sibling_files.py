"""Mirror the other files of the hooks directory next to a hook that was moved aside, since hooks find them by `$0`."""

import os
import shutil

from mindsave_git.util.files import read_file, remove_file, write_atomically

# This file in the backup directory lists the names of the copies, one on each line.
_COPY_LIST_NAME = ".mindsave-copies"


def mirror_sibling_file(backup_directory: str, name: str) -> None:
    """Create a symbolic link to the file or directory `name`, or a copy where links are not permitted."""
    path = os.path.join(backup_directory, name)
    try:
        os.symlink(_get_link_target(name), path)
    except OSError:
        list_path = os.path.join(backup_directory, _COPY_LIST_NAME)
        write_atomically(list_path, read_file(list_path) + os.fsencode(f"{name}\n"))
        source_path = os.path.join(backup_directory, _get_link_target(name))
        if os.path.isdir(source_path):
            shutil.copytree(source_path, path)
        elif os.path.exists(source_path):
            shutil.copy2(source_path, path)


def remove_sibling_mirrors(backup_directory: str) -> None:
    """Remove the links and the copies that `mirror_sibling_file` created."""
    list_path = os.path.join(backup_directory, _COPY_LIST_NAME)
    copied_names = os.fsdecode(read_file(list_path)).splitlines()
    for name in os.listdir(backup_directory):
        path = os.path.join(backup_directory, name)
        is_link = os.path.islink(path) and os.readlink(path) == _get_link_target(name)
        if name in copied_names and os.path.isdir(path):
            shutil.rmtree(path, ignore_errors=True)
        elif name in copied_names or is_link:
            os.remove(path)
    remove_file(list_path)


def _get_link_target(name: str) -> str:
    return os.path.join("..", "hooks", name)
