"""Rewrite comparisons and restrictions as the prohibitions that they imply."""

from mindsave_git.capture.compiler.negations import apply_rewrites

# Each row has a substring that the lowercase text must contain, a pattern and its replacement.
_REWRITES = (
    (" over ", r"(\b(?:prefer|favou?r|use|choose) [^,;]+?) over ", r"\1, not "),
    (" any ", r",? (?:under|in|for) any (?:circumstances?|case|reason),?", ""),
    ("replace ", r"(^|[.;] )replace ([^,;]+?) with ", r"\1never use \2; use "),
    (
        "only ",
        r"(^|[.;,] )only ([^,;]+?) (?:may|can|should|is allowed to|gets to) ((?:import|use|call|read|access) [^,;]+?)"
        r"(?=[,;]|\. |\.?$)",
        r"\1never \3, except in \2",
    ),
    (
        "only",
        r"(^|[.;,] )([^,;]+?) (?:(?:is|are) (?:only allowed|allowed only)|(?:may|can|should|must) only be \w+"
        r"|belongs? only|only belongs?) (?=in |inside |under |from )",
        r"\1never use \2, except ",
    ),
    (
        "only",
        r"(^|[.;,] )(?:only ((?:use|import|call|read) [^,;]+?)|((?:use|import|call|read) [^,;]+?) only) "
        r"(?=(?:in|inside|under) \S*[/\ue000-\ue3ff]|in tests)",
        r"\1never \2\3, except ",
    ),
    (
        "the only file",
        r"the only files? you (?:may|can|should) (\w+) (in \S+) (?:is|are) ",
        r"never \1 files \2, except ",
    ),
    ("nothing ", r"\bnothing ((?:in|under|outside) [^,;]+?) (?:may|can|should|is allowed to) ", r"code \1 must not "),
    (" may ", r"(^|[.;] )no ([^,;]+?) may (?=import|call|use|depend|be )", r"\1\2 must not "),
    ("only", r" (?:is|are) (?:for (?:humans|me|ci)|humans?|ci)[- ]only", " is banned"),
    ("only ", r"(^|[.;,] )only (?:i|humans?|ci|the user|maintainers?) (?:may |can |should )?", r"\1never "),
    (
        "where else",
        r"(^|[.;,] )([^,;]+?) (?:belongs?|lives?|go(?:es)?|stays?|(?:is|are) allowed) ((?:in"
        r"|under) [^,;]+?),? (?:and )?nowhere else",
        r"\1never use \2, except \3",
    ),
    ("/.", r"/(?=\.[a-z]+(?:/\.[a-z]+)* ?(?:files|文件))", " or "),
    (" to ", r"\b(?:add|append|writ)(?:e|ing)? (?:new |any )?(?:entries|an entry|lines|anything|notes) to ", "edit "),
    ("always ", r"\balways (?=(?:pull|push|commit|merge|clone|fetch) with -)", "always run git "),
    (" near ", r"\bgo(?:ing)? (?:anywhere )?near ", "touch "),
    (" or replace ", r"\b(delete|remove|edit|modify|rename) or replace ", r"\1 or overwrite "),
    ("hand ", r"\bhand (?=edit|writ)", "hand-"),
    (
        " un",
        r" (?:must|should|has to|have to) (?:stay|remain|be left) (?:untouched|unchanged|unmodified)",
        " is frozen",
    ),
    ("become", r"\b(\S+) ((?:must|should) (?:never|not)) become a dependency\b[^,;.]*", r"never install \1"),
    ("git add ", r"git add (?=(?:it|them|my|our|secrets|credentials)\b|\.\w|\*\.)", "commit "),
    (
        " not ",
        r"(\b(?:use|prefer) (?:[^\s,;]+ ){0,2}?(?!(?:is|are|do|does|did|must|should|will|can|may|and|but|or|if) )"
        r"[^\s,;]+) not (?!only |to )",
        r"\1, not ",
    ),
    (" ok", r"\b(without (?:my|an|our) (?:explicit )?)ok(?:ay)?\b", r"\1approval"),
    (" ask", r" (?:that )?(?:(?:i|we) (?:did ?n[o']?t|never|haven't)|nobody|no one) ask(?:ed)? for\b", ""),
    ("拿", r"(不要|不许|不准|禁止|别再?)拿(?= ?[a-z])", r"\1用"),
    ("git add", r"(?<=[^ ,;。])(不要|不能|别|不许) ?git add(?=[,;。]|$)", r"\1提交"),
    ("又", r"(?:怎么|为什么|为啥|咋)又", "不要"),
    ("也", r"(?<=[读看改写删动建])也(?:不要|不能|不许|不准|别)(?=.{1,2}(?:[,;。]|$))", "或"),
    ("替", r"(?<=[^,;])来?(?:代替|替代)", ", 不要用"),
    ("取代", r"(?<=[^,;])来?取代", ", 不要用"),
    (
        "只",
        r"(^|[,;。] ?)([^,;。]+?)只(?:能|允许|准|许)(?:出现|放|写|用)?在([^,;。]+?)(?:里|中|下|内)[^,;。]*",
        r"\1不要用\2, 除了\3",
    ),
    ("只", r"(^|[,;。] ?)只(?:能|允许|准|许)?在([^,;。]+?)(?:里面?|中|下|内)([^,;。]+)", r"\1不要\3, 除了\2"),
    ("只有", r"(^|[,;。] ?)只有([^,;。]+?)才?(?:能|可以|允许)((?:读|调|访问|引用|导入)[^,;。]+)", r"\1不要\3, 除了\2"),
    ("前", r"(^|[,;。] ?)([^,;。]+?)之?前[^,;。]{0,4}(?:问|确认|征得|经过我)[^,;。]*", r"\1不要\2"),
    ("我", r"(?:得|要|必须)?先问我|只能由?我", "不要改, "),
)


def rewrite_restrictions(text: str) -> str:
    return apply_rewrites(text, _REWRITES)
