"""Classify English and Chinese prompts: closing phrases, corrections, decisions and save preferences.

A missed signal costs little, so the patterns are narrow. Each one is matched against one normalized clause.
"""

import re
lazy from collections.abc import Iterable

from mindsave_git.util.text import normalize_for_comparison

# A signal is at the start or the end of a prompt. The middle of a long prompt is pasted material.
_SCANNED_LENGTH = 400


def _join_alternatives(*patterns: str) -> str:
    return "|".join(patterns)


_CODE_SPAN = r"(?s)```.*?(?:```|\Z)|`[^`\n]*`"
# A question mark stays with its clause.
_CLAUSE_SEPARATOR = r"[,;!。、—]|\.(?!\w)|(?<=\?)"
_FILLER_WORD = _join_alternatives(
    r"ok(?:ay)?|great|good|nice|perfect|cool|alright|all right|well|so|and|yes|looks good|i think",
    r"thanks?(?: you)?|thx",
    r"好的?|好了|行|可以|嗯|那么?|谢谢|辛苦了?|不错|没问题",
)
_FILLER = rf"(?:(?:{_FILLER_WORD}) ?)*"
_NEGATION_OR_CONDITION = r"\b(?:not|never|when|once|until|before|if|almost)\b|n't|[没未不别]"
_INTERROGATIVE_FORM = r"[?吗呢]$|对不对|行不行|要不要"

# These close a session only as the whole last clause.
_CLOSING_CLAUSE = _join_alternatives(
    r"(?:(?:we|i|it|that)(?:'re|'m|'s| are| am| is) )?(?:all )?(?:done|finished|all set)(?: here| now)?",
    r"that(?:'s| will be) (?:it|all)",
    r"(?:let's )?(?:wrap (?:it |this )?up|stop here|finish up)",
    r"(?:good ?)?bye|good night|see you(?: tomorrow)?",
    r"(?:今天|我们|任务|已经?|都|全部|就|先|暂时)*(?:结束|完成|做完|搞定|收工|这样|下班)[了吧啦]*",
    r"再见",
)
# These close a session in any affirmative clause.
_CLOSING_PHRASE = _join_alternatives(
    r"\b(?:done|finished|stop(?: here)?|that's (?:it|all|enough)|wrap (?:it )?up) for (?:today|now|the day|tonight)\b",
    r"\bcall it a day\b",
    r"先这样[了吧]?$|[先就]到这[里儿]?[了吧]?$|到此为止|明天再?(?:继续|说)",
)

_PROHIBITION = (
    r"^(?:please |actually |but )?(?:don't|do not|never|avoid|stop(?= \w+ing))"
    r"(?! worry| forget| mind| know| hesitate| save| here| for) \w"
)
_CORRECTION = _join_alternatives(
    r"^(?:no|nope|wrong)$",
    r"^no (?:don't|do not|use|that|i |we |not )",
    _PROHIBITION,
    r"\bthat(?:'s| is) (?:wrong|incorrect|not (?:right|what|how))",
    r"\bnot what i\b",
    r"\bi (?:already |just )?(?:told you|said)\b",
    r"\bwe (?:don't|do not|never) use\b",
    r"^actually use\b",
    r"\buse .{1,40} instead\b",
    r"^i (?:don't|do not) want\b",
    r"^you (?:shouldn't|should not|must not)\b",
    r"^no \w+ please$",
    r"^我?不想用|^不用 ?[a-z]",
    r"^(?:这样?|你|还是)?(?:不对|不行|[搞弄写理解]*错了)",
    r"^不是(?:这|让|要|的?$)",
    r"^(?:请|以后|千万)?(?:不要(?!紧|忘|客气)|别(?:再|用|改|加|动)|不许|禁止)",
    r"我(?:不是|已经|之前|都)?(?:说过|说了|告诉过你)",
    r"不要再?使?用|别再?使?用",
)
# A bare "no" answers a question, and contains nothing that could be recorded.
_UNINFORMATIVE_CLAUSE = rf"no|nope|不是的?|{_FILLER}|.*\bnot (?:done|finished).*"

_DECISION = _join_alternatives(
    r"\b(?:we|i)(?:'ve| have)? decided",
    r"\b(?:let's|we'll|i'll|we will|we're going to) (?:go with|stick with|settle on)",
    r"\b(?:let's|we'll|we will) use",
    r"\bwe(?:'re| are) going with",
    r"\b(?:final )?decision(?::| is)",
    r"(?<![不没未来你何])决定",
    r"^(?:那|我们)?就(?:用|采用|选)",
    r"确定(?:用|采用|使用)|就这么定",
    r"^(?:我们)?(?:采用|选用|改用)",
)
_UNDECIDED = r"n't decided|\bif\b"

_PAUSE_SAVING_VERB = _join_alternatives(
    r"(?:don't|do not|no need to|never) (?:auto-?)?(?:save|snapshot)",
    r"stop (?:auto-?)?saving",
    r"without saving",
)
# Any other object, as in "don't save the password", is about the task and not about memory.
_PAUSE_SAVING_OBJECT = _join_alternatives(
    r"this|that|it|anything|any|a|the|our|my|session|conversation|chat|snapshots?|memory|progress|state",
    r"to|for|now|today|please|one|yet|time",
)
_PAUSE_SAVING = _join_alternatives(
    rf"\b(?:{_PAUSE_SAVING_VERB})(?: (?:{_PAUSE_SAVING_OBJECT}))*$",
    r"(?:不要|不用|别|无需|不需要|不必|不)(?:自动)?(?:保存|存档)(?:这|本|任何|快照|记忆|进度|会话|了|$)",
)
_RESUME_SAVING_OBJECT = r"it|this|that|the|our|session|progress|memory|now|again|please"
_RESUME_SAVING = _join_alternatives(
    r"^/(?:mindsave[:-])?(?:save|auto-snapshot)",
    rf"^(?:please |now |you can )*(?:save|resume saving)(?: (?:{_RESUME_SAVING_OBJECT}))*$",
    r"^(?:请|现在|可以|继续)*保存",
)

# Compiling the patterns is a large part of the prompt hook's run time. Every match of a signal's patterns contains
# one of its cues, so a text without any cue skips them.
_CLOSING_CUES = (
    "done|finish|all set|that's|that will|wrap|stop|bye|night|see you|call it|"
    "结束|完|搞定|收工|这样|下班|再见|到这|到此|明天"
)
_CORRECTION_CUES = "no|n't|never|avoid|stop|wrong|incorrect|told you|said|actually|instead|不|错|别|禁止|说|告诉"
_DECISION_CUES = "decided|decision|go with|going with|stick with|settle on|'s use|ll use|定|就用|采用|选|改用"
_SAVING_CUES = "save|saving|snapshot|保存|存档"


def is_closing_phrase(prompt: str) -> bool:
    """Return whether the user is ending the session."""
    if not _has_cue(_CLOSING_CUES, prompt):
        return False
    clauses = _list_content_clauses(prompt)
    if clauses and re.fullmatch(f"{_FILLER}(?:{_CLOSING_CLAUSE}) ?{_FILLER}", clauses[-1]):
        return True
    affirmative_clauses = _exclude_matches(_NEGATION_OR_CONDITION, _list_statements(prompt))
    return _has_match(_CLOSING_PHRASE, affirmative_clauses)


def is_correction(prompt: str) -> bool:
    """Return whether the start of `prompt` corrects the agent. A request not to save is not a correction."""
    if not _has_cue(_CORRECTION_CUES, prompt[:_SCANNED_LENGTH]):
        return False
    statements = _exclude_matches(_PAUSE_SAVING, _list_statements(prompt[:_SCANNED_LENGTH]))
    if all(re.fullmatch(_UNINFORMATIVE_CLAUSE, statement) for statement in statements):
        return False
    return _has_match(_CORRECTION, statements)


def is_decision(text: str) -> bool:
    """Return whether `text`, a prompt or an agent's reply, states a decision."""
    if not _has_cue(_DECISION_CUES, text):
        return False
    return _has_match(_DECISION, _exclude_matches(_UNDECIDED, _list_statements(text)))


def parse_save_preference(prompt: str) -> bool | None:
    """Return False for "don't save", True for "save", and None if `prompt` says neither."""
    if not _has_cue(_SAVING_CUES, prompt):
        return None
    statements = _list_statements(prompt)
    if _has_match(_PAUSE_SAVING, statements):
        return False
    if _has_match(_RESUME_SAVING, statements):
        return True
    return None


def _has_cue(cues: str, text: str) -> bool:
    """Return whether a clause of `text` contains one of `cues`, which are substrings separated by `|`."""
    clause_text = "\n".join(_split_clauses(text))
    return any(cue in clause_text for cue in cues.split("|"))


def _split_clauses(text: str) -> list[str]:
    """Return the normalized clauses at the start and the end of `text`, without code spans."""
    if len(text) >= 2 * _SCANNED_LENGTH:
        text = f"{text[:_SCANNED_LENGTH]}…{text[-_SCANNED_LENGTH:]}"
    prose = re.sub(_CODE_SPAN, " ", text)
    prose = normalize_for_comparison(prose.replace("\n", ";"))
    prose = prose.replace("’", "'")
    prose = prose.replace("dont ", "don't ")
    prose = prose.replace("actually, ", "actually ")
    clauses = [clause.strip(" \"'~") for clause in re.split(_CLAUSE_SEPARATOR, prose)]
    return [clause for clause in clauses if re.search(r"\w", clause)]


def _list_content_clauses(text: str) -> list[str]:
    """Return the clauses that are more than filler words."""
    return [clause for clause in _split_clauses(text) if not re.fullmatch(_FILLER, clause)]


def _list_statements(text: str) -> list[str]:
    """Return the clauses that are not questions."""
    return _exclude_matches(_INTERROGATIVE_FORM, _split_clauses(text))


def _exclude_matches(pattern: str, clauses: Iterable[str]) -> list[str]:
    return [clause for clause in clauses if not re.search(pattern, clause)]


def _has_match(pattern: str, clauses: Iterable[str]) -> bool:
    return any(re.search(pattern, clause) for clause in clauses)
