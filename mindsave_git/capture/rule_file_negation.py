"""Restate a list item or table cell as a prohibition if its heading, lead-in or marker negates it."""

import re

_ENGLISH_NEGATION = r"(?:you |agents? |we )?(?:(?:must|should|shall|may) (?:not|never)|do not|don't|never(?: ever)?)"
_CHINESE_NEGATION = r"(?:绝对|严格)?(?:禁止|严禁|不要|不得|不允许|不准|不能|切勿|请勿|避免)"
_NEGATIVE_LABEL = re.compile(
    rf"(?:(?:what|things|actions)(?: that)? )?{_ENGLISH_NEGATION}(?: do)?(?: (?:any of )?(?:this|these|the following))?"
    r"(?: things| list| rules)?|don'?ts|dont|do nots|(?:what|things) not to do|things to never do"
    r"|(?:\w+ to )?avoid(?: these| the following)?|anti-?patterns?(?: to avoid)?|instead of|prohibitions"
    r"|(?:the following (?:\w+ )?(?:are|is) )?(?:strictly )?(?:forbidden|prohibited|banned|disallowed|not allowed)"
    r"(?: \w+)?"
    rf"|{_CHINESE_NEGATION}(?:做|的)?(?:以下|下列)?的?(?:事项|行为|操作|做法|事情?|项|清单)?|禁令|禁忌|反模式"
)
# A lead-in that ends with its verb, or whose object is the list: "Never use", "Do not edit the following files".
# The verbs are listed, because the items under "Never violate these" or "Do not guess" are requirements.
_ENGLISH_STEM = re.compile(
    rf"({_ENGLISH_NEGATION} (?:(?:manually|directly) )?(?:add|call|change|commit|create|delete|edit|execute|import"
    r"|include|install|introduce|log|modify|push|read|remove|run|touch|use|write)(?: to| from)?)"
    r"(?: (?:any of )?(?:these|the following)(?: \w+){0,3})?(?: manually| directly)?"
)
_CHINESE_STEM = re.compile(
    rf"({_CHINESE_NEGATION}(?:直接|手动)?(?:使用|修改|编辑|改动|引入|安装|添加|运行|执行|调用|提交|删除|读取))"
    r"(?:(?:以下|下列|如下|这些|的)\w{0,6})?"
)
_NEGATIVE_MARKER = re.compile(r"^[❌🚫⛔✗✘✖❎]\ufe0f?\s*")
_INLINE_LABEL = re.compile(r"([^:：`]{1,30})[:：]\s*(\S.*)", re.DOTALL)
# An item that starts with one of these has its own polarity.
_OWN_POLARITY = re.compile(
    rf"(?i)(?:{_ENGLISH_NEGATION}|no|avoid|always|instead|prefer|only|must)\b|[✅✔✓]|必须|始终|总是|应该|改用|不|别|勿"
    rf"|(?:[^,;.，；。]{{0,40}}?)(?:{_CHINESE_NEGATION}|\b(?:{_ENGLISH_NEGATION}|is forbidden|are forbidden)\b)"
    r"|use [^,;.—–(]* instead\.?$"
)
_ENGLISH_VERB = re.compile(
    r"(?i)(?:\w+ly |force[- ]|hand-)?(?:access|add|amend|assume|break|build|bump|bypass|call|cast|catch|change|check"
    r"|commit|copy|create|declare|define|delete|depend|deploy|disable|duplicate|edit|execute|export|expose|forget"
    r"|generate|guess|hard-?code|ignore|implement|import|include|install|introduce|invent|keep|leave|log|make|mention"
    r"|merge|mix|mock|modify|move|mutate|omit|open|overwrite|pass|print|publish|push|put|read|rebase|refactor|rely"
    r"|remove|rename|return|rewrite|run|send|set|share|skip|start|store|suppress|swallow|throw|touch|try|update"
    r"|upgrade|use|write) "
)
_GERUND = re.compile(r"(?i)(?:\w+ly |force[- ])?[a-z]{2,}ing ")
_CHINESE_CHARACTER = re.compile(r"[一-鿿]")
_MAX_LABEL_LENGTH = 200
# The prefix for a label that has no verb. `negate_item` chooses the words for each item.
GENERIC_NEGATION = "Do not"


def normalize_label(text: str) -> str:
    """Return a heading or lead-in in lowercase, without numbering, symbols and a remark in parentheses."""
    if len(text) > _MAX_LABEL_LENGTH:
        return text
    text = re.sub(r"[(（][^()（）]*[)）]", "", text.lower().replace("’", "'"))
    words = " ".join(re.findall(r"[\w'-]+", text))
    return re.sub(r"^(?:(?:\d+|[一二三四五六七八九十]|-|important|critical) )+", "", words)


def find_negation(label: str) -> str:
    """Return the prefix that the items under the heading or lead-in `label` inherit, or "" if they inherit none."""
    words = normalize_label(label)
    if _NEGATIVE_LABEL.fullmatch(words) or (not words and _NEGATIVE_MARKER.match(label)):
        return GENERIC_NEGATION
    stem_match = _ENGLISH_STEM.fullmatch(words) or _CHINESE_STEM.fullmatch(words)
    return stem_match[1].capitalize() if stem_match else ""


def negate_item(text: str, negation: str) -> str:
    """Return `text` as a complete prohibition if `negation`, its own marker or its own label negates it."""
    if _NEGATIVE_MARKER.match(text):
        text = _NEGATIVE_MARKER.sub("", text)
        negation = negation or GENERIC_NEGATION
    label_match = _INLINE_LABEL.fullmatch(text)
    if label_match and find_negation(label_match[1]):
        negation = find_negation(label_match[1])
        text = label_match[2]
    if not negation or not text or _OWN_POLARITY.match(text.replace("’", "'")):
        return text
    if negation != GENERIC_NEGATION:
        return f"{negation} {text}"
    if _CHINESE_CHARACTER.match(text):
        return f"禁止{text}"
    if _CHINESE_CHARACTER.search(text):
        return f"禁止使用 {text}"
    if _ENGLISH_VERB.match(text):
        return f"Do not {_lowercase_first_word(text)}"
    if _GERUND.match(text):
        return f"Avoid {_lowercase_first_word(text)}"
    return f"Do not use {text}" if text.startswith("`") else f"Avoid {text}"


def _lowercase_first_word(text: str) -> str:
    first_word, separator, remainder = text.partition(" ")
    return first_word.lower() + separator + remainder
