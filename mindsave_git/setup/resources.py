"""Read the templates that are packaged with `setup`."""

from pathlib import Path

from mindsave_git.clients.rule_text import RULE_FILE_NAME, read_rule_text


def read_template(name: str) -> str:
    if name == RULE_FILE_NAME:
        return read_rule_text()
    return (Path(__file__).parent / "templates" / name).read_text(encoding="utf-8")
