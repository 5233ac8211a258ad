"""Compile a prohibition of writing, deleting, reading or committing files."""

import re
from itertools import groupby

from mindsave_git.capture.compiler import lexicon
from mindsave_git.capture.compiler.file_kinds import list_file_kind_globs, list_tool_config_globs
from mindsave_git.capture.compiler.packages import read_known_packages
from mindsave_git.capture.compiler.path_actions import ACTIONS_BY_VERB_CLASS, list_path_actions
from mindsave_git.capture.compiler.path_names import (
    RELATIVE_DIRECTORY_WORDS,
    convert_to_glob,
    is_compound_adjective,
    is_directory_name,
    is_path_name,
)
from mindsave_git.capture.compiler.tokens import Token, get_word, split_tokens
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.entries.types import Check, PathAction

_ROOT_PATTERN = r"\b(?:root|top[- ]level)\b|根目录"
# In "不用了就挪到 X", the negation is a condition and X is the preferred destination.
_DESTINATION_PATTERN = r"^用?[了的]话?就"
_CLUTTER_PATTERN = r"\b(?:scratch|temp|temporary|random|stray|junk|one-off) (?:files|scripts)|[乱堆]放?(?:文件|东西)"
_SCRATCH_FILE_PATTERN = (
    r"\b(?:throwaway|scratch|temp|temporary|one-off|ad[- ]hoc) (?:files?|scripts?)|临时(?:脚本|文件)"
)
_DIRECTORY_NOUNS = ("directory", "directories", "dir", "dirs", "folder", "folders", "submodule")
_FILLER_WORDS = lexicon.NAME_TERMINATORS | {"by", "hand", "'s", "to", "in", "at", "repo", "project", "root"}
_FILE_NAME_PATTERN = r"[\w./-]*\w\.[a-z][a-z\d]{1,3}"
_TEMPLATE_GLOBS = ["*.example", "*.sample", "*.template"]


def compile_file_prohibition(prohibition: Prohibition) -> list[Check]:
    """Return the checks of a subject that is only about files, but names a tool or looks like code."""
    tokens = split_tokens(prohibition.subject)
    verb_classes = {token.verb_class for token in tokens if token.is_verb}
    if not verb_classes or not verb_classes <= {"edit", "touch", "create", "add", "commit"}:
        return []
    if config_globs := list_tool_config_globs(prohibition.subject.lower()):
        if any(token.word in ("in", "into", "to", "inside") for token in tokens):
            return []
        return [build_path_check(glob, list_path_actions(tokens, prohibition), [], []) for glob in config_globs]
    objects = [token for token in tokens if not token.is_verb and token.word not in lexicon.CONJUNCTIONS]
    if verb_classes == {"commit"} and all(re.fullmatch(_FILE_NAME_PATTERN, token.text) for token in objects):
        return compile_paths(tokens, prohibition)
    return []


def compile_paths(tokens: list[Token], prohibition: Prohibition) -> list[Check]:
    """Return checks that include the locations of `prohibition`."""
    actions = list_path_actions(tokens, prohibition)
    if not actions or get_word(tokens, 0) == "in" or re.search(_DESTINATION_PATTERN, prohibition.subject):
        return []
    locations = [glob for glob in prohibition.paths if not glob.startswith("!")]
    exempt_globs = [glob[1:] for glob in prohibition.paths if glob.startswith("!")]
    items = _split_items(tokens)
    globs = []
    for item in items:
        item_globs = _list_item_globs(item, is_commit=actions == ["commit"])
        if item is items[-1] and locations and _is_whole_location(item, item_globs):
            item_globs = locations
            locations = []
        globs += item_globs
    if not globs and re.search(_SCRATCH_FILE_PATTERN, prohibition.subject):
        # Other directories also contain files that are not temporary.
        globs = [glob for glob in locations if glob.rstrip("/").endswith("/tmp")]
        locations = [] if globs else locations
    is_root_only = bool(re.search(_ROOT_PATTERN, prohibition.subject))
    if is_root_only and not globs and re.search(_CLUTTER_PATTERN, prohibition.subject):
        globs = ["*"]
    has_generic_noun = any(token.word in lexicon.GENERIC_FILE_NOUNS and token.word != "code" for token in tokens)
    if not globs and has_generic_noun and _is_whole_location(items[-1], []):
        globs = ["*"] if exempt_globs or is_root_only else []
    if is_root_only:
        globs = [f"/{glob}" if "/" not in glob else glob for glob in globs]
    return [build_path_check(glob, actions, locations, exempt_globs) for glob in globs]


def build_path_check(glob: str, actions: list[PathAction], locations: list[str], exempt_globs: list[str]) -> Check:
    check: Check = {"path": glob, "actions": actions.copy()}
    if glob.startswith(".env") and not glob.endswith((".example", ".sample", ".template")):
        exempt_globs = exempt_globs + _TEMPLATE_GLOBS
    if exempt_globs:
        check["unless"] = exempt_globs.copy()
    if locations and not glob.startswith(("/", "~")):
        check["paths"] = locations.copy()
    return check


def list_named_globs(tokens: list[Token]) -> list[str]:
    """Return the globs of the paths that `tokens` name."""
    return [convert_to_glob(token.text) for index, token in enumerate(tokens) if is_path_token(tokens, index)]


def is_path_token(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.is_chinese or " " in token.text or token.is_verb or is_compound_adjective(token.word):
        return False
    if is_path_name(token.text):
        return True
    if get_word(tokens, index + 1) in _DIRECTORY_NOUNS:
        is_function_word = token.word in lexicon.MODIFIERS | lexicon.CONJUNCTIONS | lexicon.PREPOSITIONS
        return not is_function_word and token.word not in RELATIVE_DIRECTORY_WORDS
    if token.verb_class in ("edit", "touch", "commit") and re.fullmatch(_FILE_NAME_PATTERN, token.text):
        return token.starts_item and not read_known_packages(tokens, index)[0]
    if (
        get_word(tokens, index + 1) == "inside"
        and token.text.islower()
        and token.verb_class in ("edit", "touch", "delete")
    ):
        return True
    if token.verb_class in ("edit", "touch", "delete", "commit") and (token.is_code_span or index == len(tokens) - 1):
        is_object = token.is_code_span or token.starts_item
        return (is_object and is_directory_name(token.text)) or bool(re.fullmatch(r"[\w.*-]+/[\w.*/-]+", token.text))
    return False


def _split_items(tokens: list[Token]) -> list[list[Token]]:
    groups = groupby(tokens, lambda token: token.word in lexicon.CONJUNCTIONS)
    return [list(group) for is_conjunction, group in groups if not is_conjunction]


def _list_item_globs(item: list[Token], is_commit: bool) -> list[str]:
    globs = []
    for index, token in enumerate(item):
        if token.is_adjunct or token.verb_class not in ACTIONS_BY_VERB_CLASS or not is_path_token(item, index):
            continue
        if not _is_code(item, index) and not _names_part_of_file(item, index):
            globs.append(convert_to_glob(token.text))
    if globs or any(is_path_name(token.text) for token in item):
        return globs
    object_tokens = [token for token in item if not token.is_adjunct]
    if any(token.word in ("that", "which", "for", "with", "next", "beside", "alongside") for token in item):
        # Only some files of the kind are meant.
        return []
    phrase = re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", " ".join(token.text.lower() for token in object_tokens))
    verb_classes = [token.verb_class for token in object_tokens if token.verb_class]
    if is_commit:
        return list_file_kind_globs(phrase, "commit")
    return list_file_kind_globs(phrase, verb_classes[0] if verb_classes else "")


def _is_code(item: list[Token], index: int) -> bool:
    """Return whether the path at `index` is probably an argument or a method, as in `fetch('/api')` and `.then`."""
    token = item[index]
    if any(other.word in ("import", "imports") for other in item):
        return True
    if token.verb_class not in ("", "use"):
        return False
    is_method = token.text.startswith(".") and token.text[1:].isalpha() and convert_to_glob(token.text) == token.text
    return is_method or not token.starts_item


def _names_part_of_file(item: list[Token], index: int) -> bool:
    """Return whether the path at `index` only locates something, as in "package.json 里的版本号"."""
    following_tokens = [
        token
        for token in item[index + 1 :]
        if token.word not in ("inside", "directory", "file", "any", "'s", "manually")
    ]
    has_connector = get_word(item, index + 1) in ("inside", "'s") or get_word(item, index + 2) == "'s"
    if not following_tokens or not has_connector:
        return False
    if following_tokens[-1].is_verb or following_tokens[-1].text == "代码" or item[-1].word == "file":
        return False
    return "." in item[index].text.rpartition("/")[2] or item[index].verb_class in ("create", "add", "use", "")


def _is_whole_location(item: list[Token], item_globs: list[str]) -> bool:
    """Return whether `item` stands for all files in the location that follows it, as "the files" does."""
    nouns = [
        token for token in item if not token.is_verb and token.word not in lexicon.MODIFIERS and not token.is_adjunct
    ]
    nouns = [token for token in nouns if token.word not in _FILLER_WORDS]
    if all(token.word in lexicon.GENERIC_FILE_NOUNS for token in nouns):
        return bool(nouns) or item[-1].verb_class in lexicon.FILE_VERB_CLASSES
    # In "the scripts in repros/", the plural noun does not name a directory.
    is_plural_noun = get_word(item, len(item) - 2) == "the" and re.fullmatch("[a-z]+s", item[-1].word)
    has_path = list_named_globs(item) and not is_plural_noun
    if item[-1].verb_class not in ("edit", "touch", "delete", "commit", "read") or has_path:
        return False
    return (
        bool(item_globs)
        or nouns[-1].word.endswith("s")
        or nouns[-1].word in lexicon.GENERIC_FILE_NOUNS
        or nouns[0].word == "generated"
    )
