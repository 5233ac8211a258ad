"""Recognize a prohibition of all new dependencies."""

import re

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.tokens import Token, get_word, is_item_end
lazy from mindsave_git.capture.compiler.model import Prohibition

MANIFEST_PATTERN = r"`?(?:package\.json|requirements\.txt|pyproject\.toml|cargo\.toml|go\.mod|gemfile|composer\.json)"
_ADDITION_PATTERN = (
    rf"(?i)\badd(?:ing)? anything (?:new |else )?to {MANIFEST_PATTERN}"
    rf"|往 ?{MANIFEST_PATTERN}`? ?里面?添?加(?:任何|新)?(?:东西|包|依赖)"
    r"|\binstall(?:ing)? anything (?:new|else)\.?$"
)
_VERB_CLASSES = ("", "use", "import", "install", "add")
# These nouns can also name the project's own code.
_AMBIGUOUS_NOUN_PREFIXES = ("module", "plugin", "framework", "sdk", "模块", "工具", "插件", "框架")
_THIRD_PARTY_WORDS = ("party", "third-party", "external", "第三方")
# These words restrict how a dependency is added, and not whether it is.
_MANNER_WORDS = ("globally", "global", "hand", "manually", "with", "via", "using", "全局", "手动")


def forbids_manifest_additions(prohibition: Prohibition) -> bool:
    """Return whether `prohibition` is like "add anything to package.json", which the grammar rewrites as an edit."""
    match = re.search(_ADDITION_PATTERN, prohibition.sentence)
    return match is not None and match[0].split()[-1] in prohibition.subject


def forbids_new_dependencies(tokens: list[Token]) -> bool:
    if any(token.text.lower() in _MANNER_WORDS for token in tokens):
        return False
    return any(_stands_for_any_dependency(tokens, index) for index in range(len(tokens)))


def _stands_for_any_dependency(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.is_adjunct or token.verb_class not in _VERB_CLASSES or not is_item_end(tokens, index + 1):
        return False
    if token.word == "anything":
        return token.verb_class == "install" and index == len(tokens) - 1
    if token.word not in lexicon.PACKAGE_NOUNS or get_word(tokens, index + 1) in (
        "on",
        "between",
        "for",
        "that",
        "like",
    ):
        return get_word(tokens, index + 1) in ("for", "that") and get_word(tokens, index - 1) in _THIRD_PARTY_WORDS
    previous_token = tokens[max(index - 1, 0)]
    if token.text.lower().startswith(_AMBIGUOUS_NOUN_PREFIXES):
        return previous_token.text.lower() in _THIRD_PARTY_WORDS
    if previous_token.word in lexicon.DEPENDENCY_MODIFIERS:
        return True
    if token.is_chinese and index and not previous_token.is_verb:
        return False
    return token.starts_item and (token.verb_class in ("install", "add") or token.text.startswith(("dep", "依赖")))
