"""Recognize rule files and the files of a memory bank by their paths."""

import re
from typing import Literal

type AgentFileRole = Literal["rules", "context", "decisions", "lessons", "reference"]

_EXTENSIONLESS_RULE_FILE = r"\.(?:cline|cursor|windsurf|roo)rules(?:-\w+)?"
_RULE_DIRECTORY = rf"/(?:{_EXTENSIONLESS_RULE_FILE}|\.\w+/rules(?:-\w+)?)/"
_MEMORY_BANK_DIRECTORY = r"/\.?memory[-_ ]?bank/"
_OUTDATED_DIRECTORY = r"(?:^|/)(?:archived?|archives|templates?|examples?|backups?)/"
# Each pattern matches a lowercase file name without its extension, separators and numeric prefix.
_NAME_PATTERNS: dict[AgentFileRole, str] = {
    "context": r"\w*activecontext|currentcontext|(?:当前|活动|活跃)上下文",
    "decisions": r"decisions?(?:log)?|决策(?:日志|记录)?",
    "lessons": r"lessons(?:learn(?:ed|t))?|learnings|经验教训",
    "rules": r"agents?|claude|gemini|codebuddy|\w*instructions|\w*conventions|(?:project)?rules|\w*(?:约定|规范|规则)",
    "reference": r"systempatterns|techcontext|productcontext|projectbrief",
}


def is_extensionless_rule_file(path: str) -> bool:
    return bool(re.fullmatch(_EXTENSIONLESS_RULE_FILE, path.lower().rpartition("/")[2]))


def is_in_memory_bank(absolute_path: str) -> bool:
    return bool(re.search(_MEMORY_BANK_DIRECTORY, absolute_path.lower()))


def get_agent_file_role(relative_path: str, absolute_path: str) -> AgentFileRole | None:
    """`relative_path` is relative to the imported directory. Both paths have `/` as the separator."""
    relative_path = relative_path.lower()
    if re.search(_OUTDATED_DIRECTORY, relative_path):
        return None
    stem = relative_path.rpartition("/")[2].rpartition(".")[0]
    name = re.sub(r"[\W\d_]", "", stem)
    for role, pattern in _NAME_PATTERNS.items():
        if re.fullmatch(pattern, name):
            return role
    if is_extensionless_rule_file(relative_path) or relative_path.endswith(".mdc"):
        return "rules"
    if re.search(_RULE_DIRECTORY, absolute_path.lower()):
        return "rules"
    return "reference" if is_in_memory_bank(absolute_path) else None
