"""Find the role of a Chinese clause."""

import re

lazy from mindsave_git.capture.compiler.clauses import Clause

_FILLER_PATTERN = (
    r"^(?:所以|但是|但|另外|还有|以后|今后|记住|注意|说过了|顺便说一?下|我说过|请|也|都|你|我们|咱们"
    r"|你和你的\w\w|这个项目|本项目|这个仓库|本仓库|千万|绝对|永远| )+"
)
_NEGATION_PATTERN = (
    r"不要|不许|不准|不得(?!不)|不能|不可以?(?![用变靠避或])|不允许|不应该?|不该|禁止|严禁|禁用|(?<!不可)(?<!难以)(?<!无法)避免|杜绝|拒绝"
    r"|请勿|切勿|勿|而不是|而非|不再|甭|少用"
    r"|(?<![分区特类级识性告个差辨])别(?![的人名处])|不想(?:再)?(?:看到|要)|不希望|不接受|弃用|废弃"
    r"|不(?=使用|用(?!担心|管|问)|写|引|装|加|提交|改|动|碰|跑|走|做|直接|手|依赖|新|升|进|入库|放|推)|^不是"
)
_TRAILING_FILLER_PATTERN = (
    r"(?:你们?|我们?|已经?|都|也|就|全部|全都|一律|一概|千万|绝对?|永远|坚决|严格|以后|一定|尽量|是|再|请"
    r"|任何时候|任何情况下|只能读|只读|一个字?| )+$"
)
_BARE_VERB_PATTERN = (
    r"(?:再|去|随便|擅自|私自|自己|直接|手动|手工|手|乱|给我|被)*(?:[^\W -~]{0,4}?)(?:[到进入] ?(?:git|Git"
    r"|仓库|版本库|代码库)\w{0,2})?[了的啊吧哈]*"
)
_LOCATION_SUFFIXES = ("里", "中", "下", "内", "里面", "下面", "层")
_PREFERENCE_PATTERN = (
    r"统一|一律|只能|只用|只许|只准|只允许|只使用|必须|改用|换成|优先|全部|都用|都走|一定要|始终|总是"
    r"|^(?:而是|就|直接|要|应该?)?(?:用|使用|走|通过)|(?<![共作应通常没])用(?![户例途于法])|走|零依赖"
)
_PERMISSION_PATTERN = r"(?:是|都|才|就)?(?:可以用?|没问题|没关系|随便|随意|允许|无所谓|就够了|就行|不受限|不限)[了的]?$"
_MAX_LIST_ITEM_HAN_COUNT = 5


def classify_chinese_clause(clause: Clause) -> None:
    """Set the role and the subject of `clause`."""
    text = re.sub(_FILLER_PATTERN, "", clause.text)
    if re.match("之前|以前|上次|因为|否则|不然|为什么|怎么|它|会", text) or re.search("别忘|不要忘", text):
        clause.assign_role("statement", text)
    elif match := re.fullmatch("除了?(?!非)(.+?)(?:以外|之外|外)(.+)", text):
        clause.text = match[2]
        classify_chinese_clause(clause)
        clause.topic = f"{match[1]}之外"
    elif match := re.fullmatch("除[非了]?(.+?)(?:以外|之外|外)?|(.+?)(?:除外|例外)", text):
        clause.assign_role("exception", match[1] or match[2])
    elif match := re.search(_NEGATION_PATTERN, text):
        _classify_prohibition(clause, text[: match.start()], text[match.end() :].strip())
    elif re.search("是旧|是老|是过时", text):
        clause.assign_role("statement", text)
    elif match := re.search("是?只读", text):
        clause.assign_trailing_role("prohibition", text[: match.start()], "修改")
    elif re.search(_PERMISSION_PATTERN, text) and not text.startswith("只有"):
        clause.assign_trailing_role("permission", re.sub(_PERMISSION_PATTERN, "", text))
    elif (
        re.search(_PREFERENCE_PATTERN, text)
        or text.startswith("只")
        or re.search("返回|自己|放|写|抛|改|调|跑|就行|即可", text)
    ):
        clause.assign_role("preference", text)
    elif re.search("[是会有了得要太]|留在|装在", text) or len(re.findall(r"[^\W -~]", text)) > _MAX_LIST_ITEM_HAN_COUNT:
        clause.assign_role("statement", text)


def _classify_prohibition(clause: Clause, topic: str, predicate: str) -> None:
    topic = re.sub(_TRAILING_FILLER_PATTERN, "", topic)
    is_bare_verb = re.fullmatch(_BARE_VERB_PATTERN, predicate) and not re.match(
        "(?:使?用|写|加|出现|有|引入?)[^了的啊吧]{2}", predicate
    )
    if is_bare_verb and not (topic.endswith(_LOCATION_SUFFIXES) and len(predicate) > len("修改")):
        clause.assign_trailing_role("prohibition", topic, predicate)
    else:
        clause.assign_role("prohibition", predicate)
        clause.topic = topic
