"""The headings and field labels of `.ai_state/` files, in English and Chinese."""

import re
from typing import NamedTuple

from mindsave_git.util.text import normalize_for_comparison


class Heading(NamedTuple):
    """The working copy writes `english` or `chinese`. The parser accepts both, and the `aliases`."""

    english: str
    chinese: str
    aliases: tuple[str, ...] = ()


# A key that corresponds to an entry field, a kind or a task status has the same name.
HEADINGS = {
    "context": Heading("Active context", "当前上下文", ("context", "current context", "session", "上下文", "会话")),
    "kanban": Heading("Kanban", "Kanban", ("看板", "plan", "计划", "tasks", "task list", "任务列表", "待办清单")),
    "errors": Heading("Errors", "错误记录", ("error log", "error records", "错误日志")),
    "knowledge": Heading(
        "Knowledge", "本地知识库", ("local knowledge", "knowledge base", "local knowledge base", "知识库")
    ),
    "notes": Heading("Notes", "笔记"),
    "handoff": Heading("Handoff", "交接", ("handover", "交接记录")),
    "goal": Heading("Task", "任务", ("goal", "focus", "current task", "目标", "当前任务")),
    "progress": Heading("Progress", "进度"),
    "phase": Heading("Phase", "阶段", ("stage", "current phase", "当前阶段")),
    "state": Heading("State", "状态", ("status", "current state", "当前状态")),
    "next_action": Heading("Next", "下一步", ("next action", "next step", "next steps")),
    "blocker": Heading("Blocker", "阻塞", ("blockers", "阻碍")),
    "active_files": Heading("Files", "文件", ("active files", "相关文件")),
    "constraint": Heading("Key information", "关键信息", ("key info", "key facts", "constraints", "约束")),
    "decision": Heading("Recent decisions", "最近决策", ("decisions", "决策", "决策记录")),
    "failure": Heading("Rejected", "已否决", ("rejected approaches", "已否决的方案")),
    "instead": Heading("Instead", "替代"),
    "todo": Heading("TODO", "TODO", ("to do", "backlog", "待办", "待处理")),
    "doing": Heading("DOING", "DOING", ("in progress", "wip", "进行中", "当前执行")),
    "done": Heading("DONE", "DONE", ("completed", "finished", "完成", "已完成")),
    "error": Heading("Error", "错误", ("报错",)),
    "root_cause": Heading("Root cause", "根因", ("cause", "原因", "根本原因")),
    "fix": Heading("Fix", "解决", ("solution", "resolution", "解决方案", "修复")),
    "lesson": Heading("Lesson", "教训", ("经验教训", "lesson learned")),
}

_MAX_HEADING_LENGTH = 200
_PARENTHESIZED_TEXT = r"\([^()]*\)"
_ALPHABETIC_WORD = r"[^\W\d_]+"
# `Label: value`, optionally with a list marker, emphasis and full-width punctuation.
_LABELED_LINE = (
    r" {0,3}(?:[-*+] +)?[*＊]{0,2}(?P<label>[^:：*＊]{1,30})[*＊]{0,2} ?[:：](?:\*\*(?=\s|$))?\s*(?P<value>.*)"
)


def _index_keys_by_spelling() -> dict[str, str]:
    keys_by_spelling = {}
    for key, heading in HEADINGS.items():
        for spelling in (heading.english, heading.chinese, *heading.aliases):
            keys_by_spelling[spelling.casefold()] = key
    return keys_by_spelling


_KEYS_BY_SPELLING = _index_keys_by_spelling()


def get_heading_text(key: str, language: str) -> str:
    """Return the Chinese heading if `language` is `zh`, and otherwise the English one."""
    heading = HEADINGS[key]
    return heading.chinese if language == "zh" else heading.english


def resolve_heading_key(text: str) -> str:
    """Return the key in `HEADINGS` for `text`, or an empty string if `text` is not a known heading.

    Emoji, numbering, emphasis and parenthesized text are ignored. A bilingual heading such as `TODO 待办` is known.
    """
    normalized_text = normalize_for_comparison(text[:_MAX_HEADING_LENGTH])
    normalized_text = re.sub(_PARENTHESIZED_TEXT, "", normalized_text)
    words = re.findall(_ALPHABETIC_WORD, normalized_text)
    phrase = " ".join(words)
    if phrase in _KEYS_BY_SPELLING:
        return _KEYS_BY_SPELLING[phrase]
    word_keys = {_KEYS_BY_SPELLING.get(word, "") for word in words}
    if len(word_keys) == 1:
        return word_keys.pop()
    return ""


def parse_labeled_line(line: str) -> tuple[str, str]:
    """Parse `**Fix**: check the result` into the label's key and the value. Without a label, both are empty."""
    match = re.fullmatch(_LABELED_LINE, line)
    if not match:
        return "", ""
    return resolve_heading_key(match["label"]), match["value"].strip()
