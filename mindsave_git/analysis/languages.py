"""The comment and string syntax of each language. To support another language, add an item here and in `imports`."""

import re

# An unterminated comment or string extends to the end of its line or of the file, so a scan never restarts.
_BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
_C_COMMENT = rf"//.*|{_BLOCK_COMMENT}"
_HASH_COMMENT = r"#.*"
_MARKUP_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
_RUBY_BLOCK_COMMENT = r"(?ms:^=begin.*?(?:^=end|\Z))"

_NO_STRINGS = "(?!)"
_DOUBLE_QUOTED_STRING = r'"(?:[^"\\\n]|\\(?s:.))*+"?'
_SINGLE_QUOTED_STRING = r"'(?:[^'\\\n]|\\(?s:.))*+'?"
_QUOTED_STRING = f"{_DOUBLE_QUOTED_STRING}|{_SINGLE_QUOTED_STRING}"
_TRIPLE_QUOTED_STRING = r'"""(?s:\\.|.)*?(?:"""|\Z)' + r"|'''(?s:\\.|.)*?(?:'''|\Z)"
_PYTHON_DOCSTRING = rf"(?m:^[ \t]*+[rRuU]?(?:{_TRIPLE_QUOTED_STRING}))"
_TEMPLATE_LITERAL = r"`(?:\\(?s:.)|\$\{(?:[^{}`]|`[^`]*+`)*+\}|[^`])*+`?"
_REGEX_LITERAL = r"(?<=[(,=:]) ?/(?![/*])(?:\\.|[^/\n])*+/"
_GO_RAW_STRING = r"`[^`]*+`?"
_RUST_RAW_STRING = r'r#+"(?s:.*?)(?:"#|\Z)'
_RUST_CHARACTER = r"'\\?.'"
_RUST_STRING = r'"(?:[^"\\]|\\(?s:.))*+"?'
_RUBY_HERE_DOCUMENT = r"""<<[~-]['"]?(?P<tag>[A-Z_]+)(?ms:.*?(?:^[ \t]*+(?P=tag)$|\Z))"""


class MaskedSource:
    """Two copies of a text in which some tokens are replaced by spaces. Offsets and line breaks are unchanged."""

    def __init__(self, without_comments: str, without_comments_and_strings: str) -> None:
        self.without_comments = without_comments
        self.without_comments_and_strings = without_comments_and_strings


class Language:
    """The patterns that match a comment and a string literal in the files with one of `extensions`."""

    def __init__(self, *, extensions: list[str], comment_pattern: str, string_pattern: str) -> None:
        self.extensions = extensions
        self._token_pattern = f"(?P<comment>{comment_pattern})|{string_pattern}"

    def mask_source(self, text: str) -> MaskedSource:
        """Replace the comments and the string literals of `text` with spaces."""
        if not text:
            return MaskedSource("", "")
        parts_with_strings = []
        parts_without_strings = []
        offset = 0
        for match in re.finditer(self._token_pattern, text):
            preceding_code = text[offset : match.start()]
            token = match[0]
            masked_token = _replace_with_spaces(token)
            parts_with_strings.append(preceding_code)
            parts_with_strings.append(masked_token if match["comment"] else token)
            parts_without_strings.append(preceding_code)
            parts_without_strings.append(masked_token)
            offset = match.end()
        trailing_code = text[offset:]
        return MaskedSource("".join(parts_with_strings) + trailing_code, "".join(parts_without_strings) + trailing_code)


def _replace_with_spaces(token: str) -> str:
    """Replace every character except line breaks with a space."""
    return "\n".join([" " * len(line) for line in token.split("\n")])


JAVASCRIPT = Language(
    extensions=["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"],
    comment_pattern=_C_COMMENT,
    string_pattern=f"{_QUOTED_STRING}|{_TEMPLATE_LITERAL}|{_REGEX_LITERAL}",
)
CSS = Language(
    extensions=["css", "scss", "sass", "less", "pcss"],
    # After `:` or `(`, `//` is part of a URL.
    comment_pattern=rf"(?<![:(])//.*|{_BLOCK_COMMENT}",
    string_pattern=_QUOTED_STRING,
)
# This includes templates, and component files that contain scripts and styles.
HTML = Language(
    extensions=["html", "htm", "vue", "svelte", "astro", "erb", "ejs", "hbs", "j2", "jinja", "njk", "twig"],
    comment_pattern=_MARKUP_COMMENT,
    string_pattern=_NO_STRINGS,
)
PYTHON = Language(
    extensions=["py", "pyi", "pyw", "ipynb"],
    comment_pattern=f"{_HASH_COMMENT}|{_PYTHON_DOCSTRING}",
    string_pattern=f"{_TRIPLE_QUOTED_STRING}|{_QUOTED_STRING}",
)
GO = Language(extensions=["go"], comment_pattern=_C_COMMENT, string_pattern=f"{_QUOTED_STRING}|{_GO_RAW_STRING}")
RUST = Language(
    extensions=["rs"],
    comment_pattern=_C_COMMENT,
    string_pattern=f"{_RUST_RAW_STRING}|{_RUST_CHARACTER}|{_RUST_STRING}",
)
JAVA = Language(
    extensions=["java", "kt", "kts", "scala", "groovy", "gradle"],
    comment_pattern=_C_COMMENT,
    string_pattern=f"{_TRIPLE_QUOTED_STRING}|{_QUOTED_STRING}",
)
RUBY = Language(
    extensions=["rb", "rake", "gemspec", "gemfile"],
    comment_pattern=f"{_HASH_COMMENT}|{_RUBY_BLOCK_COMMENT}",
    string_pattern=f"{_QUOTED_STRING}|{_RUBY_HERE_DOCUMENT}",
)
# `#[` starts an attribute.
PHP = Language(extensions=["php"], comment_pattern=rf"{_C_COMMENT}|#(?!\[).*", string_pattern=_QUOTED_STRING)
CSHARP = Language(extensions=["cs"], comment_pattern=_C_COMMENT, string_pattern=_DOUBLE_QUOTED_STRING)
_C_FAMILY = Language(
    extensions=["c", "h", "cc", "cpp", "hpp", "swift", "dart", "json", "jsonc", "mod", "proto"],
    comment_pattern=_C_COMMENT,
    string_pattern=_DOUBLE_QUOTED_STRING,
)
_XML = Language(extensions=["xml", "csproj", "svg"], comment_pattern=_MARKUP_COMMENT, string_pattern=_NO_STRINGS)
_SQL = Language(extensions=["sql", "lua"], comment_pattern=f"--.*|{_BLOCK_COMMENT}", string_pattern=_QUOTED_STRING)
_LANGUAGES = (JAVASCRIPT, CSS, HTML, PYTHON, GO, RUST, JAVA, RUBY, PHP, CSHARP, _C_FAMILY, _XML, _SQL)

# The syntax of most configuration files and of shell scripts.
DEFAULT_LANGUAGE = Language(extensions=[], comment_pattern=r"(?<!\S)#.*", string_pattern=_DOUBLE_QUOTED_STRING)


def detect_language(path: str) -> Language:
    """Select a language by the extension of `path`, or by the whole file name if it has no dot, as in `Gemfile`."""
    file_name = path.rpartition("/")[2]
    extension = file_name.rpartition(".")[2].lower()
    for language in _LANGUAGES:
        if extension in language.extensions:
            return language
    return DEFAULT_LANGUAGE
