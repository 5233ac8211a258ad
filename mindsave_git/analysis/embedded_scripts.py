"""Find the shell scripts inside a file: the file itself, `RUN` instructions, recipes, CI steps and npm scripts."""

import re
lazy from collections.abc import Iterator

from mindsave_git.analysis.languages import DEFAULT_LANGUAGE
from mindsave_git.analysis.source_file import SHELL_SCRIPT_EXTENSIONS, SourceFile

# The text of a script and its offset in the file.
type EmbeddedScript = tuple[str, int]

_CONTINUED_LINES = r"((?:.*\\\n)*.*)"
_NPM_SCRIPTS_OBJECT = r'"scripts"\s*:\s*\{((?:"(?:[^"\\]|\\.)*+"|[^}"])*+)'
_JSON_STRING_VALUE = r':\s*"((?:[^"\\]|\\.)*+)"'


class _ScriptFormat:
    """The files whose name has one of `name_affixes`. The last matched group of `script_pattern` is a script."""

    def __init__(self, *, name_affixes: tuple[str, ...], script_pattern: str) -> None:
        self.name_affixes = name_affixes
        self.script_pattern = script_pattern


_SCRIPT_FORMATS = (
    _ScriptFormat(name_affixes=SHELL_SCRIPT_EXTENSIONS, script_pattern=r"(?s)(.+)"),
    _ScriptFormat(
        name_affixes=("dockerfile", "containerfile"),
        script_pattern=r"(?mi)^RUN +(?:--\S+ +)*" + _CONTINUED_LINES,
    ),
    _ScriptFormat(name_affixes=("makefile", ".mk"), script_pattern=r"(?m)(?<!\\\n)^\t[@-]*" + _CONTINUED_LINES),
    _ScriptFormat(
        name_affixes=(".yml", ".yaml"),
        # The value of a `run:` key is a block scalar, which ends at the next key, or the remainder of the line.
        script_pattern=r"(?m)^( *+)(?:- )?run: +(?:[|>]-?((?:\n\1 +(?![\w-]+: ).*)*+)|(.*))",
    ),
)


def find_embedded_scripts(file: SourceFile) -> Iterator[EmbeddedScript]:
    """Yield each shell script in `file`, with its offset."""
    if file.is_shell_script:
        yield file.text, 0
        return
    file_name = file.path.rpartition("/")[2].lower()
    for script_format in _SCRIPT_FORMATS:
        # A prefix counts only without a known extension: `Dockerfile.dev` is a Dockerfile, but `dockerfile.py` is not.
        has_prefix = file.language is DEFAULT_LANGUAGE and file_name.startswith(script_format.name_affixes)
        if has_prefix or file_name.endswith(script_format.name_affixes):
            for match in re.finditer(script_format.script_pattern, file.text):
                script_group = match.lastindex or 0
                yield match[script_group], match.start(script_group)
    if file_name == "package.json":
        yield from _find_npm_scripts(file.masked_source.without_comments)


def _find_npm_scripts(manifest_text: str) -> Iterator[EmbeddedScript]:
    scripts_object = re.search(_NPM_SCRIPTS_OBJECT, manifest_text)
    if not scripts_object:
        return
    for value in re.finditer(_JSON_STRING_VALUE, scripts_object[1]):
        script = value[1].replace('\\"', '"')
        yield script, scripts_object.start(1) + value.start(1)
