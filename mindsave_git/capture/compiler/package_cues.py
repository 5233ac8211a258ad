"""Compile prohibitions of packages that only the rest of the instruction identifies as packages."""

import re

from mindsave_git.capture.compiler.new_dependencies import MANIFEST_PATTERN
from mindsave_git.capture.compiler.packages import can_be_package_name, compile_packages, read_known_packages
from mindsave_git.capture.compiler.path_names import is_directory_name
from mindsave_git.capture.compiler.tokens import split_tokens
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check

_PACKAGE_CUE_PATTERN = (
    r"(?i)\b(?:unmaintained|abandoned|librar(?:y|ies)|libs?|dependency|deps?|crates?|gems?|npm|pypi|nuget|install\w*"
    r"|bundle size|already have|licen[sc]e|a?gpl|cves?|bloat\w*|too heavy|sdk|framework)\b|这个[库包]|依赖|框架"
    r"|漏洞|维护了|太重|体积"
)
_NO_NEW_DEPENDENCY_PATTERN = (
    r"(?i)\b(?:work with|stick (?:to|with)|make do with|only use|use only) (?:what(?:'s| is| we) (?:already )?"
    r"(?:have )?(?:installed|in (?:package\.json|requirements|pyproject|go\.mod|cargo\.toml))"
    r"|(?:the )?(?:existing|current|installed) (?:dep|packages|librar))"
    r"|\b(?:dependencies|deps|dependency list) (?:is|are|stays?) (?:frozen|fixed|locked|final|as (?:is|they are))\b"
    r"|\b(?:nothing|no packages) from (?:npm|pypi|crates\.io)|\bzero[- ](?:runtime )?dep(?:s|endenc\w+)\b"
    r"|\bno (?:adding|installing)(?: or \w+)? (?:new |any )?(?:dep|packages|librar)"
    r"|\bnew (?:dependenc\w+|deps?|packages?|librar\w+) (?:needs?|requires?) (?:my |an? )?(?:ok|approval|sign)"
    r"|\bno (?:new |extra |more |third-party |external )+(?:go modules|pods|\w+ (?:deps|dependencies))(?:[.,;]|$)"
    rf"|\bnothing new (?:goes )?in(?:to)? {MANIFEST_PATTERN}"
    rf"|(?:别|不要)(?:给我|再|乱)*安?装(?:一堆|那么多)[^,，。]{{0,8}}[包库]"
    r"|只用(?:现有|已有|已经?安?装)的?(?:依赖|库|包)|零依赖|依赖[^,，。]{0,4}(?:冻结|锁死|不再[增加])"
)
# The group is the name of the rejected package.
_REJECTION_PATTERNS = (
    r"\b(?:not a fan of|no need for|(?:does|do)(?:n'?t| not) need|(?:got|get) rid of"
    r"|(?:moved|migrated) (?:away from|off)"
    r"|ripped out|ditched|say no to|can do without) ([^,;]+?)(?=[,;]|\. |\.?$)",
    r"\b(?:removed|dropped|uninstalled|took out) ([^,;]+?) (?:on purpose|deliberately|for a reason|for good)",
    r"(?:不想|不打算|不考虑|没必要|用不着|不需要)再?(?:引入|使用|用|上|装|接入?)?([^,，。;；]+)",
    r"不接入?([^,，。;；]+)",
)


def compile_rejected_packages(text: str) -> list[Check]:
    """Return checks for the known packages in a rejection such as "we got rid of X"."""
    checks = []
    for pattern in _REJECTION_PATTERNS:
        for name in re.findall(pattern, text, re.IGNORECASE):
            checks += compile_packages(split_tokens(name), [])
    return checks


def compile_dependency_freeze(text: str) -> list[Check]:
    """Return a check for all new dependencies if `text` is like "work with what is installed"."""
    return [{"package": "*"}] if re.search(_NO_NEW_DEPENDENCY_PATTERN, text) else []


def compile_unknown_packages(prohibitions: list[Prohibition], allowed_packages: list[str]) -> list[Check]:
    """Return a check for each prohibition such as "use X" whose instruction is about packages."""
    checks: list[Check] = []
    for prohibition in prohibitions:
        tokens = split_tokens(prohibition.subject)
        objects = [token for token in tokens if not token.is_verb]
        if len(objects) != 1 or objects[0].verb_class not in ("", "use", "add"):
            continue
        name = objects[0].text
        if not can_be_package_name(objects[0]) or name.lower() in allowed_packages or re.search("(?:s|ing)$", name):
            continue
        if is_directory_name(name):
            continue
        if re.search(_PACKAGE_CUE_PATTERN, prohibition.sentence) or _prefers_known_package(prohibition):
            check: Check = {"package": name}
            if prohibition.paths:
                check["paths"] = prohibition.paths.copy()
            checks.append(check)
    return checks


def _prefers_known_package(prohibition: Prohibition) -> bool:
    tokens = split_tokens(", ".join(prohibition.allowed_texts))
    return any(read_known_packages(tokens, index)[0] for index in range(len(tokens)))
