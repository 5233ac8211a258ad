"""Find the code identifiers and literals in the text of a prohibition."""

import re

from mindsave_git.capture.compiler.constructs.vocabulary import (
    AMBIGUOUS_FUNCTIONS,
    AMBIGUOUS_TYPES,
    LANGUAGES_BY_GLOBAL_FUNCTION,
    LITERAL_BY_NAME,
)
lazy from mindsave_git.capture.compiler.constructs.phrases import Span

SQL_STATEMENT = (
    r"(?:DROP|ALTER|CREATE|RENAME) (?:TABLE|COLUMN|INDEX|DATABASE|SCHEMA|VIEW|TYPE|EXTENSION)|TRUNCATE|"
    r"(?:ON DELETE )?CASCADE|(?:LEFT|RIGHT|CROSS|NATURAL|FULL OUTER) JOIN|INSERT OR (?:REPLACE|IGNORE)|REPLACE INTO|"
    r"INSERT IGNORE|DISTINCT ON|ON CONFLICT|NOT IN|SECURITY DEFINER|DELETE FROM|"
    r"(?:BIG|SMALL)?SERIAL|JSONB|AUTOINCREMENT|N?VARCHAR|(?:TINY|MEDIUM|LONG)(?:INT|TEXT|BLOB)|TIMESTAMPTZ|TIMESTAMP|"
    r"DATETIME|ILIKE|NOLOCK|RETURNING|OFFSET|UNION|ENUM|MONEY"
)
# These keywords are not ordinary identifiers in lowercase.
DISTINCTIVE_SQL_KEYWORD = r"(?:BIG|SMALL)SERIAL|JSONB|N?VARCHAR|(?:TINY|MEDIUM|LONG)\w++|TIMESTAMPTZ|ILIKE|NOLOCK"
# Syntax that needs no backticks: assignments, keyword pairs, casts, constructors, wiki links and prefixes.
_SYNTAX = (
    r"""\b[a-z][\w-]++(?:="[^"]*+"|='[^']*+'|=\{\{?| = \d++\b)|(?<!\w)_ = \w++\(\)|"""
    r"\b(?:async (?:def|fn|void)|static mut|(?:extends|implements) [A-Z]\w++|new [A-Z]\w++(?![(.]| [a-zA-Z]{4})|"
    r"(?<!such )as [A-Z]++[a-z]++(?:[A-Z]\w++)*+(?<=\w{5})(?![(.]| [a-z]))|\[\[[^\]]*+\]\]|\b[a-z]++:\*|"
    r"\b[a-z-]++:(?= (?:prefix|variant|modifier|protocol|前缀))|\b[A-Za-z]\w*_(?!\w)"
)
_CANDIDATE = (
    rf"`[^`]++`|{_SYNTAX}|"
    r"https?://[\w./:-]*[\w/]|(?<![\w'])'[^']{3,40}'(?!\w)|\"[^\"]{3,40}\"|</?[A-Za-z][\w.-]*+ ?/?>|"
    r"#\[[^\]]++\]|(?<![\w.-])\d{1,3}(?:\.\d{1,3}){3}(?::\d++)?|\blocalhost(?::\d++)?|"
    rf"\b\w[\w-]*+(?:=|: )(?:[Tt]rue|[Ff]alse)\b|\b(?:{SQL_STATEMENT})\b|"
    r"(?<![\w.@$-])(?<!#if )(?:new (?=[A-Z]\w++\())?"
    r"[@.$*]?[A-Za-z_][\w$]*+(?:(?:\.|::|->|-)[\w$]++)*+(?:\.\*|!(?=[( ,]))?"
    r"(?:\((?:[^()]|\([^()]*+\))*+\))?"
)
_PATH = r"(?<![\w`])[\w.@~-]*+(?:(?:/[\w.-]*+){2,}|\*\.[a-z]++)|[\w.-]*+/(?:[\w-]*+\.\w++|(?![\w.@`]))"
_FILE_NAME = (
    r"[\w.*-]*\.(?:[cm]?[jt]sx?|py|pyi|rs|go|java|kt|kts|cs|rb|php|swift|dart|c|h|cpp|hpp|vue|svelte|s?css|less|html|"
    r"md|mdx|txt|json|ya?ml|toml|lock|xml|ini|cfg|conf|sh|sql|csv|db|sqlite|mod|sum|gradle|proto|tf|ipynb|png|svg|pem)|"
    r"\.[a-z][a-z0-9._-]*+|\.DS_Store|(?i:nuget|web|packages)\.config|"
    r"\.NET|[A-Z][a-z]++file|README|LICENSE|CHANGELOG|CODEOWNERS|node_modules|"
    r"__pycache__|\*(?!ng).*"
)
_BARE_CODE = (
    r".*\w\(.*\)|@\w[\w.]*+|<.+>|#\[.+|https?:.+|\$[A-Za-z_].+|\w++!|[\w$]{2,}+(?:(?:\.|::|->)[\w$*]++)++|[A-Z]\.[a-z]\w{2,}+|"
    r""
    r"\.?[a-z]{2,}+[A-Z]\w*+|\.[A-Z][a-z]\w++|_*+[A-Za-z][A-Za-z0-9]*+_\w++|(?:[A-Z]++[a-z0-9]++){2,}|v-[a-z]++|\*ng\w++|"
    r"""X(?:-[A-Z]\w++)++|localhost.*|[\d.]{7,}.*|[\w-]++(?:=|: )\w++|["']use \w++["']"""
)
_PRODUCT_NAME = (
    r"[A-Z]{2,}s|\w++\(s\)|(?i:(?:type|java)script|git(?:hub|lab)|macos|(?:postgre|my|no)sql|sqlite|graphql|mongodb|"
    r"openai|fastapi|jquery|powershell|numpy|pytorch|tensorflow|eslint|oauth2?|devops|swiftui|websockets?|sqlalchemy|"
    r"nestjs|pypi|e\.g|i\.e|(?:camel|pascal|snake_|upper_|upper_snake_|screaming_snake_)case)"
)
_COMMAND_LINE = (
    r"-|\./|~/|(?:git|gh|npm|npx|pnpm|yarn|bun|deno|node|pip3?|uv|python3?|pytest|cargo|go|make|docker|kubectl|helm|"
    r"terraform|rm|sudo|curl|mvn|gradle|dotnet|bundle|rails|php|composer|flutter|aws|sed|cat|cd)(?: |$)|"
    r"[a-z][\w-]*+(?: [\w:-]++)* --?[a-zA-Z]"
)
_CODE_KEYWORD = (
    r"(?:new|as|use|using|extends|implements|throw|raise|await|async|static|const|let|var|public|private|pub|mut|def|"
    r"yield|defer|from|import|export|catch|return) "
)
# A utility class, a template directive or a CI runner, each of which looks like a package name.
_HYPHENATED_CODE = (
    r"(?:[hwz]|[pm][xylr]?|text|bg|space|transition|font|outline|overflow|v|x|ng|data|aria|ubuntu|macos|windows)"
    r"-[\w-]++"
)
# Beside one of these words, a lowercase word in backticks is code and not a package or a program.
_CODE_NOUN = (
    r"\s*(?:keywords?|props?|attributes?|class(?:es)?|propert(?:y|ies)|fields?|modifiers?|statements?|types?|"
    r"关键字|属性|字段|语句|类型)"
)
# A `text` check matches whole identifiers, so it cannot find a name that has this affix.
_AFFIX_NOUN = r"[ -]?(?:prefix|suffix|前缀|后缀|开头|结尾)"
_FUNCTION_NOUN = r"\s*(?:functions?|methods?|helpers?|builtins?|函数|方法)"
_HTML_TAGS = ("button", "select", "input", "textarea", "img", "table", "dialog")
_NATIVE_MODIFIER = r"(?:\b(?:native|(?:raw|plain|bare) (?i:html))|原生的?) ?`?$"
_UTILITY_CLASS = r"(?:min-|max-)?[hw]-screen|transition-all|outline-none|space-[xy]-\w++|(?:bg|text)-(?:white|black)"
_TAG_NOUN = r"\s*(?:tags?|elements?|标签|元素)"


def find_code_spans(text: str) -> dict[Span, str]:
    """Return the code in `text` without backticks, by its span. A name that is described as a function gets `()`."""
    path_spans = [match.span() for match in re.finditer(_PATH, text, re.ASCII)]
    matches = list(re.finditer(_CANDIDATE, text, re.ASCII))
    has_known_function = any(_is_unambiguous_function(match[0].strip("`")) for match in matches)
    code_by_span = {}
    for match in matches:
        if any(start <= match.start() and match.end() <= end for start, end in path_spans):
            continue
        code = match[0].strip("`").strip()
        if code.isalnum() and re.match(_AFFIX_NOUN, text[match.end() :]):
            continue
        if code in _HTML_TAGS and re.search(_NATIVE_MODIFIER, text[: match.start()]):
            code_by_span[match.span()] = f"<{code}>"
            continue
        is_quoted = match[0].startswith("`")
        described_code = _apply_noun(code, text[match.end() :]) if is_quoted else ""
        has_known_literal = code in LITERAL_BY_NAME and code not in AMBIGUOUS_TYPES
        if code in LANGUAGES_BY_GLOBAL_FUNCTION and has_known_function:
            code_by_span[match.span()] = f"{code}()"
        elif described_code or has_known_literal or _is_code(code, is_quoted):
            code_by_span[match.span()] = described_code or code
    return code_by_span


def is_product_name(name: str) -> bool:
    """Return whether `name` is a language, a product or a naming style that is spelled like an identifier."""
    return bool(re.fullmatch(_PRODUCT_NAME, name))


def _apply_noun(name: str, following_text: str) -> str:
    """Return `name` as the kind of code that the first word of `following_text` describes, or ""."""
    if not name.isidentifier():
        return ""
    if re.match(_FUNCTION_NOUN, following_text):
        return f"{name}()"
    if re.match(_TAG_NOUN, following_text) and name != "latest":
        return f"<{name}>"
    return name if re.match(_CODE_NOUN, following_text) else ""


def _is_unambiguous_function(name: str) -> bool:
    return name in LANGUAGES_BY_GLOBAL_FUNCTION and name not in AMBIGUOUS_FUNCTIONS


def _is_code(candidate: str, is_quoted: bool) -> bool:
    """Return whether `candidate` is source code, and not a word, a file, a package or a command."""
    if re.fullmatch(f"{_FILE_NAME}|{_PRODUCT_NAME}", candidate) or re.match(_COMMAND_LINE, candidate):
        return False
    if not is_quoted:
        return bool(re.fullmatch(f"{_BARE_CODE}|{SQL_STATEMENT}|{_SYNTAX}|{_UTILITY_CLASS}|[a-z-]+:", candidate))
    if "/" in candidate and re.fullmatch(r"[\w@.*~<>{}/\[\]-]*+", candidate) and not candidate.endswith("/>"):
        return False
    if re.fullmatch(r"[a-z][a-z0-9-]*+(?: [\w./:=-]++)*+", candidate):
        return bool(re.fullmatch(_HYPHENATED_CODE, candidate) or re.match(_CODE_KEYWORD, candidate))
    return True
