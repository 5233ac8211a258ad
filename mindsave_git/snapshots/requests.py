"""Classify an English or Chinese request by its wording: a side question, a follow-up or a request for work."""

import re

from mindsave_git.index.tokenizer import is_single_character, tokenize_query
from mindsave_git.snapshots.goals import is_continuation_request
from mindsave_git.util.text import normalize_for_comparison

_MIN_STATEMENT_BYTES = 11
_MIN_SHARE_OF_SHARED_TOKENS = 1 / 3

_CLAUSE_SEPARATOR = r"[,;:!。、—]|\.(?!\w)|(?<=\?)"
_LEAD_IN = (
    r"(?:(?:ok(?:ay)?|great|good|now|next|so|please|just|let's|lets|help me|i want(?: you)? to|i'd like(?: you)? to"
    r"|(?:we|i|you) (?:need to|should|have to)|(?:can|could|would|will) you) "
    r"|好的?|现在|请|麻烦|你|帮我|帮忙|先|我们|我想|需要)*"
)
_WORK_VERB = (
    r"(?:add|implement|build|create|write|rewrite|fix|debug|investigate|diagnose|refactor|migrate|port|upgrade|update"
    r"|bump|remove|delete|drop|rename|move|replace|convert|change|make|set up|configure|optimi[sz]e|speed up|improve"
    r"|design|plan|review|audit|research|analy[sz]e|document|translate|integrate|support|split|extract|clean up"
    r"|deploy|release|look into|figure out|find out why|work on|start|enable|disable|introduce|redesign)\b"
)
_CHINESE_WORK_VERB = (
    r"实现|添加|新增|增加|修复|修改|重构|迁移|升级|更新|删除|移除|优化|排查|调查|调研|设计|编写|重写|开发|接入|部署|翻译"
    r"|[加写做修改](?:一?个|一下|上|成)|^给.+[加写做]|^把"
)
_INFORMATION_REQUEST = (
    r"(?:what|why|how|when|where|who|which|is|are|does|did|do (?:we|you|i)|explain|tell|print|show|list|display|count"
    r"|remind|give me|look up|check (?:if|whether|what|which|the \w+ version))\b"
    r"|打印|显示|列出|列一下|告诉我|解释|查一下|查看|看一?下|看看"
)
_QUESTION = r"[?吗呢]$|什么|怎么|如何|是否|哪|多少|是不是|有没有"
_ASIDE_MARKER = r"\b(?:btw|by the way|(?:quick|side|unrelated) question|off[- ]topic)\b|顺便|题外话|问一下|问个"
_NEW_TASK_MARKER = (
    r"\b(?:new|next|different|another|separate|unrelated) (?:task|topic|feature|ticket)\b|\bsomething else\b"
    r"|\bforget (?:about )?(?:that|it)\b|(?:新|下一?个|另一个|换一?个)的?(?:任务|需求|话题)|换件事|另一件事"
)
_REFERENCE_TO_TASK = (
    r"^(?:also|and|then|but|yes|no|nope|actually|instead|wait|use|try|don't|do not|never|always|stop)\b"
    r"|\b(?:still|again|too|as well|instead|you (?:just )?(?:did|said|wrote|changed|added))\b"
    r"|^(?:\S+ ){0,3}(?:it|that|them|those|these)\b|\b(?:for|to|of|with) (?:it|that|this|them)$"
    r"|\bwhat(?:'s| is) (?:left|next|the status)|\bwhere (?:are|were) we|^why\b|\b(?:this|that) (?:work|fail|break)"
    r"|^(?:再|还|也|然后|那|不对|不是|不要|别|用|改用|以后|记住)|仍然|还是|刚才|它|进度|还剩|做到哪|为什么|为啥"
)
_ACKNOWLEDGMENT = (
    r"(?:(?:ok(?:ay)?|great|good|nice|perfect|cool|looks good|lgtm|thanks?(?: you)?|thx|got it"
    r"|好的?|好了|嗯|谢谢|辛苦了?|不错|没问题|明白了?|收到) ?)+"
)
# Tasks that have nothing else in common share these words.
_GENERIC_WORDS = (
    r"\b(?:ok|okay|go|ahead|can|could|you|let's|we|please|now|new|all|some|more|code|files?|pages?|functions?|bugs?|errors?|failures?|failing|tests?|unit"
    r"|docs?|comments?|lint|commit|push|run|open|pr|pull request|changes?)\b"
    r"|好的|修复|一下|一个|帮我|现在|代码|文件|页面|函数|功能|接口|问题|错误|报错|失败|单元|测试|文档|注释|提交|[给把的了请加跑]"
)


class Request:
    def __init__(self, text: str) -> None:
        self._text = normalize_for_comparison(text).replace("’", "'")
        clauses = [clause.strip() for clause in re.split(_CLAUSE_SEPARATOR, self._text)]
        self._clauses = [clause for clause in clauses if clause and not re.fullmatch(_ACKNOWLEDGMENT, clause)]

    @property
    def is_acknowledgment(self) -> bool:
        return not self._clauses

    @property
    def only_continues(self) -> bool:
        """Whether the request is a phrase such as "continue", which says nothing about the task."""
        return not self.is_substantial and is_continuation_request(self._text)

    @property
    def is_substantial(self) -> bool:
        """Whether the request is long enough to be a goal, and is not a slash command."""
        return len("".join(self._clauses).encode()) >= _MIN_STATEMENT_BYTES and not self._is_slash_command

    @property
    def asks_for_work(self) -> bool:
        for clause in self._clauses:
            if re.match(_LEAD_IN + _WORK_VERB, clause):
                return True
            is_question = re.search(_QUESTION, clause) and "帮" not in clause
            if not is_question and re.search(_CHINESE_WORK_VERB, clause):
                return True
        return False

    @property
    def asks_for_information(self) -> bool:
        if self._is_slash_command:
            return True
        if self.asks_for_work:
            return False
        pattern = f"^{_LEAD_IN}(?:{_INFORMATION_REQUEST})|{_QUESTION}"
        return self.is_aside or any(re.search(pattern, clause) for clause in self._clauses)

    @property
    def is_aside(self) -> bool:
        return bool(re.search(_ASIDE_MARKER, self._text))

    @property
    def announces_new_task(self) -> bool:
        return any(re.search(_NEW_TASK_MARKER, clause) for clause in self._clauses[:2])

    @property
    def refers_to_task(self) -> bool:
        """Whether the first clause depends on the conversation, as in "also log it" and "add tests"."""
        if not self._clauses or not _collect_topic_tokens(self._text):
            return True
        first_clause = self._clauses[0]
        return is_continuation_request(first_clause) or bool(re.search(_REFERENCE_TO_TASK, first_clause))

    def shares_word(self, text: str) -> bool:
        return not _collect_topic_tokens(self._text).isdisjoint(_collect_topic_tokens(normalize_for_comparison(text)))

    def shares_topic(self, text: str) -> bool:
        tokens = _collect_topic_tokens(self._text)
        shared_tokens = tokens & _collect_topic_tokens(normalize_for_comparison(text))
        return bool(shared_tokens) and len(shared_tokens) >= _MIN_SHARE_OF_SHARED_TOKENS * len(tokens)

    @property
    def _is_slash_command(self) -> bool:
        return bool(re.match(r"/[\w:-]+(?: |$)", self._text))


def _collect_topic_tokens(normalized_text: str) -> set[str]:
    text = re.sub(rf"\b{_WORK_VERB}|{_GENERIC_WORDS}|\b(?:the|an?|and|for|to)\b", " ", normalized_text)
    return {token for token in tokenize_query(text) if not is_single_character(token)}
