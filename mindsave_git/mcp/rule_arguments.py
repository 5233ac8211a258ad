"""The arguments with which the `reject` and `save` tools take checks, and the text that teaches their syntax."""

import json
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

# It is in the description of `reject` only, because all descriptions are in the model's context in every session.
CHECK_SYNTAX = """\
checks: cover every way to break the rule, and nothing else. Each is one of:
{builtin:NAME} preferred: git-{force-push,force-push-main,no-verify,ai-attribution,commit}, env-file-commit, \
new-dependency, typescript-any, javascript-{console,require,empty-catch}, react-class-component, \
python-{print,relative-import,local-import,without-uv}, rust-unwrap. An unknown name lists all.
{package:"moment"} install, import or run; "vue@>=3"; "*": any new one
{command:"git push --force"} arguments in any order; * is a wildcard; "a | b" a pipe
{path:"gen/**"} actions: create, modify, delete (the default), read, commit
{code:"console.log($$$)",language:["typescript"]} ast-grep: $A is one node, $$$ any; or a rule object \
{pattern:"f($A)",inside:{kind:"class_body",stopBy:"end"}}
{text:"@ts-ignore"} case-sensitive literal in added lines, even comments
{message:"WIP"} in commits, PRs, branch names
unless exempts (not builtin, code): {command:"pip",unless:["uv pip"]}, {package:"*",unless:["numpy"]}
paths limits a rule or check: ["src/**","!**/*.test.ts"]; only negations: everywhere else
Give examples, which are verified: violations and allowed near misses, each {command}, {file,content} or {read}.
expires: YYYY-MM-DD"""

# `CHECK_SYNTAX` describes the keys of these objects.
_OBJECT_LIST_SCHEMA = {"type": ["array", "object", "string"], "items": {"type": ["object", "string"]}}
_EXAMPLES_SCHEMA = {"type": "object", "properties": dict.fromkeys(("violations", "allowed"), _OBJECT_LIST_SCHEMA)}


def _decode_json_text(value: object) -> object:
    """Accept JSON text for an object or an array, which models often send."""
    if not isinstance(value, str) or not value.lstrip().startswith(("{", "[")):
        return value
    try:
        return json.loads(value)
    except ValueError, RecursionError:
        return value


def _decode_list(value: object) -> list[object]:
    """Accept the only item for a list, and JSON text for the list or for an item that is an object."""
    decoded_value = _decode_json_text(value)
    if not isinstance(decoded_value, list):
        return [decoded_value]
    items = []
    for item in decoded_value:
        decoded_item = _decode_json_text(item)
        items.append(decoded_item if isinstance(decoded_item, dict) else item)
    return items


def _decode_constraints(value: object) -> list[object]:
    """A number is text, as in the other lists of text."""
    return [str(item) if type(item) in (int, float) else item for item in _decode_list(value)]


# `Memory` validates the contents, with errors that show the correct form.
CheckArguments = Annotated[list[Any], BeforeValidator(_decode_list), WithJsonSchema(_OBJECT_LIST_SCHEMA)]
ExampleArguments = Annotated[Any, BeforeValidator(_decode_json_text), WithJsonSchema(_EXAMPLES_SCHEMA)]
ConstraintArguments = Annotated[list[Any], BeforeValidator(_decode_constraints), WithJsonSchema(_OBJECT_LIST_SCHEMA)]
