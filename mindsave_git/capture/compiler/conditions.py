"""Separate a subject from the condition under which it is forbidden."""

import re

lazy from mindsave_git.capture.compiler.clauses import Clause

_CONDITION_PATTERN = (
    r"(?i)(?<!#)\b(without|before|after|until|while|when(?:ever)?|if)\b(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)"
)
# A provisional rule denies only once, so the agent can proceed when it has the user's consent.
_CONSENT_PATTERN = (
    r"(?i)\b(?:ask\w*|permission|approv\w+|consent|confirm\w*|explicit\w*|told|tell\w*|say|sign-?off|go-ahead|ok|okay"
    r"|discuss\w*|checking (?:with|in)|request\w*|instruct\w*|possible|can|reason|justif\w+|writing"
    r"|working|adding|every|each|finish\w*|done)\b"
)
_LEADING_CONDITION_PATTERN = r"(?i)(?:if|until|while|before)\b(?! (?:you )?(?:need|want|have to|must))|如果(?!要|需要)"
_CHINESE_CONDITION_PATTERN = r"[^, ]之前|[过完认]前|(?:没|未)[^,]*(?:就|时|情况下|前)"
# Only one form of the subject is forbidden, or only in a context that is not a path.
_RESTRICTOR_PATTERN = (
    r"(?i)\bthe (?:[\w-]+ ){1,2}(?:form|overload|variant|signature) of\b|\b(?:out )?into a (?:variable|constant|helper)"
    r"|\bsleep\b.* in(?:side)? (?:an )?async\b|(?:async|异步) ?(?:代码|函数|上下文)[里中].*sleep"
)
_COMMON_EXCEPTION_PATTERN = r"(?i)\b(?:pass(?:es)?|green|succeeds?|comment|documented)\b|通过|注释"


def is_conditional(clause: Clause, previous_clause: Clause | None, exceptions: list[str]) -> bool:
    """Return whether the prohibition `clause` applies only in a state that no check can see, such as failing tests."""
    if any(re.search(_COMMON_EXCEPTION_PATTERN, re.sub("`[^`]*`", "", exception)) for exception in exceptions):
        return True
    if re.search(_RESTRICTOR_PATTERN, f"{clause.topic} {clause.subject}"):
        return True
    texts = [clause.topic]
    if previous_clause and clause.separator == "comma" and previous_clause.role != "prohibition":
        texts.append(previous_clause.text)
    for text in filter(None, texts):
        if re.match(_LEADING_CONDITION_PATTERN, text) and not re.search(_CONSENT_PATTERN, text):
            return True
    has_condition = not clause.text.isascii() and re.search(_CHINESE_CONDITION_PATTERN, clause.text)
    return bool(has_condition) and not re.search("同意|允许|批准|授权|确认|问|我说|我让|要求", clause.text)


def split_condition(subject: str) -> tuple[str, str]:
    """Return `subject` without its condition, and the condition unless it can be ignored."""
    match = re.search(_CONDITION_PATTERN, subject)
    if not match or not match.start() or subject[match.end() :][:1] != " ":
        return subject, ""
    condition = subject[match.start() :]
    return subject[: match.start()].strip(), "" if re.search(_CONSENT_PATTERN, condition) else condition
