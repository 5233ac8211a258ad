"""Compile the operations that an instruction forbids, or reserves for the user, without naming a command."""

import re

from mindsave_git.capture.compiler.conditions import split_condition
from mindsave_git.capture.compiler.masking import has_chinese
from mindsave_git.capture.compiler.operation_table import OPERATIONS
lazy from mindsave_git.capture.compiler.grammar import ParsedInstruction
lazy from mindsave_git.entries.types import Check

# The topic is the object of a Chinese verb of at most this length.
_MAX_BARE_VERB_LENGTH = 2
_MODIFIER_PATTERN = (
    r"\b(?:a|an|the|any|my|our|your|own|new|other|extra|more|ever|just|go|going|try to|manually|directly|straight|yet"
    r"|automatically|yourself|again|please|either|at all|anymore|here|now|running|existing|feature|random|old|git"
    r"|(?<!to )github(?= )|docker(?= volume| container| image)"
    r"|kubernetes|k8s|on your own|for me|for now|local(?! change)|locally|shared|live|prod(?= )|production(?= ))\b"
)
_CHINESE_MODIFIER_PATTERN = (
    r"自作主张|老是|总是|每次|自己|自动|自行|主动|擅自|私自|随便|随意|直接|手动|顺手|[帮替给]我|我的|任何|一律|这个|那个|本地的|远程的|功能"
    r"|[改写做]完(?:代码)?|完成|之?后|项目|线上|生产|环境|本地|正在运行|node|java|python|在跑|测试|github|docker|git"
    r"|[你再乱去把也都了的啊吧掉新往到就先]"
)
_CHINESE_VERB_AFFIX_PATTERN = "[创新除空理止闭修换交送起动行安并布死上在里下给 ]*"
_OBJECT_END_PATTERN = (
    r"(?: (?:for|on|in(?! (?:unit )?test)|every|each|to|from|against|that|you|i|with|by|as|after|unless|upstream)\b.*)?"
)
# One word between a verb and these objects only selects some of them, as in "stop the postgres container".
_QUALIFIER_PATTERN = (
    r"(?<= )(?!dev|into|in |to |on )[\w-]+ (?=(?:container|process|simulator|emulator|server|ci|pod)(?:e?s)?\b)"
)
_INTRANSITIVE_VERBS = ("commit", "push", "merge", "deploy", "publish", "rebase", "release", "tag")
_PRONOUN_PATTERN = r"\b(?:it|them|ones?|those|these)$"
_RESERVATION_PATTERNS = (
    r"\bleave (?:the )?([\w ,-]{3,40}?) (?:up )?to (?:me|us|ci)\b",
    r"\bi(?:'ll| will)? (?!\w+ed )(?:do |handle )?([\w -]{3,40}?) (?:myself|manually|by hand)(?:[,.;]|$)",
    r"\bi(?:'ll| will)? (?:do|handle) (?:the|all) ([\w -]{3,30})(?:[,.;]|$)",
    r"(?:^|[,.;] )([\w -]{3,30}?) (?:is|are) (?:my job|my call|mine|(?:done|handled) by (?:me|ci))\b",
    r"\b(?:ask|check with|approval|permission|confirmation)(?: me)?(?: first)? before (?:you )?([\w ,-]{3,60})",
    r"(?:^|[,，。;；])([\w 、]{2,20}?)(?:一律|都|全部)?(?:由我|我自己来|我来|交给我|留给我)",
    r"(?:^|[,，。;；])(\w{2,8}?)不(?:用|需要)你(?:来)?(\w{1,2})",
    r"(?:也别|没让你[^,，]*就别|(?:^|[,，])不用)([\w ]{2,12})",
    r"(?:^|[,.;] )([\w -]{3,30}?) (?:must|should|can|may)(?: never| not|n't) be (\w+)(?: by |[,.;]|$)",
    r"我(?:自己来|来|自己)(?!\w*[了过])([\w 、]{2,12})",
    r"\blet me (?:do |handle )(?:the |all )?([\w -]{3,30})(?:[,.;]|$)",
    r"\byou keep ([\w -]{3,40}?) without (?:asking|permission)",
    r"(?:^|[,，。;；])([\w 、]{2,20}?)之?前(?:必须|一定要|要|先)+(?:问|经过我|跟我|和我)",
)
_BRANCH_PATTERN = (
    r"(?<![a-z/-])(?:[a-z]+/\*|main|master|prod|production|develop|development|dev|staging|release|trunk|stable"
    r"|gh-pages|upstream)(?![a-z/-])"
)
_NAMED_BRANCH_PATTERN = (
    r"(?:to the |[往到推] ?)`?(?!remote|same|wrong|current|default|other)([a-z][a-z\d/.-]*)`? ?(?:branch|分支)"
)
_SCRIPT_PATTERN = r"(?:run(?:ning)? the |(?:跑|运行|执行)(?:那个)? ?)([a-z][a-z_-]{3,}) ?(?:script|脚本)"
_READ_ONLY_GIT_PATTERN = (
    r"\bno git (?:write )?(?:operations|writes|actions)|\bgit is (?:read-only|off.limits)|git ?只读"
)
_SCRIPT_ADJECTIVES = ("shell", "bash", "python", "node", "same", "whole", "full", "other")
_EXCLUSIVE_PUSH_PATTERN = (
    r"(?:only (?:ever )?push|push only) to (?:the )?`?([\w/*-]+)|只[能许准]?(?:推|push)[送到 `]*([a-z][a-z/*-]+)"
)


def compile_operations(instruction: ParsedInstruction, text: str) -> list[Check]:
    """Return the command checks for the operations in `text`, which `instruction` is the parsed form of."""
    text = text.lower()
    commands = []
    for phrase in _list_forbidden_phrases(instruction, text):
        commands += _list_branch_pushes(phrase, text) or _list_phrase_commands(phrase, text)
        commands += _list_named_scripts(phrase) + _list_pull_request_bases(phrase, text)
    if re.search(_READ_ONLY_GIT_PATTERN, text):
        commands += _list_phrase_commands("version control", text)
    if commands:
        return [{"command": command} for command in commands]
    return _compile_exclusive_push(text)


def compile_operation_phrase(phrase: str, text: str) -> list[Check]:
    """Return the command checks for the operations in the lowercase `phrase`, which is a part of `text`."""
    return [{"command": command} for command in _list_phrase_commands(phrase, text.lower())]


def compile_listed_operations(instruction: ParsedInstruction, checks: list[Check], text: str) -> list[Check]:
    """Return the checks for the gerunds in a list such as "rebasing or amending" that `checks` do not cover."""
    commands = []
    for prohibition in instruction.prohibitions:
        gerunds = re.match(r"\w+ing(?:(?:,| or| and|, or) \w+ing)+(?= on | in |$)", prohibition.subject.lower())
        if not gerunds or split_condition(prohibition.subject)[1]:
            continue
        for gerund in re.findall(r"(\w+)ing\b", gerunds[0]):
            if gerund.rstrip("t") not in repr(checks):
                commands += _list_phrase_commands(f"{gerund}ing", text.lower())
    return [{"command": command} for command in commands]


def narrow_push_checks(checks: list[Check], instruction: ParsedInstruction, text: str) -> list[Check]:
    """Return `checks` with the built-in check for pushes adapted to the branches that `text` names."""
    if not any(check.get("builtin") in ("git-push", "git-push-main") for check in checks):
        return checks
    commands = []
    for prohibition in instruction.prohibitions:
        commands += _list_branch_pushes(prohibition.subject.lower(), text.lower())
    branch_checks: list[Check] = []
    for command in commands:
        if not re.fullmatch(r"git push (?:main|master|\|)+", command):
            branch_checks.append({"command": command})
    if not branch_checks:
        return checks
    return [check for check in checks if check.get("builtin") != "git-push"] + branch_checks


def _list_forbidden_phrases(instruction: ParsedInstruction, text: str) -> list[str]:
    phrases = []
    for prohibition in instruction.prohibitions:
        subject, condition = split_condition(prohibition.subject)
        if condition or prohibition.paths:
            continue
        if has_chinese(prohibition.topic + subject):
            phrases.append(f"{prohibition.topic} {subject}".lower().strip())
        if not prohibition.topic or len(subject) > _MAX_BARE_VERB_LENGTH:
            phrases.append(subject.lower().strip())
    for pattern in _RESERVATION_PATTERNS:
        for match in re.finditer(pattern, text):
            # A second group is the verb that follows its object.
            phrases.append(" ".join(reversed(match.groups())))
    return phrases


def _list_branch_pushes(phrase: str, text: str) -> list[str]:
    """Return the command that pushes to the branches in `phrase`."""
    if not re.search(r"^(?:\w+ly )?push|推|[^ -~] ?push", phrase) or re.search("force|强|--|image|镜像|schema", phrase):
        return []
    branches = re.findall(_BRANCH_PATTERN, phrase) or re.findall(_NAMED_BRANCH_PATTERN, phrase)
    if not branches and re.search(r"\b(?:there|to it)$", phrase):
        branches = re.findall(_BRANCH_PATTERN, text)[:1]
    has_other_object = re.match(
        r"push\w* (?!to|on|into|straight|direct|there|anything|code|commits|changes)\w+ ", phrase
    )
    if not branches or has_other_object:
        return []
    return [f"git push {'|'.join(branches)}"]


def _list_pull_request_bases(phrase: str, text: str) -> list[str]:
    """Return the commands that open a pull request against the branches in `phrase`."""
    if not re.search(r"\b(?:prs?|pull requests?)\b", text) or not re.match(r"target(?:ing)? ", phrase):
        return []
    branches = "|".join(re.findall(_BRANCH_PATTERN, phrase))
    return [f"gh pr create {option} {branches}" for option in ("--base", "-B") if branches]


def _list_named_scripts(phrase: str) -> list[str]:
    """Return the commands that can start the script in "run the backfill script"."""
    match = re.match(_SCRIPT_PATTERN, phrase)
    if not match or match[1] in _SCRIPT_ADJECTIVES:
        return []
    return [f"*{match[1]}*.{suffix}" for suffix in ("sh", "py", "js", "ts")] + [f"npm|pnpm|yarn|bun run *{match[1]}*"]


def _compile_exclusive_push(text: str) -> list[Check]:
    match = re.search(_EXCLUSIVE_PUSH_PATTERN, text)
    branch = match and (match[1] or match[2])
    if not branch or not re.fullmatch(f"{_BRANCH_PATTERN}|origin", branch):
        return []
    return [{"command": "git push", "unless": [f"git push {branch}"]}]


def _list_phrase_commands(phrase: str, text: str) -> list[str]:
    commands = []
    for item in _list_items(phrase):
        if process := re.fullmatch(r"kill(?:ing)? (?!it$)([a-z][\w.-]+)", item):
            commands.append(f"pkill|killall *{process[1]}*")
        for verbs, objects, operation_commands in OPERATIONS:
            if has_chinese(item):
                is_match = _matches_chinese_item(item, verbs.split("|"), objects.split("|"))
            else:
                is_match = _matches_english_item(item, verbs.split("|"), objects.split("|"), text)
            if is_match:
                commands += operation_commands.split(",")
    return commands


def _list_items(phrase: str) -> list[str]:
    """Split `phrase` into pairs of a verb and an object, without modifiers. List items can share either."""
    items = []
    for item in re.split(r",|、|/(?![,、]|$)| or | and | nor |或者?|和", phrase):
        item = " ".join(re.sub(rf"{_MODIFIER_PATTERN}|`|'s\b|\bremote(?= repo)", " ", item).split())
        items.append(re.sub(_QUALIFIER_PATTERN, "", item))
    shared_verb = items[0].rpartition(" ")[0]
    shared_object = items[-1].partition(" ")[2]
    for index, item in enumerate(items):
        if " " in item or not item.isascii():
            continue
        if shared_verb and item.endswith("s"):
            items[index] = f"{shared_verb} {item}"
        elif shared_object and item not in _INTRANSITIVE_VERBS:
            items[index] = f"{item} {shared_object}"
    return items


def _list_inflections(words: list[str]) -> list[str]:
    forms: list[str] = []
    for word in words:
        if not word:
            forms.append(word)
            continue
        forms += [word, f"{word}s", f"{word}es", f"{word.removesuffix('e')}ing", f"{word}{word[-1:]}ing"]
        forms.append(f"{word.removesuffix('e')}ed")
    return forms


def _matches_english_item(item: str, verbs: list[str], objects: list[str], text: str) -> bool:
    if objects == [""]:
        return re.sub(" (?:after|to|on) (?:every|each|prod|staging|remote|origin).*", "", item) in _list_inflections(
            verbs
        )
    object_forms = _list_inflections(objects)
    for verb in _list_inflections(verbs):
        if verb and not item.startswith(f"{verb} "):
            continue
        complement = item.removeprefix(verb).strip().removeprefix("to ")
        if verb and re.fullmatch(_PRONOUN_PATTERN, complement):
            return not set(object_forms).isdisjoint(re.findall(r"\w+", text))
        for form in object_forms:
            # An object without a verb must be the whole item, unlike "branches in this function".
            end_pattern = _OBJECT_END_PATTERN if verb and form != "anything" else ""
            if complement.startswith(form) and re.fullmatch(end_pattern, complement.removeprefix(form)):
                return True
    return False


def _matches_chinese_item(item: str, verbs: list[str], objects: list[str]) -> bool:
    """Return whether `item` consists of one of `verbs` and one of `objects`, in either order."""
    for verb in filter(None, verbs):
        if verb not in item:
            continue
        for object_name in objects:
            if object_name not in item:
                continue
            remainder = item.replace(object_name, "", 1).replace(verb, "", 1)
            remainder = re.sub(_CHINESE_MODIFIER_PATTERN, "", remainder)
            if re.fullmatch(_CHINESE_VERB_AFFIX_PATTERN if object_name else " *", remainder):
                return True
    return False
