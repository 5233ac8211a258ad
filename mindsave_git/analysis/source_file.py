"""One version of a file, prepared for line comparison and for searches outside its comments."""

from bisect import bisect
from itertools import accumulate

from mindsave_git.analysis.languages import detect_language
from mindsave_git.analysis.model import SourceLocation

SHELL_SCRIPT_EXTENSIONS = (".sh", ".bash", ".zsh")


class SourceFile:
    """`text` has LF line endings and no byte order mark. `lines` has no comments, and its whitespace is collapsed."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n")
        self.language = detect_language(path)
        self.is_shell_script = path.endswith(SHELL_SCRIPT_EXTENSIONS) or _has_shell_shebang(self.text)
        self.masked_source = self.language.mask_source(self.text)
        masked_lines = self.masked_source.without_comments.split("\n")
        self.lines = [" ".join(line.split()) for line in masked_lines]
        self._line_end_offsets = list(accumulate(len(line) + 1 for line in masked_lines))

    def locate_offset(self, offset: int) -> SourceLocation:
        """Return the line that contains `offset`. An offset past the end of the text has the last line's excerpt."""
        line_index = bisect(self._line_end_offsets, offset)
        excerpt = self.lines[min(line_index, len(self.lines) - 1)]
        return SourceLocation(self.path, line_index + 1, excerpt)


def _has_shell_shebang(text: str) -> bool:
    return text.startswith("#!") and text.partition("\n")[0].endswith("sh")
