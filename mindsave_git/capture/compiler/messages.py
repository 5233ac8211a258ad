"""Compile a prohibition of text in commit messages, pull requests or branch names."""

import re

lazy from mindsave_git.capture.compiler.tokens import Token
lazy from mindsave_git.entries.types import Check

_MESSAGE_PATTERN = (
    r"(?i)\b(?:commit|pr|pull request|mr)s? ?(?:messages?|msgs?|titles?|subjects?|descriptions?|bod(?:y"
    r"|ies)|信息|消息|说明|标题|描述|里)"
    r"|\b(?:in|to|from) (?:my |the |your |our |any )?(?:commits|prs|pull requests)\b|branch names?"
    r"|conventional commit|提交(?:信息|消息|说明|记录|日志)|分支名|trailer"
)
_COMMON_EMOJI = "✨🐛🎉🚀🔥✅📝♻🔧🎨⚡💄🚧🔒⬆🤖📦🚑🧪💥🧹🔖🩹👷"
_COMMON_CHINESE_WORDS = (
    "的 修复 修改 添加 新增 增加 更新 优化 删除 移除 重构 调整 实现 支持 功能 问题 文档 测试 完善 升级".split()
)
_CONVENTIONAL_TYPES = "feat fix chore docs refactor test perf style ci build".split()
_MARKERS = ("wip", "signed-off-by", "co-authored-by", "claude", "chatgpt", "copilot", "codex", "anthropic", "fixup!")


def is_about_messages(text: str) -> bool:
    return bool(re.search(_MESSAGE_PATTERN, text))


def compile_messages(tokens: list[Token], subject: str, instruction: str) -> list[Check]:
    texts = []
    for token in tokens:
        if token.text.startswith(("git ", "gh ", "-", "*.", ".")):
            continue
        if token.is_quoted or token.word.strip("[]") in _MARKERS or token.word.endswith("/"):
            texts.append(re.sub(r"<[^>]*>|\.\.\.|(?<=[#-])(?:\d+|N+|X+|x+)\b", "*", token.text).rstrip("* "))
    if re.search("(?i)emoji|gitmoji|表情", subject):
        texts += _COMMON_EMOJI
    if re.search("(?i)chinese|中文", subject):
        texts += _COMMON_CHINESE_WORDS
    if re.search("(?i)conventional", subject):
        for commit_type in _CONVENTIONAL_TYPES:
            texts += [f"{commit_type}:", f"{commit_type}(*):"]
    if re.search("slash|斜杠", subject) and re.search("(?i)branch|分支", instruction):
        texts.append("*/*")
    return [
        {"message": text, "unless": ["CLAUDE.md"]} if text.lower() == "claude" else {"message": text}
        for text in filter(None, texts)
    ]


def compile_message_language(preference: str) -> list[Check]:
    """Return the checks for "write commit messages in English"."""
    if (
        is_about_messages(preference)
        and re.search("(?i)english|英文|英语", preference)
        and not re.search("(?i)chinese|中文", preference)
    ):
        return [{"message": word} for word in _COMMON_CHINESE_WORDS]
    return []
