"""Edit an entry's fields as YAML in git's editor."""

import sys

import click

from mindsave_git.entries.kinds import get_field
from mindsave_git.entries.models import EDITABLE_FIELDS
from mindsave_git.entries.types import Entry, Fields
from mindsave_git.errors import BadInput
from mindsave_git.git.command import GitRunner
from mindsave_git.util.posix_shell import wrap_shell_command
from mindsave_git.util.yaml_text import dump_yaml, parse_user_yaml, parse_yaml

_TERMINAL_EDITORS = ("vi", "editor", "vim", "nano")


def read_fields_from_editor(entry: Entry) -> Fields:
    """Return the fields that the user changed. A cleared field has an empty string as its value."""
    field_names = EDITABLE_FIELDS[entry["kind"]]
    editor_command = _find_usable_editor()
    if not editor_command:
        raise BadInput(
            "no editor is configured, or the editor needs a terminal. "
            f"Use --set FIELD=VALUE with one of: {', '.join(field_names)}."
        )
    original_text = dump_yaml({name: get_field(entry, name) for name in field_names})
    command, variables = wrap_shell_command(editor_command)
    edited_text = click.edit(original_text, editor=command, env=variables, extension=".yaml", require_save=False)
    original_fields = parse_yaml(original_text, "the entry")
    edited_fields = parse_user_yaml(edited_text or original_text, "the edit")
    if not isinstance(edited_fields, dict):
        raise BadInput("the edit should be a mapping of 'field: value' lines. Nothing was changed.")
    return {name: value or "" for name, value in edited_fields.items() if value != original_fields.get(name)}


def _find_usable_editor() -> str:
    """Return git's editor command, or an empty string if there is none or it needs a terminal that is missing."""
    editor_command = GitRunner(".").query("var", "GIT_EDITOR")
    if editor_command in _TERMINAL_EDITORS and not sys.stdin.isatty():
        return ""
    return editor_command
