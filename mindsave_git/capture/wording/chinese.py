"""Rate a Chinese sentence as an instruction."""

lazy from collections.abc import Iterable

from mindsave_git.capture.wording import chinese_words as lexicon
from mindsave_git.capture.wording.sentences import Sentence
from mindsave_git.capture.wording.strength import LASTING, NONE, PLAIN, REQUIREMENT
from mindsave_git.capture.wording.task_limits import is_task_limit
from mindsave_git.capture.wording.topics import GENERAL_WEIGHT, has_code_name, score_engineering

MAX_OPENING_CHARS = 8
_SEPARATORS_TO_NEWLINE = str.maketrans(dict.fromkeys("，,；;：:（）。！!—", "\n"))


def rate_sentence(sentence: Sentence, *, is_document: bool = False) -> int:
    """Return the `strength` of the firmest instruction in `sentence`."""
    text = _normalize_text(sentence.masked)
    is_lasting = _has_any(text, lexicon.LASTING_MARKERS)
    # What follows "otherwise" is the reason for an instruction, not a report of a defect.
    statement = text.replace("debug", "").replace("不然", "否则").partition("否则")[0]
    has_defect = not is_document and _has_any(statement, lexicon.DEFECT_MARKERS)
    strength = NONE
    previous_clause = ""
    clauses = text.translate(_SEPARATORS_TO_NEWLINE).split()
    has_rejection = False
    for clause in clauses:
        clause_strength = _rate_clause(clause, previous_clause, is_lasting=is_lasting, has_defect=has_defect)
        if not is_document and _is_reported(clause):
            break
        if _has_any(clause, lexicon.MEMORY_REQUESTS) and _has_any(clause, ["别", "不要", "不用"]):
            return NONE
        if not _is_question(clause):
            strength = max(strength, clause_strength)
            has_rejection = has_rejection or _is_rejection(clause, text, is_lasting=is_lasting)
        previous_clause = clause
    if is_document:
        return strength
    # A defect before a bare ban is the reason for it.
    is_defect_report = has_defect and not "".join(clauses[-1:]).startswith("禁")
    if strength == NONE and has_rejection and not is_defect_report:
        strength = PLAIN if score_engineering(sentence.masked) > GENERAL_WEIGHT else NONE
    if strength == NONE or _has_any(text, lexicon.REVOCATIONS):
        return NONE
    if is_temporary(text) and not _has_any(text, lexicon.PERMANENT_MARKERS):
        return NONE
    if is_lasting:
        return LASTING
    return NONE if _is_part_of_task(sentence.masked, clauses, strength) else strength


def is_temporary(masked: str) -> bool:
    """Return whether `masked` limits what it says to the present task."""
    return _has_any(_normalize_text(masked).replace("优先", ""), lexicon.TEMPORARY_MARKERS)


def is_task(masked: str) -> bool:
    """Return whether `masked` requests a piece of work."""
    return _has_any(masked, lexicon.TASK_MARKERS)


def is_feature_request(masked: str) -> bool:
    """Return whether `masked` requests something new, which the sentences after it may specify."""
    return _has_any(masked[:MAX_OPENING_CHARS], lexicon.FEATURE_MARKERS)


def is_rule_heading(heading: str) -> bool:
    """Return whether `heading` announces a list of lasting rules."""
    is_announcement = _has_any(heading, ["规矩", "约定", "规范", "以后", "今后"])
    return is_announcement and heading.endswith((":", "：")) and not is_task(heading)


def is_directive_heading(heading: str) -> bool:
    """Return whether `heading` is the start of an instruction that each list item completes."""
    return heading.endswith((":", "：")) and _has_any(heading, ["禁止", "严禁", "不要用", "不许", "别用", "不准"])


def needs_antecedent(masked: str) -> bool:
    """Return whether the instruction in `masked` refers to something that the previous sentence names."""
    text = masked.replace("这个项目", "").replace("这个仓库", "")
    return _has_any(text[:12], lexicon.ANAPHORS) or (
        len(text) <= 8 and not any(character.isascii() for character in text)
    )


def is_continuation(masked: str) -> bool:
    """Return whether `masked` gives an alternative, a scope, an exception or a reason for an adjacent instruction."""
    return masked.startswith(lexicon.CONTINUATIONS) or _has_any(
        masked, ["除外", "例外", "代替", "替代", "就行", "即可"]
    )


def _normalize_text(masked: str) -> str:
    return "".join(masked.lower().split()).replace("別", "别").replace("*", "")


def _has_any(text: str, words: Iterable[str]) -> bool:
    return any(word in text for word in words)


def _is_part_of_task(masked: str, clauses: list[str], strength: int) -> bool:
    """Return whether the directive in the sentence `masked` specifies a product or the work that it requests."""
    text = "".join(clauses)
    if _has_any(text, lexicon.INVESTIGATION_REQUESTS) or _has_time_bound(text):
        return True
    if strength != LASTING and _has_any(text, lexicon.LOCAL_REFERENCES):
        return True
    has_several_clauses = len(clauses) > 1
    has_task = has_several_clauses and _is_work_request(clauses[0])
    has_feature_request = has_several_clauses and (
        _starts_with_feature_request(clauses[0]) or clauses[-1].startswith(lexicon.FINAL_FEATURE_REQUESTS)
    )
    if has_task:
        masked = masked.replace(",", "，").partition("，")[2] or masked
    return is_task_limit(masked, strength, has_task=has_task, has_feature_request=has_feature_request)


def _is_work_request(clause: str) -> bool:
    if _has_any(clause, ["别", "不要", "禁止", "不许", "不准", "统一", "都"]):
        return False
    return clause.startswith(lexicon.WORK_OPENINGS) or (clause.endswith("一下") and "说" not in clause)


def _has_time_bound(text: str) -> bool:
    """Return whether a prohibition ends with a single event, as in 演示结束之前别部署."""
    event, separator, directive = text.replace("之前", "前").replace("以前", "前").partition("前")
    return bool(separator) and event.endswith(lexicon.EVENT_ENDINGS) and _has_any(directive[:4], ["别", "不", "禁"])


def _is_rejection(clause: str, text: str, *, is_lasting: bool) -> bool:
    """Return whether `clause` rejects or assigns something without a directive verb, as in "X 不行"."""
    if _has_any(clause, lexicon.NON_REJECTIONS) or clause.startswith(("把", "帮")):
        return False
    if clause[0] == "禁" and clause[1:].isascii():
        return True
    if clause.endswith(lexicon.FINAL_REJECTIONS) or _has_any(clause, lexicon.REJECTIONS):
        return True
    subject, _, predicate = clause.partition("不")
    has_alternative = _has_any(text.replace(clause, ""), ["用", "手写", "换", "走"]) and "试" not in text
    if predicate in ("行", "好使", "好用") and subject[:1].isascii() and subject:
        return has_alternative
    if not subject and predicate[:1] == "用" and predicate[1:2].isascii() and predicate[1:]:
        return has_alternative
    name = predicate.removeprefix("引入").removeprefix("引").removeprefix("写")
    if name != predicate and name[:1].isascii() and name[:1].isalpha():
        return True
    is_policy = is_lasting or _has_any(subject, lexicon.POLICY_SUBJECTS)
    return is_policy and _has_any(clause, lexicon.NEGATED_PRACTICES)


def _is_question(clause: str) -> bool:
    if _has_any(clause, ["能不能别", "能不能不要", "可不可以别"]):
        return False
    return clause.endswith(("?", "？", "吗", "呢")) or _has_any(clause, lexicon.QUESTION_MARKERS)


def _is_reported(clause: str) -> bool:
    """Return whether `clause` introduces speech or product text, and is no instruction about that text."""
    if _has_any(clause, ["一律", "统一", "必须", "所有", "硬编码"]) or clause.startswith(
        ("不要", "别", "禁止", "以后")
    ):
        return False
    for noun in ("弹窗", "提示", "文案", "标题"):
        clause = clause.replace(f"{noun}用", "").replace(f"{noun}不", "").replace(f"{noun}都", "")
    return _has_any(clause, lexicon.REPORTING_MARKERS)


def _rate_clause(clause: str, previous_clause: str, *, is_lasting: bool, has_defect: bool) -> int:
    if _has_any(clause, ["不用每次", "不必每次", "不需要每次", "无需每次"]):
        return NONE
    for word in lexicon.FALSE_DIRECTIVES:
        clause = clause.replace(word, "_")
    is_about_code = _has_any(clause, ["日志", "代码", "提交", "硬编码", "组件", "明文", "鉴权"]) or has_code_name(
        clause
    )
    is_about_code = is_about_code or _has_any(clause, ["import", "js", "css", "cdn", "api", "sql"])
    is_about_product = _has_any(clause[:MAX_OPENING_CHARS], lexicon.PRODUCT_SUBJECTS) and not is_about_code
    is_specification = _starts_with_feature_request(clause) or _starts_with_feature_request(previous_clause)
    if _has_any(clause, lexicon.BANS):
        return NONE if (is_about_product or is_specification) and not is_lasting else LASTING
    for word in lexicon.PROHIBITIONS:
        subject, separator, predicate = clause.partition(word)
        if separator and (predicate or len(subject) > 2) and not predicate.startswith(lexicon.IDIOMS):
            return LASTING if predicate.startswith(("再", "老", "总")) else PLAIN
    if (_has_any(clause, lexicon.CHOICES) and not clause.endswith("一下")) or _is_contrast(clause, previous_clause):
        return PLAIN
    if _is_disabled_identifier(clause) and not has_defect:
        return PLAIN
    if has_defect or is_about_product or is_specification:
        return NONE
    if _is_obligation(clause):
        return REQUIREMENT
    if _has_any(clause, lexicon.FUTURE_MARKERS) or (is_lasting and clause.startswith(lexicon.ACTION_VERBS)):
        is_directive = _has_any(clause, lexicon.DIRECTIVE_MARKERS)
        return LASTING if is_directive and not _has_any(clause, lexicon.PREDICTION_MARKERS) else NONE
    return NONE


def _is_disabled_identifier(clause: str) -> bool:
    """Return whether 禁用 bans a name in code. With a Chinese object, it requests that a feature be turned off."""
    subject, _, name = clause.partition("禁用")
    return name[:1].isascii() and name[:1].isalpha() and not _has_any(subject, ["把", "帮", "被", "先", "已"])


def _starts_with_feature_request(clause: str) -> bool:
    return clause.removeprefix("请").removeprefix("帮我").startswith(lexicon.FEATURE_MARKERS)


def _is_obligation(clause: str) -> bool:
    """Return whether `clause` has a modal of duty. 不能 and 只能 also state an inability, so they need an action."""
    for word in lexicon.OBLIGATIONS:
        subject, separator, predicate = clause.partition(word)
        if not separator or not predicate or subject.endswith(("我", "现在", "还是", "就")):
            continue
        if word not in ("不能", "只能", "始终"):
            return True
        if len(predicate) <= 2 and subject.isalpha() and not subject.endswith("都"):
            continue
        if predicate.startswith((*lexicon.ACTION_VERBS, "我", "由", "保持")) and not predicate.endswith("了"):
            return True
    return False


def _is_contrast(clause: str, previous_clause: str) -> bool:
    if _has_any(clause, ["而不是", "而非"]):
        return "用" in previous_clause + clause or "放" in previous_clause + clause
    if clause.startswith(("不用", "不是", "不使用")):
        return "用" in previous_clause
    return previous_clause.startswith(("不用", "不使用")) and clause.startswith(("用", "改用"))
