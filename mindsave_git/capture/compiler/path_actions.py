"""Select the `actions` of a `path` check from the verbs of a prohibition."""

import re

lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.capture.compiler.tokens import Token
lazy from mindsave_git.entries.types import PathAction

ACTIONS_BY_VERB_CLASS: dict[str, list[PathAction]] = {
    "": ["create"],
    "use": ["create"],
    "add": ["create"],
    "create": ["create"],
    # Deleting a generated file is how a tool is made to write it again.
    "edit": ["create", "modify"],
    "touch": ["create", "modify", "delete"],
    "delete": ["delete"],
    "read": ["read"],
    "commit": ["commit"],
}

_REPOSITORY_PATTERN = (
    r"\b(?:in|into|to) (?:the |a |any )?(?:git|repo|repository|commits?|version control|source control)\b"
    r"|[到进入] ?(?:git|仓库|版本|代码库)"
)
_EXISTING_FILE_PATTERN = (
    r"\b(?:existing|applied|old|merged|shipped|released|past|previous|already|committed)\b|已|现有|历史|旧|过的"
)
# No tool writes these files again after they are deleted.
_FOREIGN_FILE_PATTERN = r"upstream|vendored|third[- ]party|submodule|(?:an)?other team|上游|第三方|别人|子模块"
_NEW_FILE_PATTERN = r"\bnew (?:ones?|migrations?|files?|revisions?)\b|append-only|新建|新增|新迁移"


def list_path_actions(tokens: list[Token], prohibition: Prohibition) -> list[PathAction]:
    verb_classes = {token.verb_class for token in tokens if token.is_verb or token.verb_class == "edit"} or {""}
    if _is_about_commits(tokens, verb_classes, prohibition.subject.lower()):
        return ["commit"]
    if len(verb_classes) > 1:
        verb_classes.discard("use")
    actions: set[PathAction] = set()
    for verb_class in verb_classes:
        actions.update(ACTIONS_BY_VERB_CLASS.get(verb_class, []))
    has_write_verb = any(token.is_verb and token.word.startswith(("writ", "写")) for token in tokens)
    if has_write_verb and "new file" not in prohibition.subject:
        actions.add("modify")
    if "edit" in verb_classes and re.search(_FOREIGN_FILE_PATTERN, prohibition.sentence):
        actions.add("delete")
    if "create" in actions and "仓库" in prohibition.topic:
        actions.add("commit")
    if "modify" in actions and verb_classes.isdisjoint(("create", "add")) and _allows_new_files(prohibition):
        actions.discard("create")
    return sorted(actions)


def _is_about_commits(tokens: list[Token], verb_classes: set[str], subject: str) -> bool:
    """Return whether `subject` is like "commit changes to X" or "add X to git"."""
    if "commit" in verb_classes and any(token.word in ("changes", "edits") for token in tokens):
        return True
    if not verb_classes.isdisjoint(("edit", "touch", "delete", "read")):
        return False
    return bool(re.search(_REPOSITORY_PATTERN, subject)) and not re.search("creat|generat|root|根目录", subject)


def _allows_new_files(prohibition: Prohibition) -> bool:
    if re.search(_EXISTING_FILE_PATTERN, f"{prohibition.topic} {prohibition.subject}".lower()):
        return True
    return bool(re.search(_NEW_FILE_PATTERN, prohibition.sentence))
