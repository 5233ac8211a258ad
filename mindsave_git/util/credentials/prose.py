"""Find the value that an English or Chinese sentence gives for a label."""

lazy from collections.abc import Iterator

from mindsave_git.util.credentials.decision import Binding, Category
from mindsave_git.util.credentials.labels import Label
from mindsave_git.util.credentials.patterns import compile_pattern, contains_match, matches_fully
from mindsave_git.util.credentials.values import Value, read_value

_MAX_WORD_COUNT = 14
# From the end of one word to the start of the next in the same sentence. A colon can be followed by a line break.
_WORD_SEPARATOR = r"""(?x)
    (?: : \*{0,2} \s{0,80}+ (?:```\w{0,12}\s{1,80}+)? | [ \t,:=()|\]>-] | (?<=\S) ["'`*]+ (?=[\s,:)\]]) | 's\b
      | [^\x00-\x7f。；！？“‘「『【] ){1,60}+
"""
_PLAIN_WORD = r"[a-z]{1,15}"
_AUXILIARY = r"is|are|was|be|been|has|will|should|now|still|just|currently|set|reset|changed|updated|rotated|value|'s"
_PREPOSITION = r"for|of|on|in|at|to|from|used|that|which|we|i|you|they"
# The text between a label and the value that the sentence states for it.
_ENGLISH_LINK = rf"""(?xi) ["'`*\]]{{0,3}} (?:
    [ \t]+ | 's[ ]
    | (?:[ ](?:{_AUXILIARY}))+ (?:[ ](?:to|as))? :? \s+
    | ,[^\n,]+,[ ]is[ ]
    | (?:[ ]was)? (?:[ ][a-z]{{3,10}}ed)? (?:,|[ ]-|[ ]and)[ ]
      (?:the[ ]|its[ ])? (?:new|current)[ ](?:value|one) (?:[ ]is:?|:)[ ]
    | [ ]--value[ =]
    | [ ](?:{_PREPOSITION})[ ] [^\n,]* (?: [ ](?:is|was|now|(?:set|reset|changed)[ ]to):?[ ] | :\*{{0,2}}\s+ | [ ]=[ ] )
) (?:```\w*\s+)?"""
# A character of a noun such as 错误码 or 字段, which makes the sentence describe a property of the credential.
_CHINESE_PROPERTY = "[错误字段长度码名接口文件路径算法格式期数策略规则类型存]"
_CHINESE_LINK = rf"""(?x) [`*”」】]{{0,3}} [ ]? (?:[(（][^\n]{{1,20}}[)）])? [ ]?
    (?: (?:(?!{_CHINESE_PROPERTY})[\u4e00-\u9fff]){{0,8}} (?:[是为為成叫用填]|如下|输入) 了? )?
    [ ]? [:，]? \s* (?:```\w*\s+)?
    | [\u4e00-\u9fff]{{0,6}} [,，] [ ]? 新的?值? [是为:] [ ]?
"""
_CHANGE_VERB = r"(?i)\b(?:set|reset|change[ds]?|update[ds]?|rotate[ds]?)\b[^\n.]*\Z"
_IDENTIFIER_INTRODUCTION = r"(?i)\b(?:id|commit|user|request|session|version|branch|file|hash|fingerprint)\W{1,3}\Z"
_VALUE_BEFORE_LABEL = (
    r"""(?:^|\s|[^\x00-\x7f])(\S{6,}?)(?: (?:as|is) (?:the|my|our|your|an?|its) (?:\w+ ){0,2}| ?作为)\Z"""
)
_ACCOUNT = r"""(?xi)
    (?: credentials? | creds | log[ ]?in | account | password | [账帐][号户] | 密码 | 账密 ) \*{0,2}
    (?: [ ](?:is|are|as|with) | [ ]?[:是为] )? \*{0,2} [ ]? `?
    (?: [\w.@+-]{2,60} `? [ ]/[ ] | (?:admin|root|test|demo|guest|user|[\w.+-]{1,40}@)[\w.-]{0,40} [/:] )
    # A key pair, as in `AK/SK: id / secret`.
    | (?: \b ak | (?:key|client|app)[ _]?id ) [ ]?/[ ]? (?: sk | secret ) \*{0,2}
      (?: [ ](?:is|are) | [ ]?[:是为] ) \*{0,2} [ ]? `? [\w.\[\]-]{2,60} `? [ ]/[ ]
"""


def find_stated_values(text: str, label: Label, limit: int) -> Iterator[tuple[Value, Binding]]:
    """Yield the words of the sentence of `label` that can be its value. The search ends at the offset `limit`."""
    preceding_text = label.get_preceding_text(text)
    offset = label.end
    for _ in range(_MAX_WORD_COUNT):
        separator = compile_pattern(_WORD_SEPARATOR).match(text, offset)
        if separator:
            offset = separator.end()
        if offset > limit or (not separator and label.name.isascii()):
            break
        value = read_value(text, offset)
        if not value.text or value.text.startswith("[REDACTED"):
            break
        if value.quote or not matches_fully(_PLAIN_WORD, value.text):
            binding = _select_binding(label, preceding_text, text[label.end : offset], value)
            if binding:
                yield value, binding
        offset = value.end + len(value.quote)
    yield from _find_value_before_label(text, label, preceding_text)


def find_account_passwords(text: str) -> Iterator[Value]:
    """Yield the second part of each pair such as `credentials: admin / hunter2`."""
    for match in compile_pattern(_ACCOUNT).finditer(text):
        yield read_value(text, match.end())


def _select_binding(label: Label, preceding_text: str, link: str, value: Value) -> Binding | None:
    """Return the binding that the text `link` between `label` and `value` expresses."""
    if "\n" in link and not value.ends_line():
        return None
    if link.isspace():
        return _select_adjacent_binding(label, value)
    if link.isascii() and matches_fully(_ENGLISH_LINK, link):
        return Binding.STATED
    if link.endswith(" to ") and contains_match(_CHANGE_VERB, preceding_text):
        return Binding.STATED
    if not (link + label.name).isascii() and matches_fully(_CHINESE_LINK, link):
        return Binding.STATED
    if "\n" in link or contains_match(_IDENTIFIER_INTRODUCTION, link):
        return None
    return Binding.NEARBY


def _select_adjacent_binding(label: Label, value: Value) -> Binding:
    """Require more than a word and a digit, because the next word is often part of a noun phrase."""
    if label.category is Category.AMBIGUOUS and label.name.islower() and label.name.isalpha():
        return Binding.NEARBY if value.text.isupper() or value.text.islower() else Binding.STATED
    if label.name.lower() == "pass" and (value.quote or contains_match(r"[_=]|^[0-9a-f]+$", value.text)):
        return Binding.NEARBY
    if value.text.startswith("-") or (value.text.isdigit() and label.category is Category.TOKEN):
        return Binding.NEARBY
    return Binding.STATED


def _find_value_before_label(text: str, label: Label, preceding_text: str) -> Iterator[tuple[Value, Binding]]:
    """Yield the value in `use VALUE as the password` and `VALUE is the password`."""
    if " as " not in preceding_text and " is " not in preceding_text and "作为" not in preceding_text:
        return
    match = compile_pattern(_VALUE_BEFORE_LABEL).search(preceding_text)
    ends_noun_phrase = compile_pattern(rf"(?! [a-z])| (?:{_PREPOSITION}|and|when)\b").match(text, label.end)
    if not match or not ends_noun_phrase or label.category is Category.AMBIGUOUS:
        return
    value = read_value(text, label.start - len(preceding_text) + match.start(1))
    if not value.text.isalpha():
        yield value, Binding.STATED
