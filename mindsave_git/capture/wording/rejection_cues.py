"""Find a rejection or exclusivity cue in a sentence that has no known form of instruction.

Ordinary prompts reach this module, so it compiles no regular expression.
"""

from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES
from mindsave_git.capture.compiler.known_programs import PROGRAMS
from mindsave_git.capture.wording.english_words import has_phrase, parse_phrases, parse_words
from mindsave_git.capture.wording.sentences import is_chinese
lazy from mindsave_git.capture.wording import chinese_words, english_words
lazy from mindsave_git.capture.wording.english_clauses import join_words, split_clauses
lazy from mindsave_git.capture.wording.english_rejections import DEFECT_REPORTS

NEGATIONS = (" never ", " neither ", " can not ", " do not ", " does not ", " must not ", " may not ", " should not ")
# What a developer does to a project. After a negation, another verb usually reports a defect: "X never expires".
ACTIONS = parse_words(
    """use call import touch edit modify add commit push rebase squash amend install depend belong reference contain
    appear target hardcode live ship"""
)
ACTION_PHRASES = parse_phrases(
    """get to, go in, go into, go to, go near, goes in, goes into, goes to, goes near, talk to, talks to, have any,
    make network calls, make http calls, start with, end with"""
)
PARTICIPLES = parse_words(
    "used imported touched edited modified added committed pushed deleted installed hardcoded upgraded renamed written"
)
PARTICIPLE_PHRASES = parse_phrases("checked in, loaded with")
VERDICTS = parse_phrases(
    """not acceptable, not an acceptable, not allowed, not an allowed, not permitted, not welcome, not an option,
    off the table, only touch, only edit, only use, only import, only call, only commit, only push, only ever,
    non-starter, nonstarter, no-no, verboten, unwelcome, got to go, no reason to ever, rejected in review,
    not pass review, not get through review, not something we, not something you"""
)
FINAL_VERDICTS = parse_phrases("get rejected, gets rejected, be rejected")
# In the clause of a cue, these words report a defect or a past event.
REPORT_WORDS = parse_words(
    """i he she had still somehow sometimes randomly error errors mind need yet which what how whether explain but when
    while after since until seem even though"""
)
# Anywhere in a sentence, these refer to a present defect or task.
SITUATIONS = parse_phrases(
    "weird, strange, odd, yesterday, suddenly, but it, for this, quick, experiment, currently, now"
)
CHINESE_CUES = tuple("别用 别加 别写 别引 别装 别提交 别再 不许 不准 不能用 不能指向 不能引 不能依赖".split())
CHINESE_CUES += tuple("不能出现 不能调 不能放 不能写 禁止 禁用 严禁 不考虑".split())
# These contain the characters of a cue with another meaning.
CHINESE_FALSE_CUES = tuple("分别 区别 特别 识别 级别 类别 个别 性别 被禁 禁用了 禁用的 禁止了".split())
CHINESE_NON_RULE_MARKERS = tuple("吗 呢 算了 可以 帮我 一下 好像 发现 查下 原因".split())
MAX_FRAGMENT_WORDS = 3


def has_rejection_cue(masked: str) -> bool:
    """Return whether the sentence `masked` has a cue that is not part of a question or a report."""
    return _has_chinese_cue(masked) if is_chinese(masked) else _has_english_cue(masked)


def _has_english_cue(masked: str) -> bool:
    clauses = [words for words in split_clauses(masked) if words]
    cue_clauses = [words for words in clauses if _has_verdict(words) or _has_negated_action(words)]
    if not cue_clauses or masked.startswith("DO NOT EDIT"):
        return False
    # After the first clause, a task verb gives the alternative, as in "X is unwelcome, write a helper".
    if clauses[0][0] in english_words.TASK_VERBS or any(words[0] in english_words.QUESTION_WORDS for words in clauses):
        return False
    text = "".join(map(join_words, clauses)).replace("  ", " ")
    phrase_groups = (SITUATIONS, DEFECT_REPORTS, english_words.REPORTING_PHRASES, english_words.REVOCATIONS)
    if any(has_phrase(text, phrases) for phrases in phrase_groups):
        return False
    return all(REPORT_WORDS.isdisjoint(words) for words in cue_clauses)


def _has_verdict(words: list[str]) -> bool:
    text = join_words(words)
    if has_phrase(text, VERDICTS) or text.endswith(FINAL_VERDICTS) or any(word.endswith("-only") for word in words):
        return True
    if words[0] in ("leave", "keep"):
        return " out of " in text
    if words[0] == "neither":
        return words[-2:-1] == ["nor"]
    if words[-1] == "no":
        return 1 < len(words) <= MAX_FRAGMENT_WORDS
    return words == ["always"] or words[:-1] == ["not"]


def _has_negated_action(words: list[str]) -> bool:
    """Return whether the clause `words` negates an action, unless its subject is a tool: "vite doesn't use X"."""
    for negation in NEGATIONS:
        subject, _, predicate = join_words(words).partition(negation)
        predicate_words = predicate.removeprefix("ever ").removeprefix("directly ").split()
        if not predicate_words:
            continue
        if predicate_words[0] in ("be", "get", "gets") and _starts_with_participle(predicate_words[1:]):
            return True
        if predicate_words[0].removesuffix("s") in ACTIONS or join_words(predicate_words).startswith(ACTION_PHRASES):
            return subject.strip() not in PROGRAMS and subject.strip() not in PACKAGE_NAMES
    return False


def _starts_with_participle(words: list[str]) -> bool:
    return not PARTICIPLES.isdisjoint(words[:1]) or join_words(words).startswith(PARTICIPLE_PHRASES)


def _has_chinese_cue(masked: str) -> bool:
    # "PR 标题" is the object of a rule, and does not introduce a quotation.
    text = masked.rstrip("。！").replace(" ", "").replace("PR标题", "").removesuffix("禁用")
    for false_cue in CHINESE_FALSE_CUES:
        text = text.replace(false_cue, " ")
    if not text.endswith("不要") and not any(cue in text for cue in CHINESE_CUES):
        return False
    markers = (
        *CHINESE_NON_RULE_MARKERS,
        *chinese_words.QUESTION_MARKERS,
        *chinese_words.REPORTING_MARKERS,
        *chinese_words.DEFECT_MARKERS,
        *chinese_words.REVOCATIONS,
        *chinese_words.MEMORY_REQUESTS,
        *chinese_words.LOCAL_REFERENCES,
    )
    return not any(marker in text for marker in markers)
