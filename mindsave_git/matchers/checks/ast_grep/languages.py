"""The languages that ast-grep parses, with their aliases and file extensions."""

import re

lazy from mindsave_git.entries.types import Check

# The first extension of each language is one that ast-grep itself maps to the grammar of that name.
EXTENSIONS_BY_LANGUAGE = {
    "bash": ("sh", "bash", "zsh", "bats"),
    "c": ("c", "h"),
    "cpp": ("cpp", "cc", "cxx", "hpp", "hh", "hxx", "h", "cu"),
    "csharp": ("cs",),
    "css": ("css", "scss", "less"),
    "dart": ("dart",),
    "elixir": ("ex", "exs"),
    "go": ("go",),
    "haskell": ("hs",),
    "hcl": ("hcl", "tf", "tfvars"),
    "html": ("html", "htm"),
    "java": ("java",),
    "javascript": ("js", "jsx", "mjs", "cjs", "vue", "svelte"),
    "json": ("json",),
    "kotlin": ("kt", "kts"),
    "lua": ("lua",),
    "nix": ("nix",),
    "php": ("php",),
    "python": ("py", "pyi", "pyw"),
    "ruby": ("rb", "rake", "gemspec"),
    "rust": ("rs",),
    "scala": ("scala", "sc"),
    "solidity": ("sol",),
    "swift": ("swift",),
    "typescript": ("ts", "tsx", "mts", "cts", "vue", "svelte"),
    "yaml": ("yml", "yaml"),
}
COMPONENT_EXTENSIONS = ("vue", "svelte")

_LANGUAGE_BY_ALIAS = {
    "c#": "csharp",
    "c++": "cpp",
    "c-sharp": "csharp",
    "c_sharp": "csharp",
    "golang": "go",
    "node": "javascript",
    "nodejs": "javascript",
    "python3": "python",
    "shell": "bash",
    "terraform": "hcl",
}
_SCRIPT_ELEMENT = r"(?s)<script\b(?:\"[^\"]*+\"|[^>\"])*+>(.*?)(?:</script>|\Z)"


def resolve_language(name: str) -> list[str]:
    """Return the languages that have `name` as their name, alias or extension. `vue` has two; an unknown name none."""
    name = name.strip().lower().removeprefix(".")
    name = _LANGUAGE_BY_ALIAS.get(name, name)
    if name in EXTENSIONS_BY_LANGUAGE:
        return [name]
    return [language for language, extensions in EXTENSIONS_BY_LANGUAGE.items() if name in extensions]


def list_check_languages(check: Check) -> list[str]:
    languages = []
    for name in check.get("language", []):
        languages += resolve_language(name)
    return list(dict.fromkeys(languages))


def get_grammar_extension(grammar: str) -> str:
    """Return the extension for which ast-grep selects `grammar`, which is a language or `tsx`."""
    return "tsx" if grammar == "tsx" else EXTENSIONS_BY_LANGUAGE[grammar][0]


def extract_source(text: str, extension: str) -> str:
    """Return the code to parse in the `text` of a file or of a fragment. Line numbers are unchanged."""
    if extension == "php" and "<?" not in text:
        return f"<?php {text}"
    if extension not in COMPONENT_EXTENSIONS or "<script" not in text:
        return text
    parts = []
    offset = 0
    for match in re.finditer(_SCRIPT_ELEMENT, text):
        parts.append("\n" * text.count("\n", offset, match.start(1)))
        parts.append(match[1])
        offset = match.end(1)
    return "".join(parts)
