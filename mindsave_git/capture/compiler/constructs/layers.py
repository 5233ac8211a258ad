"""Recognize an architectural layer that an instruction names without a path."""

import re

from mindsave_git.util.globs import list_included_globs
lazy from mindsave_git.capture.compiler.model import Prohibition

# Each item has the words for a layer, then the names of its directories and modules.
_LAYERS = (
    (r"controllers?|控制器|控制层", "controller controllers"),
    (r"services?|服务层", "service services"),
    (r"repositor(?:y|ies)(?= layer|层)|repositories|仓储层?", "repository repositories"),
    (r"mappers?", "mapper mappers"),
    (r"daos?", "dao"),
    (r"handlers?", "handler handlers"),
    (r"routes?|routers?|路由层", "route routes router routers"),
    (r"views?|视图层?", "view views"),
    (r"models|model(?= ?(?:layer|层))", "model models"),
    (r"entit(?:y|ies)", "entity entities"),
    (r"domain|领域层", "domain"),
    (r"infra(?:structure)?|基础设施层?", "infra infrastructure"),
    (r"adapters?", "adapter adapters"),
    (r"core", "core"),
    (r"db|database(?= layer)|数据库层", "db database"),
    (r"ui", "ui UI"),
    (r"renderer|渲染进程", "renderer"),
    (r"pages?|页面", "pages views"),
    (r"migrations?", "migrate migration migrations"),
    (r"workflows?", "workflows"),
    (r"reducers?", "reducer reducers"),
)
_PREPOSITION = r"(?:\b(?:in|inside|within)\s+(?:(?:the|an?|any|our|react|vue|go|python|api|http|unit)\s+)*|在\s*)"
_LOCATION_END = (
    r"(?:\s*(?:layer|files?|code|classes|package|process|层|文件|代码))?\s*(?:$|[,，里中内]|directly|or |and )"
)
_FLAGS = re.IGNORECASE | re.ASCII


def find_layer_globs(prohibition: Prohibition) -> list[str]:
    """Return the globs of the layer that `prohibition.topic` names, or that is a location in its subject."""
    subject = prohibition.subject
    has_location = re.search(r"\b(?:in|inside|within) |在", subject)
    is_layer_list = re.fullmatch(r"[a-z]+ (?:and|or) [a-z]+", prohibition.topic, _FLAGS)
    if (list_included_globs(prohibition.paths) and not is_layer_list) or not (prohibition.topic or has_location):
        return []
    globs = []
    for words, directory_names in _LAYERS:
        if _has_location(prohibition.topic, words, preposition="") or _has_location(subject, words, _PREPOSITION):
            globs += _list_layer_globs(directory_names.split())
    return globs


def _has_location(text: str, words: str, preposition: str) -> bool:
    mention = re.search(rf"(?<![\w/.-])(?:{words})(?![\w/.-])", text, _FLAGS)
    if not mention or not re.match(_LOCATION_END, text[mention.end() :], _FLAGS):
        return False
    return bool(re.search(f"{preposition}$", text[: mention.start()], _FLAGS))


def list_layer_names(word: str) -> list[str]:
    """Return the directory names of the layer `word`, or nothing if it is not a layer."""
    for words, directory_names in _LAYERS:
        if word.lower() in directory_names.split() or re.fullmatch(words, word, _FLAGS):
            return directory_names.split()
    return []


def _list_layer_globs(directory_names: list[str]) -> list[str]:
    name = directory_names[0]
    globs = [f"**/{directory_name}" for directory_name in directory_names]
    globs += [f"**/{directory_name}.*" for directory_name in directory_names]
    return [*globs, f"*{name.title()}.*", f"*.{name}.*", f"*_{name}.*"]
