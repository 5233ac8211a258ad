"""Normalize idiomatic negations and exemptions to the forms that the clause classifiers parse."""

import re

CLAUSE_START = r"(^|[.;,?!:] |[;。]| so | and (?=no))"
_NOUN_PHRASE = r"((?:[^,;.。]|\.(?=\S))+?)"
CLAUSE_END = r"(?=[,;。!]|\. |\.?$)"
CLAUSE_REMAINDER = r"(?:[^,;.。]|\.(?=\S))*"
_PASSIVE_AUXILIARY = r"(?:ever )?(?:gets?|(?:is|are)(?: to be)?|(?:may|can|should|must|shall)(?: ever)? be)(?: ever)?"
_PARTICIPLE = r"(?:\w+ed|(?:re|over)?written|run|read|put|built)"
_CHINESE_NEGATION = r"(?:不要|不许|不准|不能|别)"
# Each row has "|"-separated substrings, of which the lowercase text must contain one, a pattern and its replacement.
_NEGATION_REWRITES = (
    (", ever|, never", r"\b(never|not|don'?t),(?: (?:ever|never),?)+ (?=\w)", r"\1 "),
    (", ever", rf", ever{CLAUSE_END}", ""),
    ("don't even|not even|never even", r"\b(don't|do not|never) even ", r"\1 "),
    (" go ", r"\b(don'?t|do not|never) go (?:and |around |off and )?(?=\w+ing )", r"\1 "),
    (" try | bother | attempt ", r"\b(don'?t|not|never) (?:try (?:to|and)|attempt to|bother(?: to| with)?) ", r"\1 "),
    (
        "under no|at no|on no|in no",
        rf"\b(?:under|at|on|in) no (?:circumstances?|point|time|account|case),? (?:is|are|should|may|can|must) "
        rf"(?!you){_NOUN_PHRASE} (?:to )?be ",
        r"\1 must not be ",
    ),
    (
        "under no|at no|on no|in no",
        r"\b(?:under|at|on|in) no (?:circumstances?|point|time|account|case),? (?:should|may|can|do|must|are) "
        r"you(?: to)? ",
        "never ",
    ),
    (
        "no reason|no business|no excuse",
        r"\b(?:you have|you've got|there(?:'s| is)) no (?:reason|business|excuse)(?: for you)?(?: to)? ",
        "never ",
    ),
    ("no business", r" (ha(?:s|ve)) no business(?: being)? (?=in )", r" \1 no place "),
    (
        "cut it|cut out|knock|lay off|hold off|enough|give up|resist|cease|no more of|forget about",
        rf"{CLAUSE_START}(?:please |just )?(?:(?:cut it out|knock it off|enough(?: already)?) with|cut out|knock off"
        r"|lay off|hold off(?: on)?|give up(?: on)?|resist the (?:urge|temptation) to|cease|no more of"
        r"|forget about(?= using)|enough(?= \S+ already)) (?:the |those |these )?",
        r"\1avoid ",
    ),
    (
        "prefer|rather|appreciate",
        r"\bi(?:'d| would)? (?:prefer|rather|appreciate)(?: it)?(?: if| that)? you (?:did ?)?n[o']t ",
        "never ",
    ),
    (
        " no|red line|the question|off the table|taboo|verboten|blacklisted|blocklisted|out of bounds|outlawed",
        r" (?:is|are) (?:an? (?:big |firm |definite |absolute |hard )?(?:no(?:-no)?"
        r"(?: from me| here| for us)?|red line)"
        rf"|out of the question|off the table|taboo|verboten|bl[ao]cklisted|outlawed){CLAUSE_END}",
        " is banned",
    ),
    ("out of bounds|no-go", r" (?:is|are) (?:out of bounds|a no-go (?:zone|area))", " is off limits"),
    ("yours|your ", r"(?: is not| isn'?t| are not| aren'?t|'s not) (?:yours|your \w+) to (?=\w)", " must not be "),
    (
        "mine",
        rf"{CLAUSE_START}(?:(?:any|every)thing (?:in|under) )?(\S*[/.\ue000-\ue3ff]\S*) (?:is|are) (?:all )?mine\b",
        r"\1\2 is read-only",
    ),
    (" be", rf"\b(?:leave|let) (it|them|\S*[/.\ue000-\ue3ff]\S*) be{CLAUSE_END}", r"never touch \1"),
    (
        " to me| to us| to ci| to the| to human",
        rf"\bleave (?:the |all )?{_NOUN_PHRASE} to (?:me|us|ci|humans|the (?:pipeline|humans|maintainers?))\b",
        r"never \1",
    ),
    (
        "local|my machine|this machine|untracked|uncommitted",
        r"(\S*[/.\ue000-\ue3ff]\S*|\bit|\bthey) (?:(?:must|should|has to) )?(?:stays?|remains?) "
        rf"(?:local(?: only)?|untracked|uncommitted|on (?:my|this) machine){CLAUSE_END}",
        r"\1 must not be committed",
    ),
    (
        "nothing |none of ",
        rf"{CLAUSE_START}(?:nothing|none of the files) (?:in|under|inside) (\S+) "
        rf"{_PASSIVE_AUXILIARY} (?={_PARTICIPLE}\b)",
        r"\1\2 must not be ",
    ),
    (
        "none of ",
        rf"{CLAUSE_START}none of {_NOUN_PHRASE} {_PASSIVE_AUXILIARY} (?={_PARTICIPLE}\b)",
        r"\1\2 must not be ",
    ),
    (
        "nothing ",
        rf"{CLAUSE_START}nothing {_PASSIVE_AUXILIARY} (push|commit|merge|install|publish|deploy)t?e?d\b",
        r"\1never \2",
    ),
    (
        "nothing ",
        rf"{CLAUSE_START}nothing (?:ever )?(?:goes|gets (?:added|put|written)) (?:in|into|to|under) ",
        r"\1never create files in ",
    ),
    (
        "nothing ",
        r"\bnothing ((?:in|under|outside) \S+) (?:ever )?(import|call|use|depend|reference)s ",
        r"code \1 must not \2 ",
    ),
    (
        "never get|n't get|not get",
        rf"\b(?:never|does(?: not|n'?t)|do(?: not|n'?t)) gets? (?={_PARTICIPLE}\b)",
        "must not be ",
    ),
    (" of the| of these| of those", r"\b(?:any|either|one) of (them|these|those)\b(?! \w+s\b)", r"\1"),
    (
        "exception",
        rf"{CLAUSE_START}(?:only )?{_NOUN_PHRASE} (?:is|are|being) (?:the|an?) (?:only |one |sole )?exceptions?\b",
        r"\1except \2",
    ),
    (
        " can | may |a pass|excluded|n't count|not count",
        rf"{CLAUSE_START}{_NOUN_PHRASE} (?:(?:can|may)(?: do (?:what|whatever|as)\b{CLAUSE_REMAINDER}| "
        r"(?:use|have|do) "
        rf"(?:it|them|that))?|gets? a pass|(?:is|are) excluded|do(?:es)?(?: not|n'?t) count){CLAUSE_END}",
        r"\1\2 is exempt",
    ),
    (" apply ", r"\b(?:(?:this|that|it)(?: rule)? )?does(?: not|n'?t) apply (?:to|in) ", "except "),
    (" else", rf",? (?:and )?(?:nobody|no one|nothing) else{CLAUSE_END}", ""),
    (
        "something",
        rf"{CLAUSE_START}{_NOUN_PHRASE} is (?:not something (?:we|you)(?: ever)?|something (?:we|you) "
        r"(?:never|don'?t)) "
        r"(?:do|run|use|allow)\b",
        r"\1never \2",
    ),
    (
        "tempted|the urge|feel like",
        r"\b(?:if|when(?:ever)?) you(?:'re| are)? (?:ever )?(?:tempted to|(?:feel|get) the urge to|feel like) "
        rf"{_NOUN_PHRASE}, don'?t{CLAUSE_END}",
        r"never \1",
    ),
    (" imported| installed| added", r"\bwant (\S+) (import|install|add)ed\b", r"\2 \1"),
    ("能不", r"能不(.{1,2})就[不别]\1", r"不要\1"),
    ("不归你|轮不到你", r"不归你|轮不到你", "不要"),
    ("谁让你|谁叫你", r"谁[让叫]你(?=[改动删用装加跑推])([^,;。?]+?)的\?", r"不要\1;"),
    ("想都", "想都别想", "禁用"),
    (
        "not in |never in |not under |nowhere else",
        rf"{CLAUSE_START}{_NOUN_PHRASE} (?:is|are) (?:fine|ok|okay|allowed) (in \S+?),? (?:but |just )?(?:not|never) "
        r"(?=in |under )",
        r"\1never use \2 ",
    ),
    (
        " can use | may use ",
        rf"{CLAUSE_START}{_NOUN_PHRASE} (?:can|may) use {_NOUN_PHRASE},? (?:but )?"
        r"(?:everything else|the rest|other code|(?:library|production|app|application) code) "
        rf"(?:can'?t|cannot|may not|must not){CLAUSE_END}",
        r"\1never use \3, except in \2",
    ),
    (
        "same |ditto|likewise|. or |. nor ",
        r"[.;,] (?:(?:the )?same (?:goes |thing |rule |deal )?(?:for|with)|ditto(?: for)?|likewise(?: for)?"
        rf"|n?or(?= \S+{CLAUSE_END})) ",
        ", or ",
    ),
    (" to ", r"\bit(?:'s| is)(?: not| never|n'?t) (?:ok|okay|acceptable|fine) to ", "never "),
    ("there ", r"\bthere (?:should|must|shall)(?: never| not|n'?t)(?: ever)? be (?:an? |any )?", "no "),
    ("for any|for every|for code|for files", r"\bfor (?:anything|everything|code|files) (?=(?:in|under) \S+,)", ""),
    (
        "其他|其它|别的",
        r"(^|[,;。] ?)([^,;。]+?)[里中下]面?可以(用[^,;。]+), ?(?:其[他它]|别的)地方"
        r"(?:禁用|不行|不可以|不能用?|不许|不准)(?=[,;。]|$)",
        r"\1不要\3, 除了\2",
    ),
    ("回来|回去", r"(?<=[加装引改用])回[来去]", ""),
    (
        "这个|那个|这条|这种",
        r"(?:再(?=.[这那]))?([用跑加装引])[这那][个条种](?:命令|库|包|依赖|东西|玩意儿?|工具)",
        r"\1",
    ),
    ("不是你", r"不是你(?:该|能|可以)(.{1,2})的", r"不要\1"),
    (
        "停止|少来|戒掉|别想|休想|犯不着|没必要",
        r"停止(?=使?用)|少来|戒掉|别想着?|休想|犯不着|没必要(?=再?[用装加引改写])",
        "不要",
    ),
    ("不得", r"([动改删碰用推])不得", r"不要\1"),
    ("红线|禁忌|大忌|黑名单", r"都?(?:是|属于)(?:红线|禁忌|大忌)|(?:已经?)?[进在]了?黑名单[里了]?", "禁用"),
    ("禁区", r"都?是禁区", "不要动"),
    ("不行|免谈", r"(?:(?:都|也|一律|绝对)不行|免谈)(?=[,;。]|$)", "禁用"),
    ("不用了就|不用的", r"不用(?=了就|的)", "闲置"),
    ("上去|传", rf"({_CHINESE_NEGATION})(?:传上去|推上去|交上去|上传)(?=[,;。]|$)", r"\1提交"),
    (
        "我",
        r"(?:git )?\b(push|commit|merge|rebase|tag) ?(?:这种事|的事|操作)?(?:一律|都|全部?|以后)*"
        r"(?:由?我(?:自己|手动)?来|留给我|交给我)"
        r"(?=[做就吧,;。 ]|$)",
        r"不要 git \1",
    ),
    ("它们|这些|这俩|这两个", rf"(?<=[,;。] )(?:它们|这些|这俩|这两个)(?:文件)?(?=[都也]?{_CHINESE_NEGATION})", ""),
    ("不受|不在此", r"(?:不受(?:这个|这条|此)?(?:限制|约束|影响)|不在此[列限])", "除外"),
)


def normalize_negations(masked_text: str) -> str:
    return apply_rewrites(masked_text, _NEGATION_REWRITES)


def apply_rewrites(masked_text: str, rewrites: tuple[tuple[str, str, str], ...]) -> str:
    """Apply `rewrites` in order. A pattern is compiled only if the text contains one of the substrings of its row."""
    for substrings, pattern, replacement in rewrites:
        lowercase_text = masked_text.lower()
        if any(substring in lowercase_text for substring in substrings.split("|")):
            masked_text = re.sub(pattern, replacement, masked_text, flags=re.IGNORECASE)
    return masked_text
