"""Recognize the subjects of built-in checks in a prohibition."""

import re
from functools import cache

from mindsave_git.capture.compiler.constructs.languages import (
    find_named_languages,
    find_project_languages,
    get_builtin_language,
)
from mindsave_git.capture.compiler.constructs.phrases import find_phrase_spans
from mindsave_git.capture.compiler.lexicon import get_verb_class
from mindsave_git.matchers.checks.catalog import load_builtin_checks, load_builtin_wordings
lazy from mindsave_git.capture.compiler.constructs.phrases import Span
lazy from mindsave_git.capture.compiler.model import Prohibition
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.matchers.checks.catalog_types import BuiltinWording

# If both are found in the same text, the key is the narrower reading and replaces the value.
_BROADER_BUILTIN_BY_NAME = {"git-force-push-main": "git-force-push", "git-force-push-without-lease": "git-force-push"}

_load_wordings = cache(load_builtin_wordings)


def find_builtins(prohibition: Prohibition, project: ProjectFacts) -> dict[Span, list[str]]:
    """Return the names of the most specific built-ins, by their span in `prohibition.subject`."""
    named_languages = find_named_languages(prohibition.sentence)
    names_by_span = _find_mentions(prohibition.subject, prohibition.sentence, is_preference=False)
    selected_names_by_span: dict[Span, list[str]] = {}
    for span, names in names_by_span.items():
        if any(_is_strictly_inside(span, other_span) for other_span in names_by_span):
            continue
        broader_names = [_BROADER_BUILTIN_BY_NAME.get(name) for name in names]
        narrowest_names = [name for name in names if name not in broader_names]
        for name in _select_language_variants(narrowest_names, named_languages, project):
            if get_builtin_language(name) and _is_coordinated_verb(prohibition.subject, span):
                continue
            covered_span = _extend_to_backticks(prohibition.subject, span, name)
            if covered_span and not _is_allowed(name, prohibition):
                selected_names_by_span.setdefault(covered_span, []).append(name)
    return selected_names_by_span


def find_displaced_builtins(preference: str, sentence: str, project: ProjectFacts) -> list[str]:
    """Return the names of the built-ins whose subject `preference` excludes."""
    displaced_names = []
    for names in _find_mentions(preference, sentence, is_preference=True).values():
        displaced_names += _select_language_variants(names, find_named_languages(sentence), project)
    return list(dict.fromkeys(displaced_names))


def _find_mentions(text: str, sentence: str, *, is_preference: bool) -> dict[Span, list[str]]:
    names_by_span: dict[Span, list[str]] = {}
    for name, wordings in _load_wordings().items():
        spans = set()
        for wording in wordings:
            if wording.get("is_preference", False) == is_preference:
                spans.update(_find_wording_spans(wording, text, sentence))
        for span in sorted(spans):
            names_by_span.setdefault(span, []).append(name)
    return names_by_span


def _find_wording_spans(wording: BuiltinWording, text: str, sentence: str) -> list[Span]:
    spans = []
    for phrase in wording["phrases"]:
        spans += find_phrase_spans(phrase, text)
    if not spans or not re.search(wording.get("requires", ""), sentence, re.IGNORECASE | re.ASCII):
        return []
    if "unless" in wording and re.search(wording["unless"], sentence, re.IGNORECASE | re.ASCII):
        return []
    return spans


def _is_coordinated_verb(subject: str, span: Span) -> bool:
    """Return whether `span` shares an object with other verbs, as `print` does in "print or commit secrets"."""
    verbs = re.match(
        r"[a-z]++(?:, (?!or |and )[a-z]++)*+,? (?:or|and) ([a-z]++) (?!in |for |statements|calls)\S", subject
    )
    return bool(verbs and span[1] <= verbs.end(1) and get_verb_class(verbs[1]) not in ("", "use", "run", "add"))


def _is_strictly_inside(span: Span, other_span: Span) -> bool:
    return span != other_span and other_span[0] <= span[0] and span[1] <= other_span[1]


def _select_language_variants(names: list[str], named_languages: set[str], project: ProjectFacts) -> list[str]:
    if named_languages:
        return [name for name in names if get_builtin_language(name) in {"", *named_languages}]
    if len(set(map(get_builtin_language, names)) - {""}) <= 1:
        return names
    project_languages = {"", *find_project_languages(project)}
    return [name for name in names if get_builtin_language(name) in project_languages] or names


def _extend_to_backticks(text: str, span: Span, name: str) -> Span | None:
    """Return `span` with the code spans that it overlaps, or None if one of them is narrower than the built-in."""
    start, end = span
    for code_span in re.finditer(r"`[^`]++`", text):
        if code_span.end() <= start or end <= code_span.start():
            continue
        uncovered_text = f"{text[code_span.start() : start]} {text[end : code_span.end()]}"
        is_code = any("code" in check or "text" in check for check in load_builtin_checks(name))
        if re.fullmatch(r"`// [A-Z][a-z]+`", code_span[0]):
            # The word is the text of a comment, as in `// Assert`.
            return None
        if is_code:
            # Arguments and one-letter names are placeholders, as in `x.unwrap()` and `print(value)`.
            uncovered_text = re.sub(r"\(.*\)|\[.*\]|\b(?:\w|foo|from)\b", "", uncovered_text)
        if re.search(r"\w", uncovered_text):
            return None
        start = min(start, code_span.start())
        end = max(end, code_span.end())
    return start, end


def _is_allowed(name: str, prohibition: Prohibition) -> bool:
    """Return whether one of the `allowed_texts` is nothing but a mention of the built-in `name`."""
    for allowed_text in prohibition.allowed_texts:
        bare_text = allowed_text.strip("` ").removesuffix("()")
        for wording in _load_wordings()[name]:
            spans = _find_wording_spans(wording, bare_text, prohibition.sentence)
            if (0, len(bare_text)) in spans and not wording.get("is_preference"):
                return True
    return False
