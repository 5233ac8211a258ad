"""Choose the language of the generated headings."""

import os
import re

from mindsave_git.ai_state.state import FILE_NAMES, get_file_path, has_symbolic_link
from mindsave_git.git.repository import Repository
from mindsave_git.importers.ai_state_files.headings import resolve_heading_key
from mindsave_git.util.files import read_file

_HEADING_LINE = r"(?m)^[#＃]+(.*)"
_CJK_IDEOGRAPH = "[\u4e00-\u9fff]"


def detect_language(repository: Repository) -> str:
    """Return `zh` if a known heading or most headings are Chinese or, without headings, if `LANG` is Chinese."""
    headings = []
    for file_name in FILE_NAMES:
        path = get_file_path(repository, file_name)
        if not has_symbolic_link(path):
            headings += re.findall(_HEADING_LINE, read_file(path).decode("utf-8-sig", errors="ignore"))
    if not headings:
        return "zh" if os.environ.get("LANG", "").startswith("zh") else "en"
    chinese_headings = [heading for heading in headings if re.search(_CJK_IDEOGRAPH, heading)]
    if 2 * len(chinese_headings) > len(headings) or any(map(resolve_heading_key, chinese_headings)):
        return "zh"
    return "en"
