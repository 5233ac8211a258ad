"""Match paths against the globs of a `path` check."""

import os
import re

from mindsave_git.util.braces import expand_braces
from mindsave_git.util.globs import get_literal_prefix, is_path_selected
from mindsave_git.util.platform_paths import convert_to_portable_path


class PathGlob:
    """A glob without braces. As in `.gitignore`, one without a leading or inner slash matches at any depth."""

    def __init__(self, text: str) -> None:
        text = os.path.expanduser(text) if text.startswith("~/") else text
        text = convert_to_portable_path(text) if text[1:2] == ":" else text
        self._is_absolute = text.startswith("/")
        self._is_anchored = "/" in text.rstrip("/")
        self._text = text.removeprefix("./").strip("/")
        # `gen/**` also matches the directory `gen` itself.
        self._directory_text = self._text.removesuffix("/**").removesuffix("/*")
        # The path at or below which every match is, or "" if there is none.
        self.literal_prefix = get_literal_prefix(self._text) if self._is_anchored else ""
        self.literal_path = self._text if get_literal_prefix(self._text) == self._text else ""

    def matches_path(self, path: str, is_read: bool = False) -> bool:
        """`path` is relative to the root, or absolute if it is outside.

        A glob for any depth applies outside only to reads and to the user's dotfiles, so a copy in `/tmp` is allowed.
        """
        if not path or not self._text:
            return False
        if path.startswith("/"):
            matches_any_depth = not self._is_anchored or self._text.startswith("**/")
            is_in_scope = is_read or path.startswith(convert_to_portable_path(os.path.expanduser("~/.")))
            is_absolute_glob = self._is_absolute and bool(self.literal_prefix)
            if not is_absolute_glob and not (matches_any_depth and is_in_scope):
                return False
            path = path.lstrip("/")
        # The `./` prefix keeps a leading `!` from being read as a negation.
        if not self._is_anchored:
            return any(is_path_selected(component, [f"./{self._text}"]) for component in path.split("/"))
        if "/" not in self._text and not self.literal_path and self._text != "**":
            # `/*.md` matches only in the root directory.
            return "/" not in path and is_path_selected(path, [f"./{self._text}"])
        return is_path_selected(path, [f"./{self._text}", f"./{self._directory_text}"])

    def select_index_token(self) -> str:
        """Return a token that every matching path contains, or "" if there is none."""
        tokens = re.findall(r"(?<![a-z0-9*?])[a-z0-9]++(?![*?])|[^\x00-\x7f]", self._text.lower())
        if self._is_absolute:
            # A command can spell the leading components as `~`.
            tokens = tokens[-1:]
        return max(tokens, key=len, default="")


def parse_path_globs(texts: list[str]) -> list[PathGlob]:
    globs: list[PathGlob] = []
    for text in texts:
        globs += map(PathGlob, expand_braces(text.strip().replace("\\", "/").replace("\0", "")))
    return globs
