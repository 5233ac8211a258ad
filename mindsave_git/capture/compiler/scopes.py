"""Turn a location such as "in src/api" or "outside tests" into globs."""

import re

from mindsave_git.capture.compiler.path_names import (
    RELATIVE_DIRECTORY_WORDS,
    TEST_GLOBS,
    convert_to_glob,
    is_compound_adjective,
    is_directory_name,
    is_path_name,
)

_PRODUCTION_GLOBS = " ".join(f"!{glob}" for glob in TEST_GLOBS)
_COMPONENT_GLOBS = "*.tsx *.jsx *.vue *.svelte *.component.* **/components/"
# The comma-separated names of each kind of code, and its globs.
_GLOBS_BY_KIND = {
    "test,spec,unit test,integration test,e2e test,测试,单测,单元测试,测试用例": " ".join(TEST_GLOBS),
    "production,prod,non-test,library code,app code,application code,runtime code": _PRODUCTION_GLOBS,
    "生产,业务代码,正式代码,非测试,库代码": _PRODUCTION_GLOBS,
    "controller,控制器": "*controller* *Controller*",
    "component,react component,ui component,vue component,组件": _COMPONENT_GLOBS,
    "header,头文件": "*.h *.hpp *.hh *.hxx",
    "domain,领域层": "**/domain/ *Domain*",
    "frontend,front-end,client code,browser code,前端": "!**/backend/ !**/server/",
    "renderer,渲染进程": "**/renderer/",
    "config file,configuration file,配置文件": "*.config.* **/config/ **/config.* **/settings.*",
    "docs,documentation,markdown,文档": "*.md *.mdx *.rst",
    "stories,storybook": "*.stories.*",
    "next.js page,next page": "**/pages/ **/page.* **/layout.*",
    "migration": "**/migrations/ **/migrate/ **/migration/ **/versions/",
}
_WORD_PATTERN = r"`[^`]+`|[\w.*@~/{}\[\]<>-]+"
_PREPOSITION_PATTERN = (
    r"\b(outside(?: of)?|in|inside(?: of)?|under|within|from) (?:(?:the|any|our|a|all"
    r"|files? in|in|go|python|rust|java) )*|在 ?"
)
_NOUN_PATTERN = r"(?: ?(?:directory\b|dir\b|folder\b|files?\b|code\b|layer\b|目录|文件夹|文件|代码|层))?"
_CONJUNCTION_PATTERN = r" ?(?:,? and |,? or |,|和|或|、) ?(?:in |under )?"
_SUFFIX_PATTERN = r" ?(?:(以外|之外|外)|里面?|中|下面?|内)?"
_FLAGS = re.IGNORECASE | re.ASCII


def split_scope(subject: str) -> tuple[str, list[str]]:
    """Return `subject` without its locations, and their globs."""
    globs: list[str] = []
    for preposition in reversed(list(re.finditer(_PREPOSITION_PATTERN, subject, _FLAGS))):
        prefix = subject[: preposition.start()]
        is_origin = preposition[1] == "from" and not re.search(r"\b(?:call|us[ei]|request|access|quer)", prefix)
        if is_origin or prefix.count("`") % 2:
            continue
        locations, end_index = _read_locations(subject, preposition.end())
        suffix = re.match(_SUFFIX_PATTERN, subject[end_index:]) if locations else None
        if suffix:
            is_outside = suffix[1] or preposition[0].lower().startswith("outside")
            globs += negate_globs(locations) if is_outside else locations
            subject = f"{prefix.rstrip()} {subject[end_index + suffix.end() :].lstrip()}".strip()
    return subject, globs


def list_location_globs(text: str) -> list[str]:
    """Return the globs of all locations in `text`."""
    globs = []
    index = 0
    while index < len(text):
        location_globs, end_index = _read_location(text, index)
        globs += location_globs
        word = re.match(_WORD_PATTERN, text[index:], _FLAGS)
        index = max(end_index, index + (word.end() if word else 1))
    return negate_globs(globs) if re.search("以外|之外|outside", text.lower()) else globs


def list_leading_globs(text: str) -> list[str]:
    """Return the globs of the location with which `text` starts, as in "in scripts/ use X" and "scripts/ 里用 X"."""
    preposition = re.match(_PREPOSITION_PATTERN, text, _FLAGS)
    globs, end_index = _read_locations(text, preposition.end() if preposition else 0)
    suffix = re.match(_SUFFIX_PATTERN, text[end_index:])
    if not suffix or not (preposition or suffix[0].strip()) or text.lower().startswith("from"):
        return []
    return negate_globs(globs) if suffix[1] or text.lower().startswith("outside") else globs


def negate_globs(globs: list[str]) -> list[str]:
    return [glob[1:] if glob.startswith("!") else f"!{glob}" for glob in globs]


def convert_to_scope_glob(glob: str) -> str:
    """Return the form for `paths` of a `path` check's `glob`. In `paths`, a name alone matches only in the root."""
    return glob if glob.startswith(("*", "/", "~")) else f"**/{glob}"


def _read_locations(text: str, start_index: int) -> tuple[list[str], int]:
    """Return the globs of the list of locations at `start_index`, and the index of its end."""
    globs, end_index = _read_location(text, start_index)
    while globs and (conjunction := re.match(_CONJUNCTION_PATTERN, text[end_index:])):
        next_globs, next_end_index = _read_location(text, end_index + conjunction.end())
        if not next_globs:
            break
        globs += next_globs
        end_index = next_end_index
    return globs, end_index


def _read_location(text: str, start_index: int) -> tuple[list[str], int]:
    """Return the globs of the location at `start_index`, if there is one, and the index of its end."""
    remaining_text = text[start_index:]
    word = re.match(f"({_WORD_PATTERN}){_NOUN_PATTERN}", remaining_text, _FLAGS)
    name = word[1].strip("`") if word else ""
    if word and re.fullmatch(r"\.(?!env)[a-z]+", name) and re.search("files|文件$", word[0]):
        return [f"*{name}"], start_index + word.end()
    if word and is_path_name(name):
        return [convert_to_scope_glob(convert_to_glob(name))], start_index + word.end()
    for labels, globs in _GLOBS_BY_KIND.items():
        for label in sorted(labels.split(","), key=len, reverse=True):
            if remaining_text.lower().startswith(label):
                suffix = re.match(rf"s?(?![\w/.-]){_NOUN_PATTERN}", remaining_text[len(label) :], _FLAGS)
                if suffix and (label not in ("production", "prod", "生产") or len(suffix[0]) > 1):
                    return globs.split(), start_index + len(label) + suffix.end()
    if word and re.fullmatch(r"[\w./-]+", name) and _is_directory(name, word[1], remaining_text[word.end(1) :]):
        return [convert_to_scope_glob(convert_to_glob(name))], start_index + word.end()
    return [], start_index


def _is_directory(name: str, source_text: str, following_text: str) -> bool:
    if name in RELATIVE_DIRECTORY_WORDS or is_compound_adjective(source_text):
        return False
    if re.fullmatch(r"__(?:tests|mocks|fixtures|snapshots)__", name):
        return True
    if following_text.lstrip().startswith("里") and re.fullmatch(r"[a-z]+(?:Main|Test)", name):
        # A source set of Kotlin Multiplatform.
        return True
    if (
        following_text.lstrip().startswith(("dir ", "directory", "folder", "目录", "文件夹", "下"))
        or following_text == " dir"
    ):
        return True
    if source_text.startswith("`"):
        return "/" in name or is_directory_name(name)
    return name in ("src", "lib", "scripts", "internal", "pkg", "cmd", "examples")
