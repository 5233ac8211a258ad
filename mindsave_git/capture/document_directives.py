"""Classify the sentences of a rule file or of a client's memory, which nobody has stated as a rule to enforce."""

import re
from typing import NamedTuple

from mindsave_git.capture.wording.sentences import CODE_MASK, QUOTE_MASK, split_line

# The patterns apply to lowercase text in which each code span is `CODE_MASK`.
_CLAUSE_START = r"(?:^|[,:(，：（] ?|\b(?:and|but|so|then|please|you|we|agents?) )\W{0,4}"
_PROHIBITION = re.compile(
    rf"{_CLAUSE_START}(?:never|do not|don'?t|avoid|stop using|(?:absolutely |strictly )?no(?! need| longer))\b"
    r"|\b(?:must|should|shall|may)(?: not|n't| never)\b|\b(?:forbidden|prohibited|banned|disallowed|off[- ]limits)\b"
    r"|\b(?:not|never) (?:allowed|permitted)\b|\b(?:is|are|as) read-only\b"
    r"|\b(?:hands off|stay away from|leave [^,]{1,60} (?:alone|untouched)|(?:is|are) never (?:hand-)?edited)\b"
    r"|禁止|严禁|禁用|不要|不得|不允许|不准|不许|不能|不可(?![避变用见])|不应|勿|杜绝|(?<!不可)避免"
    r"|(?<![分区类级性识特个告差])别(?![的名人])|不(?:再|直接|手动)?(?:使用|用|引入|新增|修改|提交|写)"
)
_CHOICE = re.compile(
    rf"{_CLAUSE_START}(?:always|only|use|stick (?:to|with))\b|\bmust\b|\b(?:only|exclusively)(?: please)?(?:,|\W*$)"
    rf"|\buses .*\b(?:not|never|only|exclusively)\b"
    rf"|^\W*(?:[\w{CODE_MASK}]+ ){{0,3}}[\w{CODE_MASK}]+,? \(?(?:not|never) "
    r"|必须|务必|一律|始终|总是|(?:只|仅)(?:能|允许)?(?:使用|用)|统一(?:使用|采用|用|通过|由|走)|(?:^|[，：])(?:请?使用|用)"
)
_HEDGE = re.compile(
    r"\b(?:prefer\w*|favou?r|minimi[sz]e|try (?:not )?to|consider|generally|usually|typically|normally|ideally"
    r"|sparingly|mostly|unnecessar\w+|excessive\w*|overus\w+|too (?:many|much)|discouraged|recommended)\b"
    r"|尽量|尽可能|优先|建议|推荐|最好|一般|通常|原则上|酌情|过度|过多|不必要|滥用"
)
# These negate a belief or an omission, and forbid no action on their object.
_NEGATED_BELIEF = re.compile(
    r"(?:not|n't|never) (?:assume|forget|trust|expect|confuse|hesitate|worry|rely on \S+ (?:being|to))\b"
    r"|[要别勿](?:忘|假设|以为|担心)"
)
_EXCEPTION = re.compile(r"\b(?:unless|until|except (?:when|where|if))\b|除非")
_CONDITION = re.compile(
    r"(?<!even )\b(?:if|when|whenever|where|wherever|while|before|after|during|without|just to|just because)\b"
    r"|如果|假如|若(?!干)|(?<![同临超及随小行])时[，,不禁必请]|之前|之后|情况下"
)
# An agent that is stopped once can still act on the user's request, so this exception does not weaken a rule.
_USER_CONSENT = re.compile(
    r"\b(?:unless|without|until)\b[^,;]{0,40}?"
    r"\b(?:ask\w*|request\w*|told|instruct\w*|approv\w*|permission|confirm\w*|consent|discuss\w*)"
    r"|除非[^，；]{0,12}(?:要求|同意|确认|批准)"
)
_REASON = re.compile(
    r"(?<!just )\b(?:because|since|so that|as (?:it|they))\b.*|\((?:it|they|these)\b.*|因为.*|否则.*|以免.*"
)
# The second part of "Never use X, prefer Y if ..." does not qualify the first.
_REPLACEMENT = re.compile(r"(?:[,(，（] ?|\band )(?:always )?(?:use|prefer|instead|请?改用|请?使用|优先|推荐|建议).*")
_PURPOSE = re.compile(rf"^\W*(?:for|in|on|inside) [^,]+,|{CODE_MASK} (?:for|to|with|as|that) ")
_ANAPHOR = re.compile(
    r"\b(?:it|them|these|those|this|that|there|either|both)\b|它|该|此|这些|其中"
    r"|(?:edit|modify|touch|change|commit|use|run|修改|编辑|改动|改|使用|提交)(?: by hand| manually| directly)?\W*$"
)
_SEGMENT_SEPARATOR = re.compile(r"(`[^`]*`)|( --? | ?[—–]+ ?|; |；)")
_CODE_LIST = re.compile(rf"{CODE_MASK}(?:(?:[,、/ 和与及]|and|or)+{CODE_MASK})+")
_GENERATOR = re.compile(rf"(?:\b(?:by|from|with|via|using|run|running)|由|通过|从) ?(?:\w+ ){{0,2}}{CODE_MASK}")
_DIRECTIVE = re.compile(
    r"\b(?:must|should|shall|always|never|only|required?|prefer\w*|minimi[sz]e|instead|rather than|deprecated)\b"
    rf"|{_CLAUSE_START}(?:all|every|keep|run|write|add|put|make|ensure|follow|update|pass|import|call|name|wrap|return"
    r"|check|test|commit|create|declare|define|document|handle|place|store|treat|leave|ask|try|favou?r|remember)\b"
    r"|应该|应当|只允许|只能|尽量|优先|确保|保持|需要?先"
)
_LIST_REFERENCE = re.compile(r"\b(?:these|following|below|as follows)\b|以下|下面|下列|如下")
_SECTION_INTRODUCTION = re.compile(
    r"(?:these|the following) (?:rules|guidelines|instructions)\b|(?:以下|下列)(?:规则|规范)"
)


class Directive(NamedTuple):
    """An explicit, unconditional prohibition or exclusive choice, with its antecedent if it needs one."""

    text: str
    is_prohibition: bool
    # Whether a phrase such as "for streams" restricts it to a purpose that no check can detect.
    has_purpose: bool


class _Segment(NamedTuple):
    """The part of a sentence between dashes or semicolons."""

    text: str
    masked: str


def is_rule_statement(text: str) -> bool:
    """Return False if `text` only describes the project or introduces a list."""
    sentences = _split_sentences(text)
    if len(sentences) == 1 and text.endswith((":", "：")) and _LIST_REFERENCE.search(text.lower()):
        return False
    if _SECTION_INTRODUCTION.match(text.lower()):
        return False
    for segments in sentences:
        for segment in segments:
            if any(pattern.search(segment.masked) for pattern in (_PROHIBITION, _CHOICE, _DIRECTIVE)):
                return True
    return False


def find_directives(text: str) -> list[Directive]:
    """Return the parts of `text` from which checks may be compiled."""
    directives = []
    previous_segment = _Segment("", "")
    for segments in _split_sentences(text):
        is_unconditional = not any(map(_qualifies_sentence, segments))
        for segment in segments:
            if is_unconditional and _is_explicit(segment):
                directives.append(_build_directive(segment, previous_segment))
            previous_segment = segment
    return directives


def _split_sentences(text: str) -> list[list[_Segment]]:
    sentences = []
    for sentence in split_line(" ".join(text.split())):
        separated_text = _SEGMENT_SEPARATOR.sub(lambda match: match[1] or "\n", sentence.text)
        sentences.append([_Segment(part, _mask_text(part)) for part in separated_text.split("\n")])
    return sentences


def _mask_text(text: str) -> str:
    masked = " ".join(sentence.masked for sentence in split_line(text))
    return masked.lower().replace("’", "'").replace(QUOTE_MASK, CODE_MASK)


def _extract_main_clause(segment: _Segment) -> str:
    """Return the masked text without its reason, the user's consent and the replacement for what it prohibits."""
    clause = _USER_CONSENT.sub("", _REASON.sub("", segment.masked))
    prohibition = _PROHIBITION.search(clause)
    if not prohibition:
        return clause
    return clause[: prohibition.end()] + _REPLACEMENT.sub("", clause[prohibition.end() :])


def _qualifies_sentence(segment: _Segment) -> bool:
    """Return whether `segment` has an exception or a condition that also applies to a label before it."""
    clause = _extract_main_clause(segment)
    return bool(_EXCEPTION.search(clause) or (_PROHIBITION.search(clause) and _CONDITION.search(clause)))


def _is_explicit(segment: _Segment) -> bool:
    clause = _extract_main_clause(segment)
    if any(pattern.search(clause) for pattern in (_HEDGE, _CONDITION, _NEGATED_BELIEF)):
        return False
    return bool(_PROHIBITION.search(clause) or _CHOICE.search(clause))


def _build_directive(segment: _Segment, previous_segment: _Segment) -> Directive:
    clause = _extract_main_clause(segment)
    text = segment.text
    needs_antecedent = _ANAPHOR.search(clause.replace(CODE_MASK, "code"))
    if needs_antecedent and previous_segment.text and _has_one_subject(previous_segment):
        text = f"{previous_segment.text.rstrip('.。')}. {text}"
    return Directive(text, bool(_PROHIBITION.search(clause)), bool(_PURPOSE.search(clause)))


def _has_one_subject(segment: _Segment) -> bool:
    """Return whether a pronoun can refer to at most one code span, or one list of them, in `segment`."""
    masked = _GENERATOR.sub("", _CODE_LIST.sub(CODE_MASK, segment.masked))
    return masked.count(CODE_MASK) <= 1
