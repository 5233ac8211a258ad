"""Write docs/reference.md and the man page from the commands and MCP tools. A test fails while they are stale."""

import inspect
from pathlib import Path

import click

from mindsave_git.cli.main import GROUPS, cli
from mindsave_git.mcp.tools import TOOLS

DOCS = Path(__file__).parent.parent / "docs"
COMMON = (
    "Every command takes --json. An entry is named by its id, its name, or the start of its id. Exit codes: 0 fine; "
    "1 a finding (drift, a block, a failed check); 2 bad input; 3 git, the disk or the remote failed."
)


def commands_under(heading):
    for name in " ".join(GROUPS[heading].values()).split():
        command = cli.get_command(None, name)
        for word, one in command.commands.items() if isinstance(command, click.Group) else [("", command)]:
            yield f"{name} {word}".strip(), one


def describe(name, command):
    """Its usage, its paragraphs, and each option with its help."""
    context = click.Context(command)
    arguments = [param.make_metavar(context) for param in command.params if isinstance(param, click.Argument)]
    options = [param for param in command.params if isinstance(param, click.Option) and param.name != "as_json"]
    paragraphs = [" ".join(part.split()) for part in inspect.cleandoc(command.help).split("\n\n")]
    return " ".join([name, *arguments]), paragraphs, [option.get_help_record(context) for option in options]


def markdown():
    lines = ["# Command and MCP reference", "<!-- Written by scripts/make_reference.py. -->", COMMON]
    for heading in GROUPS:
        lines.append(f"## {heading}")
        for name, command in commands_under(heading):
            usage, paragraphs, options = describe(name, command)
            listed = "\n".join(f"- `{flag}`: {text}" for flag, text in options)
            lines += [f"### `{usage}`", *paragraphs, listed, f"```sh\n{command.example}\n```"]
    lines += ["## MCP tools", "An argument with `?` is optional. A list may also be sent as text."]
    for name, tool in TOOLS.items():
        arguments = ", ".join(key + "?" * (not field.is_required()) for key, field in tool.model_fields.items())
        lines += [f"### `{name}({arguments})`", tool.__doc__]
    return "\n\n".join(filter(None, lines)) + "\n"


def man_page():
    def roff(text):
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")

    lines = ['.\\" Written by scripts/make_reference.py.', '.TH GIT-MINDSAVE 1 "" "git mindsave" "Git Manual"']
    lines += [".SH NAME", "git-mindsave \\- git-native memory for AI coding agents"]
    lines += [".SH SYNOPSIS", "\\fBgit mindsave\\fR COMMAND [OPTIONS]", ".SH DESCRIPTION", roff(COMMON)]
    for heading in GROUPS:
        lines.append(f".SH {heading.upper()}")
        for name, command in commands_under(heading):
            usage, paragraphs, options = describe(name, command)
            lines += [f".SS {roff(usage)}", *(f".PP\n{roff(paragraph)}" for paragraph in paragraphs)]
            lines += [f".TP\n.B {roff(flag)}\n{roff(text)}" for flag, text in options]
            lines += [".PP", ".EX", roff(f"$ {command.example}"), ".EE"]
    return "\n".join(lines) + "\n"


PAGES = {DOCS / "reference.md": markdown, DOCS / "git-mindsave.1": man_page}

if __name__ == "__main__":
    for path, write in PAGES.items():
        path.write_text(write(), encoding="utf-8", newline="\n")
