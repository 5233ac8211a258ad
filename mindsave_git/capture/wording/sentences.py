"""Split a prompt into the sentences that the user wrote, without pasted material."""

import re

from mindsave_git.capture.wording.cues import parse_substrings

MAX_SENTENCE_CHARS = 1200
MAX_SENTENCE_COUNT = 400
CODE_MASK = "\ue000"
QUOTE_MASK = "\ue001"
_SPAN_PATTERN = (
    r"""`[^`]{1,200}`|"[^"]{1,400}"|“[^”]{1,400}”|[「《『][^」》』]{1,400}[」》』]|(?<!\w)['‘].{1,200}?['’](?!\w)"""
)
_BOUNDARY_PATTERN = (
    r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)(?<![ .!?])(?!! (?:or|and|in|is|are) )[.!?]{1,9}[*)]{0,3}(?= |$)|[。！？]{1,9}"
)
LOG_LABELS = frozenset(
    """error err warning warn fatal info debug trace traceback hint panic failed fail exception remote
    stderr stdout assistant system user human assert caused usage""".split()
)
# A text that follows one of these and a colon is data.
QUOTATION_CUES = parse_substrings(
    """translat, proofread, rephrase, reword, summari, rewrite this, this text, following text, this copy,
    says, said, say:, wrote, reads, read:, output, log:, logs, error, warning, message:, prints, printed,
    shows, got this, get this, getting this, pasted, tooltip, banner, placeholder, label, caption,
    this sentence, this paragraph, this line, this comment, commented, email, ticket, prompt:, text:,
    copy:, string, from the, excerpt, grammar, typo, slogan, wording, 翻译, 译成, 润色, 文案, 提示, 报错,
    日志, 输出, 写着, 写道, 他说, 她说, 原文, 这段, 这句, 总结, 显示, 评论, 标题"""
)
OWN_SPEECH_CUES = ("i said", "i've said", "we said", "rule", "convention", "规则", "规范", "约定", "规矩")


class Sentence:
    """A sentence as written in `text`, and in `masked` with one character for each code span and quotation."""

    def __init__(self, text: str, masked: str, line_index: int, heading: str) -> None:
        self.text = text
        self.masked = masked
        self.line_index = line_index
        # The sentence that introduces the list which holds the sentence.
        self.heading = heading
        self.is_question = masked.rstrip("!！*) ").endswith(("?", "？"))


def split_sentences(text: str) -> list[Sentence]:
    """Return the first `MAX_SENTENCE_COUNT` sentences of `text` that are not pasted material."""
    sentences: list[Sentence] = []
    heading = ""
    for line_index, line in enumerate(_list_prose_lines(text)):
        content = _remove_list_marker(line)
        is_list_item = content != line
        line_sentences = split_line(content, line_index, heading if is_list_item else "")
        for sentence in line_sentences:
            if _has_inline_quotation(sentence.masked):
                break
            sentences.append(sentence)
        if line_sentences and not is_list_item:
            heading = line_sentences[-1].text
        if len(sentences) >= MAX_SENTENCE_COUNT:
            break
    return sentences[:MAX_SENTENCE_COUNT]


def split_line(line: str, line_index: int = 0, heading: str = "") -> list[Sentence]:
    """Return the sentences of `line` that have at most `MAX_SENTENCE_CHARS` characters."""
    masked_line = line
    if any(mark in line for mark in ("`", '"', "“", "「", "《", "『", " '", "‘")) or line.startswith("'"):
        masked_line = re.sub(_SPAN_PATTERN, _mask_span, line)
    ends = [match.end() for match in re.finditer(_BOUNDARY_PATTERN, masked_line)]
    sentences = []
    start = 0
    for end in [*ends[:MAX_SENTENCE_COUNT], len(line)]:
        text = line[start:end].strip()
        if text and len(text) <= MAX_SENTENCE_CHARS:
            masked = masked_line[start:end].replace("\0", "").strip()
            sentences.append(Sentence(text, masked, line_index, heading))
        start = end
    return sentences


def is_chinese(text: str) -> bool:
    """Return whether `text` has a Han character, and does not start with an English directive."""
    if text.isascii() or text.lower().startswith(("don't ", "do not ", "never ", "always ", "stop ")):
        return False
    return any("\u4e00" <= character <= "\u9fff" for character in text)


def _mask_span(match: re.Match[str]) -> str:
    """Return a mask that is padded with NUL to the length of `match`, so that indexes stay valid."""
    mask = CODE_MASK if match[0][0] == "`" else QUOTE_MASK
    return mask.ljust(len(match[0]), "\0")


def _list_prose_lines(text: str) -> list[str]:
    """Return the stripped lines of `text` outside fences, introduced quotations, logs and source code."""
    lines: list[str] = []
    fence = ""
    is_quotation = False
    has_quoted_line = False
    for raw_line in text.splitlines():
        line = raw_line.strip()
        if fence:
            if line.startswith(fence) or line.endswith(fence):
                fence = ""
            continue
        fence = _find_open_fence(line)
        if fence:
            lines.append(line.partition(fence)[0].strip())
            is_quotation = False
        elif is_quotation:
            is_quotation = bool(line) or not has_quoted_line
            has_quoted_line = bool(line)
        elif line and not _is_pasted_line(raw_line):
            lines.append(line)
            is_quotation = line.endswith((":", "：")) and _introduces_quotation(line[:-1])
            has_quoted_line = False
    return lines


def _find_open_fence(line: str) -> str:
    for fence in ("```", "~~~", '"""'):
        if line.count(fence) % 2:
            return fence
    return ""


def _is_pasted_line(raw_line: str) -> bool:
    line = raw_line.strip()
    if raw_line.startswith(("    ", "\t")) and _remove_list_marker(line) == line:
        return True
    if line.startswith(
        (">", "$ ", "//", "/*", "@@", "+", "|", "{", "}", "<!--", "E  ", "npm ERR", "npm WARN", "✖", "⎿")
    ):
        return True
    if line.startswith(("# NOTE", "# TODO", "# FIXME", "# WARNING", "# DO NOT", "#!", "-- ")):
        return True
    if line.endswith(("{", ");", "*/")):
        return True
    first_word = line.split(maxsplit=1)[0]
    if first_word.replace("::", "").count(":") >= 2 or (first_word.count("::") and " FAILED" in line):
        return True
    if first_word[:4].isdigit() and first_word[4:5] in ("-", "/"):
        return True
    if line.startswith("[") and line.partition("]")[0].lower().endswith(("warn", "warning", "error", "info")):
        return True
    label = first_word.strip("[]:").partition("[")[0].lower()
    if label in LOG_LABELS or label.endswith(("error", "warning", "exception")):
        return first_word.endswith((":", "]")) or first_word.isupper()
    return False


def _remove_list_marker(line: str) -> str:
    if line.startswith(("- ", "* ", "•", "– ")):
        return line[1:].strip().removeprefix("[ ] ")
    unnumbered = line.lstrip("0123456789")
    if unnumbered != line and unnumbered[:1] in (".", ")", "、", "）") and not unnumbered[1:2].isdigit():
        return unnumbered[1:].strip()
    return line


def _introduces_quotation(introduction: str) -> bool:
    lowercase_text = introduction[-100:].lower() + ":"
    if any(cue in lowercase_text for cue in OWN_SPEECH_CUES) and "transl" not in lowercase_text:
        return False
    return any(cue in lowercase_text for cue in QUOTATION_CUES)


def _has_inline_quotation(masked: str) -> bool:
    """Return whether `masked` introduces a quotation with a colon, and is no instruction before that colon."""
    introduction, colon, quotation = masked.replace("：", ": ").partition(": ")
    if not colon or quotation.strip().startswith((CODE_MASK, QUOTE_MASK)):
        return False
    lowercase_text = introduction.lower()
    if len(introduction.split()) <= 2 and lowercase_text.endswith(("日志", "logging")):
        return False
    if lowercase_text.endswith(("messages", "errors", "strings", "logs", "handling", "commit message")):
        return False
    if any(cue in lowercase_text for cue in ("never", "don't", "do not", "always", "不要", "禁止")):
        return False
    return _introduces_quotation(introduction)
