"""Read one rule file: the text that may have rules, and the globs to which they apply."""

import os
import re

from mindsave_git.capture.rule_file_paths import find_scope_directory
from mindsave_git.errors import BadInput
from mindsave_git.util.text import blank_lines, decode_text, strip_ansi_and_nbsp
lazy from mindsave_git.importers.markdown_parser import split_front_matter

MAX_RULE_FILE_BYTES = 2**18
MAX_RULE_FILE_LINES = 5000

# Our own instruction block, a comment or an example in tags. One that is not closed extends to the end of the file.
_IGNORED_SPAN = re.compile(
    r"(?ims)^[ \t]*(?:<!-- git mindsave: begin -->.*?(?:<!-- git mindsave: end -->|\Z)"
    r"|<!--.*?(?:-->|\Z)|<((?:\w+[-_])?examples?)\b[^<>\n]*>.*?(?:</\1>|\Z))"
    r"|^[ \t]*</?[a-z][^<>\n]*>[ \t]*$"
)
_GLOB_FIELD = re.compile(r"(?im)^(?:globs|paths|applyTo)[ \t]*:(.*(?:\n(?:[ \t]|-).*)*)")
_ALWAYS_APPLY_FIELD = re.compile(r"(?im)^(?:alwaysApply[ \t]*:[ \t]*true|trigger[ \t]*:[ \t]*always_on)\b")
# A comma inside braces does not end a glob.
_GLOB = re.compile(r"(?:\{[^{}\n]*\}|[^,\n])+")
_UNIVERSAL_GLOBS = ("*", "**", "**/*")
_YAML_NULLS = ("", "null", "~")


def read_rule_file(root: str, path: str) -> tuple[str, list[str]]:
    """Return the body of `path`, with its line numbers preserved, and its globs. No globs means every path.

    Raise `BadInput` if the file cannot be read. A link to a file outside the working tree has an empty body.
    """
    real_path = os.path.realpath(os.path.join(root, path))
    if not real_path.startswith(os.path.join(os.path.realpath(root), "")) or not os.path.isfile(real_path):
        return "", []
    try:
        with open(real_path, "rb") as file:
            content = file.read(MAX_RULE_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_RULE_FILE_BYTES:
        raise BadInput(f"{path} is over the limit of {MAX_RULE_FILE_BYTES // 2**10} KiB. Split it up.")
    text = strip_ansi_and_nbsp(decode_text(content, path))
    if text.count("\n") > MAX_RULE_FILE_LINES:
        raise BadInput(f"{path} is over the limit of {MAX_RULE_FILE_LINES:,} lines. Split it up.")
    front_matter = ""
    if text.lstrip().startswith("---"):
        front_matter, body = split_front_matter(text)
        text = blank_lines(text.removesuffix(body)) + body
    text = _IGNORED_SPAN.sub(lambda match: blank_lines(match[0]), text)
    return text, _prefix_globs(find_scope_directory(path) or "", _parse_globs(front_matter))


def _parse_globs(front_matter: str) -> list[str]:
    """A YAML parser would refuse Cursor's unquoted `globs: *.ts,*.tsx`."""
    field_match = _GLOB_FIELD.search(front_matter)
    if not field_match or _ALWAYS_APPLY_FIELD.search(front_matter):
        return []
    value = re.sub(r"\s#.*", "", field_match[1]).strip()
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1]
    globs = [item.strip().removeprefix("- ").strip(" \"'") for item in _GLOB.findall(value)]
    return [glob.removeprefix("./") for glob in globs if glob not in _YAML_NULLS]


def _prefix_globs(directory: str, globs: list[str]) -> list[str]:
    """Convert `globs`, which are relative to `directory`, to globs from the root."""
    prefix = f"{directory}/" if directory else ""
    included_globs = [glob for glob in globs if not glob.startswith("!")]
    excluded_globs = [f"!{prefix}{glob[1:]}" for glob in globs if glob.startswith("!")]
    if not included_globs or any(glob in _UNIVERSAL_GLOBS for glob in included_globs):
        included_globs = ["**"] if directory else []
    return [prefix + glob for glob in included_globs] + excluded_globs
