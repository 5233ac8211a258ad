"""Resolve a path on a file system that ignores letter case or Unicode normalization, as those of macOS do."""

import os
import sys
lazy import unicodedata


def resolve_relative_spelling(absolute_path: str, root: str) -> str | None:
    """Return `absolute_path` relative to `root` in the spelling that git reports, or None if it is outside `root`."""
    root_names = root.rstrip(os.sep).split(os.sep)
    names = absolute_path.rstrip(os.sep).split(os.sep)
    path_root = os.sep.join(names[: len(root_names)]) or os.sep
    if path_root != root and not _is_alias(path_root, root):
        return None
    directory = root
    resolved_names = []
    for name in names[len(root_names) :]:
        resolved_name = _compose_name(directory, _find_stored_name(directory, name))
        resolved_names.append(resolved_name)
        directory = os.path.join(directory, resolved_name)
    return "/".join(resolved_names)


def _find_stored_name(directory: str, name: str) -> str:
    """Return the entry of `directory` that `name` opens. List the directory only if it accepts another spelling."""
    path = os.path.join(directory, name)
    variants = _list_variants(name)
    if not any(_is_same_file(path, os.path.join(directory, variant)) for variant in variants):
        return name
    try:
        stored_names = os.listdir(directory)
    except OSError:
        return name
    if name in stored_names:
        return name
    folded_name = _fold_name(name)
    for stored_name in stored_names:
        if _fold_name(stored_name) == folded_name and _is_same_file(path, os.path.join(directory, stored_name)):
            return stored_name
    return name


def _list_variants(name: str) -> set[str]:
    variants = {name.lower(), name.upper()}
    if not name.isascii():
        variants.add(unicodedata.normalize("NFC", name))
        variants.add(unicodedata.normalize("NFD", name))
    return variants - {name}


def _compose_name(directory: str, name: str) -> str:
    """Return `name` in NFC if that opens the same file, as git does with `core.precomposeUnicode`."""
    if name.isascii():
        return name
    composed_name = unicodedata.normalize("NFC", name)
    if composed_name == name:
        return name
    path = os.path.join(directory, name)
    if _is_same_file(path, os.path.join(directory, composed_name)):
        return composed_name
    # A missing file cannot be compared, but the file systems of macOS ignore normalization.
    if sys.platform == "darwin" and not os.path.lexists(path):
        return composed_name
    return name


def _is_alias(first_path: str, second_path: str) -> bool:
    return _fold_name(first_path) == _fold_name(second_path) and _is_same_file(first_path, second_path)


def _fold_name(name: str) -> str:
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFD", name).casefold()


def _is_same_file(first_path: str, second_path: str) -> bool:
    try:
        return os.path.samestat(os.lstat(first_path), os.lstat(second_path))
    except OSError, ValueError:
        return False
