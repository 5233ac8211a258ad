"""Find the subject of a lasting permission."""

import re

from mindsave_git.capture.wording.cues import parse_substrings
from mindsave_git.capture.wording.sentences import QUOTE_MASK, is_chinese, split_sentences

MAX_REVERSAL_COUNT = 10
MAX_CLAUSE_CHARS = 160
MAX_QUOTED_NAME_CHARS = 20
ONE_OFF_MARKERS = parse_substrings(
    """this once, this time, for now, right now, today, temporar, this one, for this task, for this pull,
    this session, this case, this test, this script, this file, until, one-off, one time, except, only,
    if you, if it, 这次, 这一次, 本次, 暂时, 临时, 今天, 先, 这回, 只, 如果, 吗"""
)
_ALLOWED_CUES = (" fine", " ok", " allowed", " permitted", " acceptable")
_ALLOWED = "(?:fine|ok|okay|allowed|permitted|acceptable)"
_LASTING = "(?:now|again|from now on|going forward|after all)"
_RULE = "(?:rule|ban|restriction)"
# Each pattern follows the substrings of which it requires one, so that few are compiled.
ENGLISH_PATTERNS = (
    (_ALLOWED_CUES, rf"^(.+?)(?: is| are|'s) (?:{_ALLOWED}(?: to use)? {_LASTING}|now {_ALLOWED})\b"),
    (("longer",), r"^(.+?) (?:is|are) no longer (?:banned|forbidden|prohibited|off.limits)"),
    (("anymore",), r"^(.+?) (?:is|are)(?: not|n't) (?:banned|forbidden|prohibited|off.limits) anymore"),
    (
        ("now", "again", "forward", "after all"),
        rf"^(?:(?:you|we) (?:can|may|are allowed to)|feel free to|it'?s {_ALLOWED} to) (?:use )?(.+?) {_LASTING}$",
    ),
    (
        ("now",),
        r"^(?:(?:now|from now on) (?:you|we) (?:can|may)|(?:you|we) (?:can|may) now|we now allow) (?:use )?(.+)",
    ),
    (
        ("rule", "ban", "restriction"),
        rf"\b(?:forget|drop|remove|lift|lifting|scrap|ignore) (?:the|that|my) {_RULE} (?:about|on|against) (.+)",
    ),
    (
        ("rule", "ban", "restriction"),
        rf"\b(?:forget|drop|lift|lifting|scrap) (?:the|that|my) (?:no[ -])?(.+?) {_RULE}$",
    ),
    (("longer",), r"^it(?:'s| is) no longer (?:banned|forbidden|prohibited) to (?:use )?(.+)"),
    (("said",), r"^forget what i said about (.+)"),
    (
        ("lifted", "applies"),
        rf"^the (?:{_RULE} (?:about|on|against) (.+?)|(?:no[ -])?(.+?) {_RULE}) (?:is lifted|no longer applies)",
    ),
)
CHINESE_PATTERNS = (
    (("可以", "允许", "能"), r"(?:现在|以后|今后|又)(?:起|开始|都)?(?:可以|允许|能)(?:使用|用)?(.{2,}?)了?$"),
    (("可以", "允许", "能"), r"^(.+?)(?:现在|以后|已经|又)(?:可以用|可以使用|允许使用|能用|允许)了?$"),
    (("可以", "允许", "能"), r"^(?:可以|允许)(?:重新|继续)?(?:使用|用)(.+?)了$"),
    (("解禁", "不再禁止"), r"^(.+?)(?:已经)?(?:解禁|不再禁止)了?$"),
    (
        ("规则", "限制", "禁令"),
        r"(?:取消|撤销|解除|忘掉|忘了)(?:之前|以前)?(?:关于|对|不用|禁止|禁用)?(.+?)的?(?:那条|这条)?(?:规则|限制|禁令)",
    ),
    (("作废", "取消"), r"(?:关于|不用|禁止|禁用|不要用|不许用)(.+?)的?(?:那条|这条)?(?:规则|限制|禁令)(?:作废|取消)"),
)
# An earlier prohibition and a permission whose subject is implied. The group is the subject.
LIFTED_PROHIBITION_PATTERN = (
    r"^(?:我|我们)?(?:之前|以前|原来|上次)[^，,]{0,6}?(?:不让|不要|不许|不准|不能|禁止|别)"
    r"(?:使用|用)([^，,]{2,60})[，,] ?"
    r"(?:但是?|不过)?现在(?:可以|允许|能)(?:使用|用)?了[。！.!]?$"
)
FILLERS = frozenset("ok okay actually so and also btw but well please using oh yes".split())
STATUS_SUBJECTS = frozenset("build tests test ci server page app pipeline output layout database network".split())
PRONOUNS = frozenset("it that this everything all they things i we you 它 这个 那个".split())


def select_reversals(text: str) -> list[str]:
    """Return the first `MAX_REVERSAL_COUNT` distinct subjects that the user's `text` permits without a limit."""
    subjects = []
    for sentence in split_sentences(text):
        lowercase_text = sentence.masked.lower()
        if sentence.is_question or any(marker in lowercase_text for marker in ONE_OFF_MARKERS):
            continue
        if QUOTE_MASK in sentence.masked and len(sentence.text) - len(sentence.masked) > MAX_QUOTED_NAME_CHARS:
            continue
        if lifted_subject := find_lifted_subject(sentence.text):
            subjects.append(lifted_subject)
            continue
        clauses = sentence.text.replace("’", "'").replace("now on,", "now on")
        for separator in (", ", "; ", ": ", " - ", "—", "，", "；", "："):
            clauses = clauses.replace(separator, "\n")
        for clause in clauses.split("\n"):
            subject = _find_subject(clause.strip(" .!。！"))
            if subject and not _is_status_subject(subject):
                subjects.append(subject)
    return list(dict.fromkeys(subjects))[:MAX_REVERSAL_COUNT]


def find_lifted_subject(text: str) -> str:
    """Return X if `text` is like "之前说不让用 X，现在可以用了", and otherwise ""."""
    if "现在" not in text:
        return ""
    match = re.search(LIFTED_PROHIBITION_PATTERN, text)
    return match[1].strip(" `的") if match else ""


def _find_subject(clause: str) -> str:
    if len(clause) > MAX_CLAUSE_CHARS:
        return ""
    words = clause.split()
    while words and words[0].lower() in FILLERS:
        del words[0]
    clause = " ".join(words)
    lowercase_clause = clause.lower()
    if lowercase_clause.startswith(("don't", "do not", "never", "不要", "别")):
        return ""
    for cues, pattern in CHINESE_PATTERNS if is_chinese(clause) else ENGLISH_PATTERNS:
        if not any(cue in lowercase_clause for cue in cues):
            continue
        match = re.search(pattern, clause, re.IGNORECASE)
        if match:
            subject = match[match.lastindex or 0].strip(" `\"'“”")
            if subject.lower() not in PRONOUNS:
                return subject
    return ""


def _is_status_subject(subject: str) -> bool:
    """Return whether "`subject` is fine now" reports a repair, as it does for "the build"."""
    return subject.lower().removeprefix("the ") in STATUS_SUBJECTS
