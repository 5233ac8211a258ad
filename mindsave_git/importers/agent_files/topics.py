"""Classify the headings and labels of rule files and memory banks, in English and Chinese."""

import re

from mindsave_git.util.text import normalize_for_comparison

_MAX_HEADING_LENGTH = 120
# The first pattern that occurs in a heading gives its topic. The topic `other` ends the search in enclosing headings.
_TOPIC_PATTERNS = {
    "other": r"\b(?:(?:open|pending|upcoming|deferred) (?:decisions|questions)|decisions? (?:needed|pending|to make)"
    r"|resolved|rationale|implications?|alternatives?|options|consequences|implementation details|examples?"
    r"|use guidelines|last updated|long term)\b|^(?:context|date|impact|reason|considerations)$"
    r"|待定|待决|待确认|使用指南|已解决|理由|备选|影响|背景|示例|实[现施]细节|^日期$",
    "lesson": r"\b(?:lessons?|learnings?|gotchas|pitfalls)\b|教训|经验|踩坑",
    "decision": r"\bdecisions?\b|决策|决定",
    "next_action": r"\bnext\b|\bimmediate (?:actions|priorities)\b|下一?步|后续|接下来",
    "blocker": r"\b(?:blockers?|blocked|blocking|impediments)\b|阻塞|阻碍|障碍",
    "goal": r"\bfocus\b|\b(?:current|primary|active|main|critical) (?:task|mission|goal|objective|work)s?\b"
    r"|^(?:goal|task|objective)$|焦点|重点|关注点|当前(?:的)?(?:任务|目标|工作)|^(?:目标|任务)$",
    "state": r"\b(?:status|state|progress|current phase|recent (?:changes|work|updates))\b"
    r"|状态|进展|进度|当前阶段|(?:最近|近期)的?(?:变更|更改|变化|修改|更新|完成)",
    "constraint": r"\b(?:rules|conventions?|constraints|guidelines|standards|preferences|corrections|principles"
    r"|style|practices|do|don ts?|donts|never|always|avoid|forbidden)\b|规则|规范|约定|约束|偏好|纠正|原则|禁止",
}


def get_topic(heading: str) -> str:
    """Return a key of `_TOPIC_PATTERNS`, or an empty string."""
    words = re.findall(r"[^\W\d_]+", normalize_for_comparison(heading[:_MAX_HEADING_LENGTH]))
    phrase = " ".join(words)
    for topic, pattern in _TOPIC_PATTERNS.items():
        if re.search(pattern, phrase):
            return topic
    return ""
