"""Determine which of its arguments a program reads, writes or deletes."""

lazy import re
lazy from collections.abc import Container, Iterator
lazy from typing import Literal

from mindsave_git.analysis.arguments import find_option_value, list_option_values, split_arguments
from mindsave_git.analysis.ecosystems import INTERPRETERS, POSIX_PROGRAMS_BY_WINDOWS_PROGRAM
from mindsave_git.util import platform_paths
lazy from mindsave_git.analysis.invocations import Invocation
lazy from mindsave_git.analysis.patches import list_patch_accesses
lazy from mindsave_git.analysis.windows_programs import translate_file_command
lazy from mindsave_git.entries.types import PathAction

# `write` is `modify` if the file exists and otherwise `create`. `apply` applies the patch that the file contains.
type OperationType = PathAction | Literal["write", "apply", "unstage"]
# The files below a directory that an operation affects. All but the first two values are states in `git status`.
type Descendants = Literal["none", "all", "staged", "modified", "unignored", "forced"]

ROOT_PATHSPEC = ":/"

_DELETING_PROGRAMS = {"rm", "rmdir", "unlink", "shred", "trash", "rimraf"}
_WRITING_PROGRAMS = {"touch", "tee", "truncate", "sponge"}
_EDITORS = {"vi", "vim", "nvim", "nano", "emacs", "ed", "ex"}
_COPYING_PROGRAMS = {"cp", "mv", "install", "ln", "rsync", "scp"}
_READING_PROGRAMS = set(
    """cat tac head tail less more bat batcat nl base64 base32 xxd od hexdump strings cut sort uniq paste rev fold
    column diff cmp comm zcat""".split()
)
# The first operand of one of these is a pattern or a script, unless an option supplies it.
_FILTER_PROGRAMS = {"grep", "egrep", "fgrep", "rg", "ag", "ack", "awk", "gawk", "jq", "yq", "sed", "gsed", "perl"}
_IN_PLACE_PROGRAMS = {"sed", "gsed", "perl", "yq"}
_SEARCH_VALUE_OPTIONS = """-e -f -m -A -B -C -g -t --regexp --file --glob --iglob --type --include --exclude
    --exclude-dir --ignore --ignore-file --exclude-from --max-count --context"""
_VALUE_OPTIONS_BY_PROGRAM = {
    **dict.fromkeys(["grep", "egrep", "fgrep", "rg", "ag", "ack"], _SEARCH_VALUE_OPTIONS),
    **dict.fromkeys(["sed", "gsed"], "-e -f --expression --file"),
    **dict.fromkeys(["awk", "gawk"], "-F -v -f -i"),
    **dict.fromkeys(["head", "tail"], "-n -c"),
    **dict.fromkeys(["cp", "mv", "ln"], "-t -S --target-directory"),
    "install": "-t -m -o -g --target-directory",
    "rsync": "-e --exclude --include --exclude-from",
    "scp": "-i -P -o -F",
    "diff": "-x --exclude",
    "touch": "-r -d -t",
    "truncate": "-s -r",
    "mkdir": "-m",
}
_SCRIPT_OPTIONS = {"-e", "-f", "--regexp", "--expression", "--file"}
_OUTPUT_OPTIONS_BY_PROGRAM = {
    "curl": ("-o", "--output"),
    "wget": ("-O", "--output-document"),
    "sort": ("-o", "--output"),
}

_QUOTED_PATH = r"""\(\s*["']([^"'\n]{1,500})["']"""
_INLINE_CODE_PATTERNS: tuple[tuple[OperationType, str], ...] = (
    ("write", rf"""\bopen{_QUOTED_PATH}\s*,\s*(?:mode=)?["'](?:[wax]|r\+)"""),
    ("write", rf"\bPath{_QUOTED_PATH}\)\.(?:write_|touch)"),
    ("write", rf"\b(?:writeFile|appendFile|File\.write)(?:Sync)?{_QUOTED_PATH}"),
    ("read", rf"""\bopen{_QUOTED_PATH}(?!\s*,\s*(?:mode=)?["'][wax])"""),
    ("read", rf"\bPath{_QUOTED_PATH}\)\.read_"),
    ("read", rf"\b(?:readFile|File\.read)(?:Sync)?{_QUOTED_PATH}"),
    ("delete", rf"\b(?:os\.remove|unlink|unlinkSync|rmSync|rmtree){_QUOTED_PATH}"),
    ("delete", rf"\bPath{_QUOTED_PATH}\)\.unlink"),
)


class FileOperation:
    """An operation on `path`, which can be a shell glob.

    If `path` is the destination of a copy or a move, `source_name` is the name that the file gets if `path` is a
    directory. `name_pattern` restricts the `descendants`, as `find -name` does.
    """

    def __init__(
        self, operation_type: OperationType, path: str, descendants: Descendants = "none", source_name: str = ""
    ) -> None:
        self.type = operation_type
        self.path = path
        self.descendants = descendants
        self.source_name = source_name
        self.name_pattern = ""
        # The directory against which `path` is resolved, and the text of the command.
        self.directory = ""
        self.excerpt = ""


def list_program_operations(invocation: Invocation) -> Iterator[FileOperation]:
    if invocation.program in POSIX_PROGRAMS_BY_WINDOWS_PROGRAM:
        invocation = Invocation(translate_file_command(invocation.program, invocation.arguments), "")
    elif invocation.program == "type" and platform_paths.IS_WINDOWS:
        invocation = Invocation(["cat", *invocation.arguments], "")
    program = invocation.program
    value_options = _VALUE_OPTIONS_BY_PROGRAM.get(program, "").split()
    options, operands = split_arguments(invocation.arguments, value_options)
    if program in _DELETING_PROGRAMS:
        is_recursive = program != "rm" or has_option(options, "rR", "--recursive")
        yield from build_operations("delete", operands, "all" if is_recursive else "none")
    elif program in _WRITING_PROGRAMS or program in _EDITORS:
        yield from build_operations("write", operands)
    elif program == "mkdir":
        yield from build_operations("create", operands)
    elif program in _COPYING_PROGRAMS:
        yield from list_copy_operations(program, invocation.arguments, operands)
    elif program in _READING_PROGRAMS:
        yield from build_operations("read", operands)
    elif program in ("source", "."):
        yield from build_operations("read", operands[:1])
    elif program in _FILTER_PROGRAMS:
        yield from _list_filter_operations(program, options, operands)
    elif program == "dd":
        yield from build_operations("read", list_option_values(operands, ("if",)))
        yield from build_operations("write", list_option_values(operands, ("of",)))
    elif program in ("apply_patch", "patch"):
        yield from list_patch_operations(invocation.stdin or "".join(operands))
        yield from build_operations("apply", list_option_values(invocation.arguments, ("-i", "--input")))
    elif program in INTERPRETERS:
        code = find_option_value(invocation.arguments, INTERPRETERS[program].code_options)
        yield from _list_inline_code_operations(code or invocation.get_script_from_stdin())
    if program in _OUTPUT_OPTIONS_BY_PROGRAM:
        yield from build_operations("write", _list_output_paths(invocation))


def build_operations(
    operation_type: OperationType, paths: list[str], descendants: Descendants = "none"
) -> list[FileOperation]:
    return [FileOperation(operation_type, path, descendants) for path in paths if path not in ("", "-")]


def has_option(options: list[str], letters: Container[str], *long_names: str) -> bool:
    """Return whether `options` has one of `long_names`, or one of `letters` alone or in a group such as `-rf`."""
    for option in options:
        if option.partition("=")[0] in long_names:
            return True
        if not option.startswith("--") and any(letter in letters for letter in option[1:]):
            return True
    return False


def list_patch_operations(patch: str) -> list[FileOperation]:
    return [FileOperation(access.action, access.path) for access in list_patch_accesses(patch)]


def list_copy_operations(program: str, arguments: list[str], operands: list[str]) -> Iterator[FileOperation]:
    sources = operands[:-1]
    destination = operands[-1] if operands else ""
    if program != "rsync" and (directory := find_option_value(arguments, ("-t", "--target-directory"))):
        sources = operands
        destination = f"{directory}/"
    elif len(sources) > 1:
        destination += "/"
    for source in sources:
        if program == "mv":
            yield FileOperation("delete", source, "all")
        elif program != "ln":
            yield FileOperation("read", source)
        source_name = platform_paths.convert_to_portable_path(source).rstrip("/").rpartition("/")[2]
        yield FileOperation("write", destination, source_name=source_name)


def _list_filter_operations(program: str, options: list[str], operands: list[str]) -> list[FileOperation]:
    has_script_option = any(option.partition("=")[0] in _SCRIPT_OPTIONS for option in options)
    if program in ("perl", "jq", "yq") or not has_script_option:
        # BSD sed takes an empty backup suffix as a separate argument.
        operands = [operand for operand in operands if operand][1:]
    if program in _IN_PLACE_PROGRAMS:
        # In Perl's `-Mstrict` and `-Ilib`, the letters after the first are a value.
        flags = [option for option in options if not option.startswith(("-M", "-I"))]
        if has_option(flags, "i", "--in-place", "--inplace"):
            return build_operations("modify", operands)
    elif program in ("awk", "gawk") and "-i" in options:
        return build_operations("modify", operands)
    if "--files" in options:
        return []
    return build_operations("read", operands)


def _list_output_paths(invocation: Invocation) -> list[str]:
    """The short option can end a group, as in `curl -sSLo PATH`."""
    short_option, long_option = _OUTPUT_OPTIONS_BY_PROGRAM[invocation.program]
    output_options = {long_option}
    for argument in invocation.arguments:
        if argument.startswith("-") and argument[1:].isalpha() and argument.endswith(short_option[1]):
            output_options.add(argument)
    return list_option_values(invocation.arguments, output_options)


def _list_inline_code_operations(code: str) -> Iterator[FileOperation]:
    """Recognize the common file functions of Python, Node.js and Ruby, if the path is a string literal."""
    if "(" not in code:
        return
    for operation_type, pattern in _INLINE_CODE_PATTERNS:
        yield from build_operations(operation_type, re.findall(pattern, code))
