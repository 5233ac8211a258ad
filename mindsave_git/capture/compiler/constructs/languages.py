"""Infer the programming languages to which a prohibition applies."""

import re

from mindsave_git.matchers.checks.ast_grep.languages import EXTENSIONS_BY_LANGUAGE
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts

# `javascript` stands for TypeScript too. A React project also has style sheets, so nothing here excludes `css`.
_LANGUAGE_BY_WORD = {
    word: language
    for language, words in {
        "javascript": "javascript typescript js ts tsx jsx react vue svelte angular esm eslint biome",
        "python": "python py django flask fastapi pytest pathlib ruff mypy pylint",
        "rust": "rust rs clippy tokio anyhow thiserror",
        "go": "golang goroutine goroutines slog",
        "java": "java jdk junit slf4j",
        "kotlin": "kotlin kt",
        "csharp": "c# csharp cs dotnet",
        "cpp": "c++ cpp",
        "swift": "swift swiftui",
        "ruby": "ruby rails rb",
        "php": "php laravel",
        "dart": "dart flutter",
    }.items()
    for word in words.split()
}
_GO_NAME = r"(?<![A-Za-z])Go(?! (?:through|via|with|for|to|ahead)\b)(?![A-Za-z])|\.go\b|\b(?:in|the|our) go\b"
_LANGUAGE_BY_BUILTIN_PREFIX = dict.fromkeys(("typescript", "react", "vue", "playwright"), "javascript")


def find_named_languages(sentence: str) -> set[str]:
    """Return the languages that `sentence` names, directly or by a framework or a file extension."""
    words = re.findall(r"c\+\+|c#|[a-z]++(?:4j)?", sentence.lower())
    languages = {_LANGUAGE_BY_WORD[word] for word in words if word in _LANGUAGE_BY_WORD}
    if re.search(_GO_NAME, sentence):
        languages.add("go")
    return languages


def find_project_languages(project: ProjectFacts) -> set[str]:
    extensions = {path.rpartition(".")[2] for path in project.file_paths}
    languages = set()
    for language, language_extensions in EXTENSIONS_BY_LANGUAGE.items():
        if not extensions.isdisjoint(language_extensions):
            languages.add(_LANGUAGE_BY_BUILTIN_PREFIX.get(language, language))
    return languages & {"c", *_LANGUAGE_BY_WORD.values()}


def get_builtin_language(name: str) -> str:
    """Return the programming language in the prefix of the built-in `name`, or ""."""
    prefix = name.partition("-")[0]
    language = _LANGUAGE_BY_BUILTIN_PREFIX.get(prefix, prefix)
    return language if language in _LANGUAGE_BY_WORD.values() else ""
