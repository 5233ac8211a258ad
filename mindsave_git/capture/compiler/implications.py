"""Rewrite verdicts, complaints and routing requirements as the prohibitions that they imply.

These wordings are weaker evidence than a negation, so they are read only if the instruction has no other check.
"""

import re

_CLAUSE_REMAINDER = r"(?:[^,;.。]|\.(?=\S))*"
_CLAUSE_START = r"(^|[.;,?!:] |。)"
_ADVERBS = r"(?: (?:all|both|just|now|also|still|always|only|must|should|has to|have to|needs? to|\w+ly))*"
_NEGATIVE_ADJECTIVES = (
    r"(?:the |an? |our )?(?:old|legacy|obsolete|outdated|dead|gone|retired|removed|broken|buggy|flaky|unsafe|insecure"
    r"|wrong|bad|evil|unreliable|unsupported|unmaintained|abandoned|discouraged|superseded|replaced|dangerous|useless"
    r"|(?:code )?smell|footgun|trap|mistake|anti-?pattern|going away|being (?:phased out|removed|retired|replaced)"
    r"|on (?:its|the) way out|too (?:slow|heavy|big|noisy)"
    r"|not (?:installed|available|safe|thread-safe|portable|for us))"
)
_FAILURE_VERBS = (
    r"breaks?|broke|hangs?|crash(?:es)?|leaks|deadlocks|corrupts|wipes|clobbers|freezes|segfaults|swallows|sucks"
    r"|blows up|messes up|bit us|burned us|has to go|have to go|must go|(?:gets?|will be) rejected|fails (?:the |our )?"
    r"(?:review|ci|lint|build)|(?:does|do|wo)(?:n'?t| not) (?:work|exist|fly|compile|pass review)"
)
_CHINESE_VERDICTS = (
    r"过不了|通不过|不行|不对|不好使|不靠谱|不安全|不支持|不兼容|用不了|有坑|有问题|有 ?bug|过时|淘汰|下线|"
    r"废了|作废|停用"
    r"|是(?:旧|老|历史|遗留)|太(?:慢|重|大)了?|会(?:导致|卡|崩|挂|报错|泄[漏露]|出问题|丢|把)|就算了|免了|去掉|删掉|干掉"
)
_ROUTING_VERB = r"(?:go(?:es)?|runs?|(?:be|is|are|gets?) (?:run|called|made|done|routed|invoked))"
_GENERATED_PREDICATE = (
    r" (?:comes? (?:out of|from) (?=\S*(?:make|gen|build|proto|[\ue000-\ue3ff]))|(?:is|are|gets?) (?:all )?(?:re)?"
    r"(?:generated|built|synced|vendored|mirrored|overwritten|copied from|produced by|owned by|upstream|build output))"
)
# Each row has a pattern and its replacement.
_CODE_IMPLICATIONS = (
    (
        rf" (?:is|are){_ADVERBS} (?:for (\S+(?: code)?) only|only for (\S+(?: code)?)|(tests?)-only)\b",
        r" is banned, except in \1\2\3",
    ),
    (
        rf"(?:'s| is| are| was| were| has been| have been){_ADVERBS} {_NEGATIVE_ADJECTIVES}\b{_CLAUSE_REMAINDER}",
        " is banned",
    ),
    (rf"(?<!\bit)(?<!that)(?<!this)(?<!which){_ADVERBS} (?:{_FAILURE_VERBS})\b{_CLAUSE_REMAINDER}", " is banned"),
    (rf"{_ADVERBS} {_ROUTING_VERB} (?:through|thru|via|inside|in(?= docker| the container)) ", " is banned; use "),
    (r" (?:only (?:happens?|runs?)|(?:happens?|runs?) only) (?:in|on|from) (?:ci|the pipeline)\b", " is banned"),
    (rf"{_CLAUSE_START}(?:always |only )?run ([^;]+?) (?:through|via|inside) ", r"\1never run \2; use "),
    (
        r"\b(?:(?:i|we) (?:really )?(?:hate|dislike|can'?t stand)|(?:i'm |i am )?(?:sick|tired) of"
        r"|none of(?: that| this)?"
        r"|you (?:keep|kept) (?:using|adding|writing|calling)|why (?:is there|are you using|did you (?:use|add))"
        r"|(?:we're|we are) (?:done with|dropping|phasing out|removing|retiring)"
        r"|(?:drop|lose|cut) the|enough of) ",
        "; never use ",
    ),
    (rf"(?:在[^,;。]{{1,12}}[里上下中])?(?:已经?|都|也|全部?|根本)*(?:{_CHINESE_VERDICTS}){_CLAUSE_REMAINDER}", "禁用"),
    (r"我?(?:不喜欢|讨厌|受不了|看不惯)|你?又(?:用了?|写了?|加了?)", ", 不要用"),
    (r"(?:都|一律|必须|只能|统一|全部?|要)+(?:走|通过|在(?= ?(?:docker|容器)))", "禁用, 用"),
)
_PATH_IMPLICATIONS = (
    (_GENERATED_PREDICATE + _CLAUSE_REMAINDER, " is read-only"),
    (rf"都?是(?:上游|第三方|别人|[^,;。]{{0,12}}(?:同步|拷|编译|构建|导出)[过出]?来?的){_CLAUSE_REMAINDER}", "是只读"),
)


def rewrite_code_implications(masked_text: str) -> str:
    """Rewrite "X is the old name" or "X goes through Y" as a prohibition of X."""
    return _apply_rewrites(_CODE_IMPLICATIONS, masked_text)


def rewrite_path_implications(masked_text: str) -> str:
    """Rewrite "X comes out of the generator" as a prohibition of edits to X."""
    if re.search(r"(?i)\b(?:make sure|ensure)\b", masked_text):
        return masked_text
    return _apply_rewrites(_PATH_IMPLICATIONS, masked_text)


def _apply_rewrites(rewrites: tuple[tuple[str, str], ...], text: str) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text
