"""Compile an instruction that names the only directory in which files may be written."""

import re

from mindsave_git.capture.compiler.path_names import convert_to_glob, is_path_name
lazy from mindsave_git.entries.types import Check

_PATH = r"`?([\w.*-]*/[\w.*/-]*?)`?(?=\.?(?: |$)|[^\w./*`-])"
_VERB = r"(?:touch|edit|modify|change|work)"
_PATTERN = (
    rf"(?:^|[.;,] )(?:you (?:may|can) )?only {_VERB} (?:(?:files|code|things) )?(?:in|under"
    rf"|inside) {_PATH}(?! (?:and|or|if|when))"
    rf"|(?:^|[.;,] )(?:never|do not|don'?t) {_VERB} (?:(?:any )?files "
    rf"|anything )?outside (?:of )?{_PATH}(?! (?:and|or))"
    rf"|(?:^|[，。,] ?)你?只(?:能|准|许|允许)?(?:修?改|动) ?{_PATH}(?! ?[和或、])"
)


def compile_writable_paths(text: str) -> list[Check]:
    """Return a check for all files outside the directory in "only edit files under X", if `text` names no other."""
    if "/" not in text or not any(word in text.lower() for word in ("only", "outside", "只")):
        return []
    match = re.search(_PATTERN, text, re.IGNORECASE | re.ASCII)
    if not match or "/" in text[: match.start()] + text[match.end() :] or re.search("(?i)生成|generat", text):
        return []
    directory = match[1] or match[2] or match[3]
    if not is_path_name(directory) or "." in directory.rpartition("/")[2]:
        return []
    return [{"path": "*", "actions": ["create", "delete", "modify"], "unless": [convert_to_glob(directory)]}]
