"""Extract the constraints from a section of a rule file."""

import re

from mindsave_git.entries.types import Fields
from mindsave_git.importers.agent_files.passages import Passage, get_section_topic, list_passages, remove_passage
from mindsave_git.importers.agent_files.topics import get_topic
from mindsave_git.importers.markdown_parser import Section
from mindsave_git.importers.residue import is_empty_marker

_DIRECTIVE = (
    r"(?i)\b(?:must|never|always|should|shall|do not|don['’]t|avoid|prefer|forbidden|not allowed)\b"
    r"|^\W*(?:use|keep|write|follow|run|store|put|name|add|make|ensure|include|handle|validate|document|update|ask"
    r"|check|favor|implement|place|return|treat|limit|only|no|define|create|maintain|minimize|wrap|commit|pin) "
    r"|必须|禁止|严禁|不要|不得|不能|不准|不允许|应该|应当|务必|避免|优先|一律|统一|始终|^\W*(?:请|使用|遵循|保持|确保)"
)
# An item below such a heading means something else without it.
_QUALIFYING_HEADING = (
    r"(?i)\b(?:don['’]?ts?|not|never|avoid|forbidden|prohibited|banned|bad|anti-?patterns?|mistakes|ask first"
    r"|when|before|after|if|only)\b|禁止|严禁|不要|不得|避免|反模式|[时前后]$"
)
_MIXED_HEADING = r"(?i)\bdo['’]?s? *(?:and|&|/) *don"
_ROLE_PROMPT = r"(?i)you are |i am |你是"
_FRONT_MATTER_GLOBS = r"(?m)^(?:globs|applyTo|paths):(?P<globs>.*(?:\n\s*- .*)*)"
_GLOB = r"""(?:\{[^{}]*\}|[^\s,"'\[\]{}])+"""
_UNRESTRICTED_GLOBS = {"*", "**", "**/*"}


def extract_constraints(section: Section, is_rule_file: bool, paths: list[str]) -> list[Fields]:
    """Remove the rules from `section`. Outside a rule file, only instructions below a heading for rules count."""
    statements = []
    section_topic = get_section_topic(section)
    for passage in list_passages(section):
        topic = get_topic(passage.introduction) or section_topic
        if not _is_rule(passage, topic, is_rule_file):
            continue
        remove_passage(section, passage)
        statement: Fields = {"kind": "constraint", "text": _qualify_text(section, passage)}
        if paths:
            statement["paths"] = paths
        statements.append(statement)
    return statements


def _is_rule(passage: Passage, topic: str, is_rule_file: bool) -> bool:
    _, value = passage.split_label()
    if topic == "other" or is_empty_marker(value) or re.match(_ROLE_PROMPT, passage.text):
        return False
    is_directive = any(re.search(_DIRECTIVE, text) for text in (passage.text, value))
    if not is_rule_file:
        return is_directive and topic == "constraint"
    return is_directive or (passage.is_item and topic == "constraint")


def _qualify_text(section: Section, passage: Passage) -> str:
    """Prefix the introduction, and each heading that negates the rule or limits when it applies."""
    titles = [enclosing_section.title for enclosing_section in (*section.ancestors, section)]
    prefixes = [title.rstrip(":：") for title in titles if _is_qualifying_heading(title)]
    if passage.introduction:
        prefixes.append(passage.introduction)
    return ": ".join([*prefixes, passage.text])


def _is_qualifying_heading(title: str) -> bool:
    return bool(re.search(_QUALIFYING_HEADING, title)) and not re.search(_MIXED_HEADING, title)


def parse_rule_paths(front_matter: str) -> list[str]:
    """Return the globs to which a rule file applies. Cursor does not quote them, so this is not always YAML."""
    match = re.search(_FRONT_MATTER_GLOBS, front_matter)
    if not match or re.search(r"(?m)^alwaysApply: *true", front_matter):
        return []
    globs = [glob for glob in re.findall(_GLOB, match["globs"]) if glob not in ("-", "null")]
    return globs if _UNRESTRICTED_GLOBS.isdisjoint(globs) else []
