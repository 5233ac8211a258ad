"""Convert a unified diff, a patch in the format of Codex's `apply_patch`, or text replacements to edits."""

from mindsave_git.analysis.model import FileAccess, FileEdit
lazy from mindsave_git.analysis.model import FileReader, Replacement
lazy from mindsave_git.entries.types import PathAction

# Replacing every occurrence multiplies the length of the new fragment, so the payload's limit does not bound it.
_MAX_REPLACED_TEXT_LENGTH = 2**24
_ACTIONS_BY_HEADER: dict[str, PathAction] = {
    "*** Add File: ": "create",
    "*** Update File: ": "modify",
    "*** Delete File: ": "delete",
    "*** Move to: ": "create",
    "rename from ": "delete",
    "rename to ": "create",
}


class _Hunk:
    """The lines of a file region before and after a change. Context lines are in both lists."""

    def __init__(self) -> None:
        self.old_lines: list[str] = []
        self.new_lines: list[str] = []

    def add_line(self, line: str) -> None:
        """Add a line of a patch according to its prefix. An empty line is context."""
        prefix = line[:1]
        if prefix in ("-", " ", ""):
            self.old_lines.append(line[1:])
        if prefix in ("+", " ", ""):
            self.new_lines.append(line[1:])

    def join_lines(self) -> tuple[str, str]:
        """Return the old text and the new text."""
        return "\n".join(self.old_lines), "\n".join(self.new_lines)


def parse_diff(diff: str) -> list[FileEdit]:
    """Return one edit per file in a unified diff. Its texts are the concatenated hunks of that file."""
    files: list[tuple[str, _Hunk]] = []
    old_header = ""
    current_hunk: _Hunk | None = None
    lines = diff.split("\n")
    for index, line in enumerate(lines):
        # Inside a hunk, `--- text` is a removed line unless the remaining lines of a file header follow it.
        if line.startswith("diff ") or (line.startswith("--- ") and _continues_file_header(lines, index + 1)):
            old_header = line
            current_hunk = None
        elif current_hunk is None and line.startswith("+++ "):
            is_deletion = line.startswith("+++ /dev/null")
            path = _parse_diff_path(old_header if is_deletion else line)
            files.append((path, _Hunk()))
        elif line.startswith("@@") and files:
            _, current_hunk = files[-1]
        elif current_hunk is not None:
            current_hunk.add_line(line)
    return [FileEdit(path, *hunk.join_lines()) for path, hunk in files]


def subtract_parent(edits: list[FileEdit], parent_edits: list[FileEdit]) -> list[FileEdit]:
    """Reduce the `edits` of a merge to what another parent lacks too. `parent_edits` start from that parent."""
    parent_texts_by_path = {edit.path: edit.old_text for edit in parent_edits}
    remaining_edits = []
    for edit in edits:
        if edit.path in parent_texts_by_path:
            # A line of either parent counts as old.
            old_text = f"{edit.old_text}\n{parent_texts_by_path[edit.path]}"
            remaining_edits.append(FileEdit(edit.path, old_text, edit.new_text))
    return remaining_edits


def list_binary_paths(diff: str) -> list[str]:
    """Return the added and modified files for which git's `diff` has no lines, because git treats them as binary."""
    paths = []
    for line in diff.split("\n"):
        if line.startswith("Binary files ") and not line.endswith("/dev/null differ"):
            paths.append(line.removesuffix(" differ").rpartition(" and ")[2].strip('"').removeprefix("b/"))
    return paths


def _continues_file_header(lines: list[str], index: int) -> bool:
    """Return whether the line at `index` is a `+++` header and the line after it starts a hunk."""
    return index + 1 < len(lines) and lines[index].startswith("+++ ") and lines[index + 1].startswith("@@ -")


def _parse_diff_path(header: str) -> str:
    """Return the path in a `---` or `+++` line, without quotes, timestamp and `a/` or `b/` prefix."""
    quoted_path = header[len("+++ ") :].partition("\t")[0]
    path = quoted_path.strip('"')
    if path.startswith(("a/", "b/")):
        return path.partition("/")[2]
    return path


def parse_apply_patch(patch: str, read_file: FileReader) -> list[FileEdit]:
    """Return one edit per file that `patch` adds, updates or deletes. `read_file` receives the paths as written."""
    edits = []
    for path, hunks in _split_apply_patch(patch).items():
        replacements = [(*hunk.join_lines(), False) for hunk in hunks if hunk.old_lines or hunk.new_lines]
        edits.append(apply_replacements(path, read_file(path), replacements))
    return edits


def list_patch_paths(patch: str) -> list[str]:
    """Return the paths in the headers of an `apply_patch` patch, including the targets of `*** Move to:`."""
    paths = []
    for line in patch.split("\n"):
        if path := _parse_header_value(line, separator=": "):
            paths.append(path.strip())
    return paths


def list_patch_accesses(patch: str) -> list[FileAccess]:
    """Return what an `apply_patch` patch or a unified diff does to each file. A move deletes its source."""
    accesses: list[FileAccess] = []
    previous_line = ""
    for line in patch.split("\n"):
        if line.startswith("*** Move to: ") and accesses:
            accesses.append(FileAccess(accesses[-1].path, "delete"))
        for header, action in _ACTIONS_BY_HEADER.items():
            if line.startswith(header):
                accesses.append(FileAccess(line.removeprefix(header).strip(), action))
        if line.startswith("+++ ") and previous_line.startswith("--- "):
            accesses.append(_parse_diff_access(previous_line, line))
        previous_line = line
    return accesses


def _parse_diff_access(old_header: str, new_header: str) -> FileAccess:
    if new_header.startswith("+++ /dev/null"):
        return FileAccess(_parse_diff_path(old_header), "delete")
    return FileAccess(_parse_diff_path(new_header), "create" if old_header.startswith("--- /dev/null") else "modify")


def _split_apply_patch(patch: str) -> dict[str, list[_Hunk]]:
    """Return the hunks of each path. Lines before the first file header are discarded."""
    hunks_by_path = {}
    current_hunks = [_Hunk()]
    for line in patch.strip("\n").split("\n"):
        if line.startswith("@@"):
            current_hunks.append(_Hunk())
        elif not line.startswith("***"):
            current_hunks[-1].add_line(line)
        else:
            path = _parse_header_value(line, separator=" File: ")
            if path is not None:
                current_hunks = [_Hunk()]
                hunks_by_path[path.strip()] = current_hunks
    return hunks_by_path


def _parse_header_value(line: str, separator: str) -> str | None:
    """Return the text after `separator` in a header such as `*** Add File: path`, or None for any other line."""
    if not line.startswith("*** ") or separator not in line:
        return None
    return line.partition(separator)[2]


def apply_replacements(path: str, text: str, replacements: list[Replacement]) -> FileEdit:
    """Return the edit that applies `replacements` to `text` in order.

    An empty old fragment appends to the text. If an old fragment is not found, or the result would be too long, the
    edit consists of only the fragments.
    """
    new_text = text
    for old_fragment, new_fragment, replaces_all in replacements:
        if not old_fragment:
            new_text = f"{new_text}\n{new_fragment}".lstrip("\n")
            continue
        count = new_text.count(old_fragment) if replaces_all else int(old_fragment in new_text)
        if not count or len(new_text) + count * len(new_fragment) > _MAX_REPLACED_TEXT_LENGTH:
            old_fragments, new_fragments, _ = zip(*replacements, strict=True)
            return FileEdit(path, "\n".join(old_fragments), "\n".join(new_fragments))
        new_text = new_text.replace(old_fragment, new_fragment, count)
    return FileEdit(path, text, new_text)
