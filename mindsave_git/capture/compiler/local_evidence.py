"""Decide from the nearest cues which mentions an instruction forbids, without parsing its grammar."""

import re

from mindsave_git.capture.compiler.masking import MaskedText
from mindsave_git.capture.compiler.mentions import Mention, find_mentions

_CLAUSE_BOUNDARY = (
    r"[,;:.?!](?: +|$)|[;。\n]| \(|\)| [-\u2013\u2014]+ |\u2014|所以|因为|但是"
    r"| (?:so|but|because|since|otherwise)(?: |$)| and (?=never |don'?t |not |no )"
)
_NEGATION = (
    r"\b(?:never|not|no|nor|neither|none|nothing|cannot|dont|cant|avoid|stop|quit|instead of|rather than)\b|n't\b"
    r"|(?<![分区特识级类个性])别(?![的名人处])|不[要许准能得用可该应]|禁[止用]|严禁|勿|避免"
)
_VERDICT = (
    r"\b(?:banned|forbidden|prohibited|disallowed|unacceptable|unwelcome|verboten|off[ -](?:limits|the table|the menu)"
    r"|out of (?:bounds|the question)|a (?:no-go|no-no|non-?starter)|(?:has|have) (?:got )?to go$|hands off)"
    r"|禁区|红线|免谈|拉黑"
)
_PREFERENCE = (
    r"\b(?:only|always|prefer|except|unless|besides|other than|outside|fine|ok|okay|instead|through|use)\b"
    r"|只|统一|一律|改用|换成|走|除了|可以|用"
)
_FILLER = (
    r"ever|even|just|please|again|anymore|here|there|at all|either|both|all|directly|manually|by hand|yourself|be|get|"
    r"gets|to|a|an|the|any|more|new|raw|plain|old|want|wanna|you|i|we|supposed|meant|going|go|goes|allowed|"
    r"acceptable|permitted|welcome|okay|ok|an option|type|do|does|is|are|must|should|can|ca|may|will|wo|and|or|"
    r"another|something|reason|in (?:this|the|our) (?:repo|project|codebase|app)|it|them|that|those|these|this|"
    r"ones?|files?|folders?|director(?:y|ies)|crate|package|library|imports?|calls?|commands?|installs"
)
_CHINESE_FILLER = (
    r"以后|应该?|谁|玩意儿?|东西|任何时候|永远|千万|绝对|一律|一个|给我|直接|手动|自己|随便"
    r"|[这那][个些种类套俩]?|它们?|二进制|文件|目录|命令"
    r"|[往在再去都也就了啊吧的你我和或、]"
)
# The verbs whose whole object is forbidden, by the verb that `compile_prohibition` receives for them.
_VERB_PATTERNS = {
    "commit": (
        r"commit\w*|check(?:ed)? (?:\w+ ){0,3}in|(?:into|in) (?:git|version control)|staged?"
        r"|提交|(?:出现在|进|到)仓库里?|入库|进 ?git"
    ),
    "install": r"install(?:ed|ing)?|pull(?:ed)? (?:\w+ ){0,2}in|安装|装|引入?",
    "run": r"run(?:ning)?|invoked?|executed?|跑|执行|运行",
    "edit": r"(?:hand-)?edit(?:ed|ing|s)?|touch(?:ed|ing)?|modif(?:y|ied)|changed?|mess with|修改|手改|改|动|碰",
    "delete": r"deleted?|删除?掉?",
    "read": r"read|open|读取?",
    "create": r"created?|add(?:ed|ing)?|writ(?:e|ten|ing)|generated?|新建|创建|建|加|写",
    "use": r"us(?:e|ed|ing)|call(?:ed|ing)?|import(?:ed|ing)?|see|put|introduced?|reach for|使用|调用?|用|出现",
}
_FILLER_PHRASE = r"手动|(?:项目|代码)[里中]|\bon your own\b|\bfrom (?=\w+ing\b)"
# With these, the mention may be used, or only one form of it is forbidden. `#` is another mention.
_RESTRICTOR = (
    r"#|\b(?:with|without|for|from|as|on|at|via|like|than|else|other|own|second|twice|only|just|forget|skip\w*|remov\w+|"
    r"drop\w*|renam\w+|replac\w+|upgrad\w+|downgrad\w+|bump\w*|updat\w+|mov\w+|bypass\w*|disabl\w+|ignor\w+|mock\w*|"
    r"break\w*|recreat\w+|redefin\w+|wrap\w*|patch\w*|pin\w*|global\w*|bare|whole|too|worry|mind|problem|work\w*|"
    r"support\w*|exist\w*|optional|negotiable|miss\w*|omit\w*|turn\w*|off|stop|avoid|not|version|loops?)\b"
    r"|忘|漏|绕|跳过|升|降|换|关|去掉|移除|全局|版本|循环|只|滥|其他|以外|重复|少|没|[跟拿给为](?!我)"
)
_EXCLUSIVITY = r"\b(?:only|belongs?|always|must|has to)\b|只|必须|统一"
_LOCATION_END = r"\b(?:in|inside|into|under|outside|of) (?:the |an? |any )?$|[在往] ?$"
_CONJUNCTION = r"[ ,/、和或]*(?:(?:or|and|nor) )?"
# After a mention, these start a location, a reason or an alternative, and do not restrict the mention to one form.
_OBJECT_END = r"\b(?:in(?! git| version)|inside|under|outside|after changes|anywhere(?! else)|instead)\b.*"


class Clause:
    """A part of an instruction between punctuation or conjunctions."""

    def __init__(self, text: str, instruction: str) -> None:
        self.text = text
        self.mentions = find_mentions(text, instruction)
        # The lowercase text, with `#` for each character of a mention.
        self.prose = "".join(character.lower()[0] for character in text)
        for mention in self.mentions:
            mask = "#" * (mention.end_index - mention.start_index)
            self.prose = self.prose[: mention.start_index] + mask + self.prose[mention.end_index :]
        self.negation = re.search(f"{_NEGATION}|{_VERDICT}", self.prose)


class Predicate:
    """The prose around a mention. Each word that is neither a known verb nor a filler may restrict a prohibition."""

    def __init__(self, prose: str) -> None:
        self.is_restricted = bool(re.search(_RESTRICTOR, re.sub(_FILLER_PHRASE, " ", prose)))
        # A key of `_VERB_PATTERNS`, or "" without a known verb.
        self.verb = ""
        prose = re.sub(_FILLER_PHRASE, " ", prose)
        for verb, pattern in _VERB_PATTERNS.items():
            prose, match_count = re.subn(rf"(?<![a-z])(?:{pattern})(?![a-z])", " ", prose)
            if match_count and not self.verb:
                self.verb = verb
        prose = re.sub(rf"\b(?:{_FILLER})\b|{_CHINESE_FILLER}", " ", prose, flags=re.ASCII)
        # Two Chinese characters count as one word.
        self.unknown_word_count = len(re.findall(r"[a-z\d'-]+|[^\W -~]{1,2}", prose))


class ForbiddenMention:
    """`evidence` is the role of `mention` relative to the negation: "object", "subject" or "topic"."""

    def __init__(
        self, mention: Mention, negated_clause: Clause, mention_clause: Clause, evidence: str, predicate: Predicate
    ) -> None:
        self.mention = mention
        self.negated_clause = negated_clause
        self.mention_clause = mention_clause
        self.evidence = evidence
        self.predicate = predicate


def split_local_clauses(instruction: str) -> list[Clause]:
    """Return the clauses of `instruction`. A comma between two mentions does not end a clause."""
    masked_text = MaskedText(instruction)
    text = re.sub(r"(?<![^ ])((?:[!-~]+, )+)(?=[!-~]+,? (?:or|and) )", _replace_list_commas, masked_text.text)
    parts = re.split(_CLAUSE_BOUNDARY, text, flags=re.IGNORECASE)
    return [Clause(masked_text.restore_literals(part), instruction) for part in parts if part.strip()]


def find_forbidden_mentions(clauses: list[Clause]) -> list[ForbiddenMention]:
    """Return the object of each negation, or else its subject, or else the topic of the preceding clauses."""
    forbidden_mentions = []
    for index, clause in enumerate(clauses):
        if not clause.negation:
            continue
        if clause.mentions and clause.mentions[-1].start_index >= clause.negation.end():
            forbidden_mentions += _find_objects(clause, clause.negation.end())
        elif clause.mentions:
            forbidden_mentions += _find_subjects(clause, clause.negation)
        else:
            forbidden_mentions += _find_topics(clause, clause.negation, clauses[:index])
    return forbidden_mentions


def _replace_list_commas(match: re.Match[str]) -> str:
    return match[0].replace(", ", " or ")


def _find_objects(clause: Clause, negation_end_index: int) -> list[ForbiddenMention]:
    """Return the list of mentions that follows the negation, as in "doesn't get to call X or Y"."""
    mentions = _select_first_list(clause, [item for item in clause.mentions if item.start_index >= negation_end_index])
    leading_prose = clause.prose[negation_end_index : mentions[0].start_index]
    if re.search(_LOCATION_END, leading_prose) or _describes_tool(clause, negation_end_index):
        return []
    trailing_prose = re.sub(_OBJECT_END, "", clause.prose[mentions[-1].end_index :])
    predicate = Predicate(f"{leading_prose} {trailing_prose}")
    return [ForbiddenMention(mention, clause, clause, "object", predicate) for mention in mentions]


def _describes_tool(clause: Clause, negation_end_index: int) -> bool:
    """Return whether `clause` says what a tool does not do, as in "vite doesn't read .env"."""
    prose = clause.prose[:negation_end_index]
    if not re.search(r"(?:#|\bit) (?:(?:does|will|wo|ca|can|did) ?n[o']t|never)$", prose):
        return False
    return clause.mentions[0].kind != "path" or clause.mentions[0].start_index >= negation_end_index


def _find_subjects(clause: Clause, negation: re.Match[str]) -> list[ForbiddenMention]:
    """Return the list of mentions that precedes the negation, as in "X and Y never get committed"."""
    mentions = _select_first_list(clause, clause.mentions)
    leading_prose = clause.prose[: mentions[0].start_index]
    predicate = Predicate(f"{leading_prose} {_remove_negation(clause, negation, mentions[-1].end_index)}")
    return [ForbiddenMention(mention, clause, clause, "subject", predicate) for mention in mentions]


def _find_topics(clause: Clause, negation: re.Match[str], previous_clauses: list[Clause]) -> list[ForbiddenMention]:
    """Return the mentions that a bare rejection refers to, as in "X is slow, never run it"."""
    topic_clauses = [previous_clause for previous_clause in previous_clauses if previous_clause.mentions]
    if not topic_clauses:
        return []
    topic_clause = topic_clauses[-1]
    mentions = _select_first_list(topic_clause, topic_clause.mentions)
    if re.search(_PREFERENCE, topic_clause.prose[: mentions[0].start_index]):
        return []
    if re.search(_EXCLUSIVITY, topic_clause.prose):
        return []
    if re.search(r"\b(?:neither|both|either)\b|都", clause.prose):
        mentions = [mention for mention in topic_clause.mentions if mention.kind == mentions[0].kind]
    predicate = Predicate(_remove_negation(clause, negation, 0))
    return [ForbiddenMention(mention, clause, topic_clause, "topic", predicate) for mention in mentions]


def _select_first_list(clause: Clause, mentions: list[Mention]) -> list[Mention]:
    """Return the first of `mentions`, and those that only a conjunction separates from their predecessor."""
    list_items = mentions[:1]
    for mention in mentions[1:]:
        if not re.fullmatch(_CONJUNCTION, clause.prose[list_items[-1].end_index : mention.start_index]):
            break
        list_items.append(mention)
    return list_items


def _remove_negation(clause: Clause, negation: re.Match[str], start_index: int) -> str:
    """Return the prose of `clause` from `start_index` to the end of its object, without `negation`."""
    trailing_prose = re.sub(_OBJECT_END, "", clause.prose[negation.end() :])
    return f"{clause.prose[start_index : negation.start()]} {trailing_prose}"
