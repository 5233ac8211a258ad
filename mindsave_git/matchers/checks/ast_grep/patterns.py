"""Rewrite a pattern so that it matches what its author means, where ast-grep alone would match nothing."""

import re

# The source of a pattern, or an object with a `context` and the `selector` of a node in it.
type Pattern = str | dict[str, str]

STRING_LITERAL = r""""[^"\n]*+"|'[^'\n]*+'"""
_CALL = r"(?s)(?!(?:sizeof|if|for|while|switch|return|func)\b)[\w$.:>-]++\(.*\)"
_JSX_ATTRIBUTE = r"""(?s)[\w$-]++=[{"'].*"""
SCRIPT_LANGUAGES = ("javascript", "typescript")
# In these languages, `$name` cannot be an identifier.
_LANGUAGES_WITHOUT_DOLLAR_NAMES = ("python", "go", "rust", "java", "c", "cpp", "csharp")
_CATCH_CLAUSE = r"(?s)catch\b.*\}"

# Fragments that do not parse alone, or parse as another node. Each item has the languages, text that the pattern
# contains (which avoids compiling most regular expressions), a regular expression for the whole pattern, the context
# in which `%s` is the pattern, and the selector. The first item that applies is used.
_CONTEXTS = (
    (("go",), "(", _CALL, "func f() { %s }", "call_expression"),
    (("go",), ".", r"[\w$]++(?:\.[\w$]++)++", "var x = %s", "selector_expression"),
    (("c", "cpp"), "(", _CALL, "void f() { x = %s; }", "call_expression"),
    (("dart",), "(", _CALL, "void f() { %s; }", "call_expression"),
    (("csharp",), "var ", r"var [\w$]++ = [^;]++", "{ %s; }", "variable_declaration"),
    ((*SCRIPT_LANGUAGES, "java", "csharp", "cpp", "php"), "catch", _CATCH_CLAUSE, "try {} %s", "catch_clause"),
    (("kotlin",), "catch", _CATCH_CLAUSE, "try {} %s", "catch_block"),
    (("python",), "except", r"(?s)except\b.*", "try:\n    pass\n%s", "except_clause"),
    (("python",), "@", r"@.*", "%s\ndef f(): pass", "decorator"),
    (SCRIPT_LANGUAGES, "@", r"@[\w$.]++(?:\(.*\))?", "%s class C {}", "decorator"),
    (SCRIPT_LANGUAGES, "=", _JSX_ATTRIBUTE, "<a %s />", "jsx_attribute"),
    (("typescript",), ":", r":.+", "let x%s", "type_annotation"),
    (SCRIPT_LANGUAGES, ":", r"""[\w"'-]++: ?.+""", "x = { %s }", "pair"),
    (("json",), ":", r'"[^"]*+" ?:.+', "{ %s }", "pair"),
    (("css",), ":", r"[\w$-]++: [^{}]+", "a { %s; }", "declaration"),
)


def normalize_pattern(pattern: str, language: str) -> str:
    """Correct the spelling of metavariables, complete fragments, and remove a semicolon that restricts matches."""
    pattern = pattern.strip()
    name_pattern = r"\$\$\$\w++"
    if language in _LANGUAGES_WITHOUT_DOLLAR_NAMES:
        name_pattern = r"\$++\w++"
    pattern = re.sub(f"({STRING_LITERAL})|{name_pattern}", lambda match: match[1] or match[0].upper(), pattern)
    if "..." in pattern:
        pattern = re.sub(r"(?<=[({,])( ?)(?:\$?\.\.\.|\$\.\.\.[A-Z]++)(?= ?[)},])", r"\1$$$", pattern)
    if pattern.startswith(".") and language != "css":
        pattern = f"$_RECEIVER{pattern}"
    if language in SCRIPT_LANGUAGES and " from $" in pattern:
        pattern = re.sub(r" from (\$\w++)", r' from "\1"', pattern)
    if language in SCRIPT_LANGUAGES and pattern.startswith("<") and pattern.count("<") == 1:
        # An opening tag alone does not parse.
        pattern = re.sub(r"(?<!/)>$", " />", pattern)
    if pattern.endswith(";"):
        expression = pattern[:-1]
        if language in (*SCRIPT_LANGUAGES, "css") or re.fullmatch(_CALL, expression.replace("!(", "(")):
            return expression
    if language == "python" and pattern.endswith(":"):
        return f"{pattern} $$$"
    if language == "typescript" and pattern.startswith("$"):
        # `$NAME: any` means a type annotation, but parses as a labeled statement.
        return re.sub(r"^\$\w++ ?(?=:)", "", pattern)
    return pattern


def add_context(pattern: str, language: str) -> Pattern:
    """Return `pattern` in the context that it needs to parse, if any."""
    for languages, marker, expression, context, selector in _CONTEXTS:
        if language in languages and marker in pattern and re.fullmatch(expression, pattern):
            return {"context": context % pattern, "selector": selector}
    return pattern
