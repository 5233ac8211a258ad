"""Resolve a path or a named part of a project, such as "the billing worker", to globs."""

import re

from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES
from mindsave_git.capture.compiler.path_names import convert_to_glob, is_compound_adjective, is_path_name
from mindsave_git.capture.compiler.scopes import convert_to_scope_glob

# Files of these kinds have the noun in their path.
_LAYER_NOUNS = """controller handler hook middleware store reducer selector resolver serializer plugin worker task job
    util helper route router view viewmodel model repository adapter provider composable renderer
    preload migration service validator command screen""".split()
# These nouns identify a part only together with a name, as in "the auth module".
_CONTAINER_NOUNS = """package module crate app library lib layer feature subsystem sdk daemon process script extension
    widget bundle""".split()
_GENERIC_MODIFIERS = frozenset(
    """the a an any our my your this that these those all every each new existing other own whole entire main same
    shared custom public internal production async background request http api event error web react vue django
    celery flask express rails spring python go rust java node js ts typescript shell bash npm single one current
    unit test and or""".split()
)
_STYLESHEET_GLOBS = "*.css *.scss *.sass *.less *.styl *.vue *.svelte *.html *.astro *style* *Style*"
_GLOBS_BY_NAME = {
    "样式": _STYLESHEET_GLOBS,
    "css": _STYLESHEET_GLOBS,
    "stylesheets": _STYLESHEET_GLOBS,
    "backend": "!**/frontend/ !**/client/",
    "后端": "!**/frontend/ !**/client/",
}
_WORDS_BY_CHINESE_NAME = {
    "订单": "order",
    "支付": "pay",
    "用户": "user",
    "中间件": "middleware",
    "工具类": "util",
    "工具函数": "util",
    "路由": "route",
    "网关": "gateway",
}
_IDIOM = r".*-(?:in|on|up|out|off|time|line|place|code|mode|party|end|case|free|agnostic|safe|paths?)"


def resolve_part(phrase: str) -> list[str]:
    """Return the globs of the part that the whole of `phrase` names, or nothing."""
    phrase = re.sub(
        r"(?i) ?(?:\b(?:files?|code|source|classes)|(?:这个)?(?:文件|代码|模块|目录|层|包))$",
        "",
        phrase.replace("`", ""),
    )
    phrase = phrase.strip()
    if phrase in _WORDS_BY_CHINESE_NAME:
        return list_word_globs(_WORDS_BY_CHINESE_NAME[phrase])
    words = [word for word in phrase.split() if word.lower() not in _GENERIC_MODIFIERS]
    if len(words) == 1:
        return _resolve_name(words[0])
    if len(words) != 2 or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]+", words[0]) or is_compound_adjective(words[0]):
        return []
    noun = _singularize(words[1])
    if noun not in _LAYER_NOUNS and noun not in _CONTAINER_NOUNS:
        return []
    is_plural = noun != words[1].lower()
    return list_word_globs(words[0]) + (list_word_globs(noun) if is_plural else [])


def list_word_globs(word: str) -> list[str]:
    """Return the globs of the paths that contain `word`, in the usual letter cases and with either separator."""
    stem = re.sub(r"(?<=..[^s])s$|(?<=repositor)y$", "", word).replace("-", "*").replace("_", "*")
    return [f"*{spelling}*" for spelling in dict.fromkeys([stem, stem.lower(), stem.title()])]


def _resolve_name(name: str) -> list[str]:
    if name.lower() in _GLOBS_BY_NAME:
        return _GLOBS_BY_NAME[name.lower()].split()
    if not name.isascii():
        return []
    if is_path_name(name):
        return [convert_to_scope_glob(convert_to_glob(name))]
    # "The service" or "the plugin" can be the whole project.
    if _singularize(name) in _LAYER_NOUNS and name.lower() not in ("service", "plugin", "repository", "command"):
        return list_word_globs(_singularize(name))
    is_project_name = re.fullmatch(r"[a-z0-9]{2,}(?:-[a-z0-9]{2,})+", name) and name not in PACKAGE_NAMES
    if is_project_name and not is_compound_adjective(name) and not re.fullmatch(_IDIOM, name):
        return list_word_globs(name)
    return []


def _singularize(noun: str) -> str:
    return re.sub(r"(?<!s)s$", "", re.sub("ies$", "y", noun.lower()))
