"""Reduce a prohibition to its plain form, "never VERB OBJECT", by removing the words that do not change it."""

from mindsave_git.capture.compiler.negations import CLAUSE_END, CLAUSE_REMAINDER, CLAUSE_START, apply_rewrites

_NEGATION = r"(?:\bnot|n't|\bdont|\bnever|\bnobody should|\bno one should|\bstop|\bquit|\bavoid)"
# An adverb such as "globally" restricts the prohibition, and the other stages need it.
_MANNER_ADVERB = (
    r"(?!global|local|static|dynamic|eager|direct|manual|synchron|lazi|recursive|on|unnec|needless)\w{3,}ly"
)
_CATENATIVE = (
    r"(?:be|keep(?: on)?|start|try|suggest|propose|recommend|consider|think (?:about|of)|resort to|default to"
    r"|(?:go|fall) back (?:to|on)|want to (?:see|catch) you)"
)
_CONSENT = (
    r"(?:when|if|after|once) (?:(?:i|we) (?:\w+ly )?(?:ask|tell|say|request|approve|confirm)"
    r"|(?:you're |you are )?(?:\w+ly )?(?:asked|told))\b"
)
_ACTION = r"(?:run|use|edit|touch|change|modify|update|install|add|call|import|delete|remove|commit|push|create)"
_GERUND = (
    r"(?:runn|us|edit|touch|chang|modify|updat|install|add|call|import|delet|remov|committ|push|creat|disabl|skipp"
    r"|turn|writ|mock|bump|upgrad)ing"
)
_PAST_ACTION = (
    r"(?:ran|run|used|edited|touched|changed|modified|installed|added|called|imported|deleted|removed|committed)"
)
_PERMITTED = "(?:supposed|meant|allowed|permitted)"
_OBJECT = r"((?:[^,;.?!。]|\.(?=\S))+?)"
_VERDICT = (
    r"(?:(?:is never|is not|isn't) (?:the|an?) (?:right )?(?:fix|answer|solution|way|option)"
    r"|is (?:always )?a (?:bad|terrible) idea|is not something you (?:should|may|can) do|is my job(?:, not yours)?)"
)
_REPETITION_BAN = r"(?:please )?(?:(?:never|don'?t|do not)(?: ever)? do|(?:stop|quit) doing) (?:that|it|this)\b"
_CHINESE_NEGATION = r"(?:不要|不许|不准|不能|不得|不可以|禁止|别)"
# Each row has "|"-separated substrings, of which the lowercase text must contain one, a pattern and its replacement.
_REWRITES = (
    # The words before the negation.
    (
        "can you|could you|would you|will you|let's|lets ",
        rf"{CLAUSE_START}(?:(?:can|could|would|will) you(?: please)?|let'?s) (?:not|never|stop|quit|avoid) ",
        r"\1never ",
    ),
    ("rather not|prefer not", r"\b(?:i|we)(?:'d| would)? (?:\w+ly |much )?(?:rather|prefer) not (?:to )?", "never "),
    ("not to ", r"\b(?:remember|try|(?:told|asked) you|said|careful|sure) not to ", "; never "),
    ("against ", r"\bit(?:'s| is) against (?:\w+ ){0,2}(?:policy|rules|conventions?) to ", "never "),
    ("reason to", r"\bthere(?:'s| is) (?:never (?:a|any)|no) (?:\w+ )?reason to ", "never "),
    ("we stopped|we quit|against", rf"\bwe (?:stopped|quit|decided against) (?={_GERUND} )", "never "),
    ("to avoid", r"\b(?:try|remember|sure|want you|need you) to avoid ", "; avoid "),
    (" first ", r"\b(?:always )?ask(?: me)? first (?:if|when) you (?:want|need) to ", "never "),
    ("只有我", r"只有我[^,;。]{1,8}才(?:能|可以|允许)", "不要"),
    ("不建议|不推荐|不是给你", r"不建议|不推荐|不是给你(?=.{1,2}的)", "不要"),
    ("先问我", r"(^|[,;。] ?)(?:想?要|需要)([用装跑改删加调引][^,;。]+?)(?:的话)?,? ?先问我", r"\1不要\2"),
    ("除非", r"除非([^,;。]+),? ?(?:否则|不然)([^,;。]+)", r"\2, 除非\1"),
    ("没|未经", rf"(?:没有?|未经)(?:经过)?我的?(?:确认|同意|允许|批准|许可)(?:之?前)?(?=就?{_CHINESE_NEGATION})", ""),
    # The words between the negation and the verb.
    ("supposed|meant|allowed|permitted", rf"(?:'re| are)(?: not|n'?t| never) {_PERMITTED} to ", " must not "),
    ("never need|never have|you dare", r"\b(?:never (?:need|have) to|(?:don'?t|do not) you dare) ", "never "),
    ("ly |go and", rf"({_NEGATION}) (?:just )?(?:{_MANNER_ADVERB}|go and) (?=(?:{_ACTION}|{_GERUND}) )", r"\1 "),
    ("ing ", rf"({_NEGATION}) (?:ever )?{_CATENATIVE} (?={_GERUND} )", r"\1 "),
    (
        " by ",
        rf"({_NEGATION}) (?:ever )?(?:fix|solve|resolve|silence|make|(?:work|get) around) (?:[a-z]+ ){{1,4}}"
        rf"by (?={_GERUND} )",
        r"\1 ",
    ),
    (
        "动不动|老是|总是|总想|一上来|随手|顺手|轻易|主张|为了|因为|图省事|偷偷|试图|尝试",
        rf"({_CHINESE_NEGATION})再?(?:动不动就?|老是|总是|总想着?|一上来就|随手|顺手|轻易|自作主张|偷偷|试图|尝试"
        r"|(?:为了|图)(?:省事|方便|偷懒)[就而]?|(?:因为|为了)[^,;。]{1,10}[就而])",
        r"\1",
    ),
    ("进来|进去", r"(?<=[引加装])进[来去]", ""),
    # The words after the object.
    (
        "的话|这样的|这个项目|本项目",
        rf"(?:的话就?|在(?:这个|本)项目[里中]是?)(?={_CHINESE_NEGATION})"
        r"|像(?=[^,;。]+这样的)|(?<=[ -~])这样的(?=[都就]?[不别])",
        "",
    ),
    (
        " it| that's| they",
        rf"({_NEGATION} (?:{_ACTION}|{_GERUND}) \S+)(?<! if) (?=(?:it'?s|that's|they're|it (?:\w+s|will|doesn't)) "
        r"(?:\w+ed\b|too |not |the |slow|broken|our |everything))",
        r"\1; ",
    ),
    (
        " when | where ",
        rf" (?:when|where) ((?:\S+ ){{1,3}})(?:will do|would do|works|exists|is enough|does the job){CLAUSE_END}",
        r"; use \1",
    ),
    (
        " even | matter | just | regardless | in order ",
        r"(?<=[^,;.]) (?:even (?:if|when|though|for|as|once)|no matter|regardless|(?:just|in order) to"
        rf"|just because)\b{CLAUSE_REMAINDER}",
        "",
    ),
    (
        " as a| altogether| own| ago| entirely| completely| forward| from now| future| any more| thank| unprompted"
        "| every time| my back| possible",
        r"(?<=[^,;.]) (?:as a (?:quick )?(?:workaround|shortcut|fix|hack)|altogether|entirely|completely|on your own"
        rf"|(?:a while|\w+) ago|going forward|from now on|in the future|any more|thanks|thank you|unprompted"
        rf"|every time|behind my back|where(?:ver)? possible){CLAUSE_END}",
        "",
    ),
    # A permission that needs the user's request.
    ("only ", rf"\bonly ({_ACTION} [^;]+?) {_CONSENT}{CLAUSE_REMAINDER}", r"never \1"),
    (" only ", rf"{CLAUSE_START}({_ACTION} [^;]+?) only {_CONSENT}{CLAUSE_REMAINDER}", r"\1never \2"),
    # An action that precedes its rejection.
    ("ing ", rf"{CLAUSE_START}({_GERUND} {_OBJECT}) {_VERDICT}(?:[,.;] {_REPETITION_BAN})?", r"\1never \2"),
    (
        " do |doing ",
        rf"\b(?:why did you (?={_ACTION} )|you (?:just )?(?={_PAST_ACTION} )|(?:you keep|why are you) (?={_GERUND} ))"
        rf"{_OBJECT}(?: again)?[,.;?!]+ {_REPETITION_BAN}",
        r"never \1",
    ),
    (
        "这样|这么",
        r"(^|[,;。] ?)(?:上次)?你?又?(用|跑|改|装|删|加|调用|引入)了? ?([ -+\--:<-~\ue000-\ue3ff、]+)[^,;。]*[,;。] ?"
        rf"(?:以后|下次)?{_CHINESE_NEGATION}再?这[样么][干做搞]?了?(?=[,;。]|$)",
        r"\1不要\2 \3",
    ),
    ("for you to", r" (?:is|are)(?: not|n't) for you to (\w+)", r", never \1 it"),
    ("never ran ", r"\bnever ran ", "never run "),
    (" here", rf"{CLAUSE_START}it(?:'s| is) (\S+) here{CLAUSE_END}", r"\1we use \2"),
    # A pronoun for the object.
    (" one", rf"\b(?:that|this) one(?= in{CLAUSE_END}|{CLAUSE_END})", "it"),
    (" it in| them in", rf"\b(?:pull|bring) (it|them) in{CLAUSE_END}", r"install \1"),
    # A noun for the verb.
    ("before any|before a |before mak", r"\bbefore (?:making )?(?:any |a )?(?:change|edit)s? to ", "before editing "),
    (
        "commit",
        rf"\b(?:end up|land|go|appear|show up) in(?:to)? (?:an?|any|the) commit{CLAUSE_END}",
        "be committed",
    ),
    ("out of ", rf"\bkeep {_OBJECT} out of (?:the |my |your )?commits{CLAUSE_END}", r"never commit \1"),
    (
        "only ok|only fine|only acc|only perm",
        r"\b(is|are) only (?:ok|okay|fine|acceptable|permitted) ",
        r"\1 only allowed ",
    ),
    # A required option.
    (
        "不带|不加|不传",
        rf"(^|[,;。] ?)(?:跑|运行|执行)? ?([a-z\ue000-\ue3ff][ -+\--:\ue000-\ue3ff_a-z]*?) ?(?:的?时候?)?"
        rf"{_CHINESE_NEGATION}不[带加传]上? ?(--?[\w-]+)",
        r"\1never run \2 without \3",
    ),
    ("能不|许不|准不|以不", r"(?<!能)(?:不能|不许|不准|不可以)不(?=[带加传写用跑])", "必须"),
    (
        "without -",
        r"\b(?:no|never|don'?t|do not) (commit|push|pull|merge)(?:s|es)? (?=without -)",
        r"never run git \1 ",
    ),
    # A prohibition of manual edits.
    ("edits", r"\bno (?:hand|manual)[ -]edits (?=there\b)", "never edit files "),
    (
        " only ",
        r"(\S*[/.\ue000-\ue3ff]\S*) (?:must|should|may|can) only (?:change|be (?:changed|updated|modified|edited)) "
        r"(?:through|via|with|by running) ",
        r"never edit \1; use ",
    ),
)


def reduce_to_plain_form(masked_text: str) -> str:
    """Return `masked_text` with each prohibition in the form that the clause classifiers parse best."""
    return apply_rewrites(masked_text, _REWRITES)
