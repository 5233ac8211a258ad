"""Compare the two texts of an edit by lines, for the checks that match file content."""

from collections import Counter

from mindsave_git.analysis.model import SourceLocation
lazy from mindsave_git.analysis.model import ActionAnalysis, FileEdit

_MAX_EXCERPT_LENGTH = 200


class LineDiff:
    """The lines of both texts of `edit`."""

    def __init__(self, edit: FileEdit) -> None:
        self.edit = edit
        self.old_lines = edit.old_text.split("\n")
        self.new_lines = edit.new_text.split("\n")
        self.added_text = "\n".join(Counter(self.new_lines) - Counter(self.old_lines))

    def get_changed_region(self, context_line_count: int) -> str:
        """Return the new text from the first to the last change, deletions included, with lines of context."""
        start_index = _count_common_lines(self.old_lines, self.new_lines)
        suffix_length = _count_common_lines(self.old_lines[start_index:][::-1], self.new_lines[start_index:][::-1])
        end_index = len(self.new_lines) - suffix_length
        return "\n".join(self.new_lines[max(0, start_index - context_line_count) : end_index + context_line_count])

    def locate_line(self, line_number: int) -> SourceLocation:
        excerpt = " ".join(self.new_lines[line_number - 1].split())
        return SourceLocation(self.edit.path, line_number, excerpt[:_MAX_EXCERPT_LENGTH])


def _count_common_lines(old_lines: list[str], new_lines: list[str]) -> int:
    for index, (old_line, new_line) in enumerate(zip(old_lines, new_lines, strict=False)):
        if old_line != new_line:
            return index
    return min(len(old_lines), len(new_lines))


def list_text_edits(analysis: ActionAnalysis) -> list[FileEdit]:
    """Return the edits that change a text file. The script of `python -c` is analyzed as an edit, but is not a file."""
    edits = []
    for edit in analysis.edits:
        is_inline_script = edit.path.rpartition("/")[2].startswith("(inline)")
        if not is_inline_script and edit.new_text != edit.old_text and "\0" not in edit.new_text:
            edits.append(edit)
    return edits


class Occurrence:
    """A match in `lines`, starting at `line_number`. Its keys ignore whitespace, so formatting does not change them."""

    def __init__(self, line_number: int, lines: list[str]) -> None:
        self.line_number = line_number
        self.text_key = "".join("".join(lines).split())
        self.first_line_key = "".join("".join(lines[:1]).split())


class OccurrenceDiff:
    """The matches of one check in both texts of an edit."""

    def __init__(self, diff: LineDiff, old_occurrences: list[Occurrence], new_occurrences: list[Occurrence]) -> None:
        self.diff = diff
        self.old_occurrences = old_occurrences
        self.new_occurrences = new_occurrences


def locate_new_occurrences(changes: list[OccurrenceDiff]) -> list[SourceLocation]:
    """Return the locations of the occurrences that are not unchanged, moved or edited. `changes` is consumed."""
    for change in changes:
        _remove_equal_pairs([change], "text_key")
    _remove_equal_pairs(changes, "text_key")
    locations: list[SourceLocation] = []
    for change in changes:
        _remove_equal_pairs([change], "first_line_key")
        # Each remaining old occurrence is taken to be the previous version of a new one.
        added_occurrences = change.new_occurrences[len(change.old_occurrences) :]
        line_numbers = dict.fromkeys(occurrence.line_number for occurrence in added_occurrences)
        locations += map(change.diff.locate_line, line_numbers)
    return locations


def _remove_equal_pairs(changes: list[OccurrenceDiff], key_name: str) -> None:
    old_counts: Counter[str] = Counter()
    new_counts: Counter[str] = Counter()
    for change in changes:
        old_counts.update(getattr(occurrence, key_name) for occurrence in change.old_occurrences)
        new_counts.update(getattr(occurrence, key_name) for occurrence in change.new_occurrences)
    for change in changes:
        change.old_occurrences = _subtract_occurrences(change.old_occurrences, new_counts, key_name)
        change.new_occurrences = _subtract_occurrences(change.new_occurrences, old_counts, key_name)


def _subtract_occurrences(occurrences: list[Occurrence], counts: Counter[str], key_name: str) -> list[Occurrence]:
    """Return the `occurrences` in excess of `counts`, and decrement `counts` for the others."""
    remaining_occurrences = []
    for occurrence in occurrences:
        key = getattr(occurrence, key_name)
        if counts[key]:
            counts[key] -= 1
        else:
            remaining_occurrences.append(occurrence)
    return remaining_occurrences
