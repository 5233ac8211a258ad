"""List the other spellings of the code that a pattern describes: optional syntax, quote styles and node kinds."""

import re

from mindsave_git.matchers.checks.ast_grep.patterns import (
    SCRIPT_LANGUAGES,
    STRING_LITERAL,
    add_context,
    normalize_pattern,
)

_MAX_VARIANT_COUNT = 24
_LANGUAGES_WITH_EQUIVALENT_QUOTES = (*SCRIPT_LANGUAGES, "python", "ruby", "php", "dart", "lua", "css")
_CALL_LANGUAGES = (*SCRIPT_LANGUAGES, "python", "go", "java", "csharp", "c", "cpp", "kotlin", "php", "swift")
_BROWSER_GLOBAL = r"^(?=(?:localStorage|sessionStorage|fetch|alert|confirm|prompt|eval|setTimeout|setInterval)[.(])"
_JSX_ELEMENT = r"^<([\w.$]++)(?: \$\$\$\w*+)?(?: *+/>|>\$\$\$\w*+</\1>)$"

# Optional syntax that a pattern omits or requires. Each item has the languages, text that the pattern contains, a
# regular expression and its replacement. Each item also applies to the results of the items before it.
_REPLACEMENTS = (
    (("python",), "=", r"^([\w$.]++\(\$\$\$\w*+, ?\w++=[^,()]++)\)$", r"\1, $$$)"),
    (_CALL_LANGUAGES, ",", r", ?\$\$\$\w*+\)$", ")"),
    (_CALL_LANGUAGES, ",", r"\(\$\$\$\w*+, ?", "("),
    (("python",), "def ", r"^((?:async )?def [^()]*+\([^()]*+\)):", r"\1 -> $_TYPE:"),
    (("python",), "except ", r"^(except [\w$.]++):", r"\1 as $_NAME:"),
    (("python",), "@", r"^(@[\w$.]++)$", r"\1($$$)"),
    (("python",), "from ", r"^(from \S++ import) (\w++)$", r"\1 $$$, \2"),
    (("python",), "datetime.", r"^datetime\.", "datetime.datetime."),
    (SCRIPT_LANGUAGES, "var ", r"^(var \$\w++) = \$\w++$", r"\1"),
    (SCRIPT_LANGUAGES, "catch", r"(?<!\.)\bcatch ?\(\$[$\w]++\) ?\{", "catch {"),
    (SCRIPT_LANGUAGES, "class ", r"^(class \$\w++) ?\{", r"\1 extends $_BASE {"),
    (SCRIPT_LANGUAGES, "$", r"^(\$\w++)\.(?=\w)", r"\1?."),
    (SCRIPT_LANGUAGES, "", _BROWSER_GLOBAL, "window."),
    (SCRIPT_LANGUAGES, "use", r"^(?=use[A-Z]\w*+\()", "React."),
    (SCRIPT_LANGUAGES, "<", _JSX_ELEMENT, r"<\1 $$$ />"),
    (SCRIPT_LANGUAGES, "<", _JSX_ELEMENT, r"<\1 $$$>$$$</\1>"),
    (("typescript",), " =", r"^((?:var|let|const) [\w$]++) =", r"\1: $_TYPE ="),
    (("typescript",), "function", r"^((?:\w++ )*?function\b[^(){}]*+\([^()]*+\)) ?\{", r"\1: $_TYPE {"),
    (("typescript",), "catch", r"\bcatch ?\((\$\w++)\) ?\{", r"catch (\1: $_TYPE) {"),
    (("typescript",), "interface ", r"^(interface \$\w++) ?\{", r"\1 extends $$$ {"),
    (("typescript",), " $", r"^((?:\w++ )*?(?:function|class|interface) \$\w++)(?=[ (])", r"\1<$$$>"),
    (("typescript",), "(", r"^(?!import\b|super\b)((?:new )?[\w$.?]++)(\([^()]*+\))$", r"\1<$$$>\2"),
    (("typescript",), "import {", r"^import \{", "import type {"),
)
# Patterns that also describe a node of another kind, in the format of `patterns._CONTEXTS`.
_ADDITIONAL_CONTEXTS = (
    (("python",), "=", r"\w++=[^=,;\n]+", "f(%s)", "keyword_argument"),
    (("python",), "[", r"[\w$]++\[[^:\n]+\]", "x: %s", "generic_type"),
    (("typescript",), "<", r"[\w.]++<.+>", "let x: %s", "generic_type"),
    (("typescript",), ".", r"[A-Z]\w*+\.[A-Z]\w*+", "let x: %s", "nested_type_identifier"),
    (("go",), ".", r"\w++\.[\w$]++", "var x %s", "qualified_type"),
)


def list_variants(pattern: str, language: str) -> list[dict[str, object]]:
    """Return the ast-grep rules of which one must match. The first is the closest to `pattern`."""
    pattern = normalize_pattern(pattern, language)
    rules: list[dict[str, object]] = []
    for source in _list_spellings(pattern, language):
        rules.append({"pattern": add_context(source, language)})
        for languages, marker, expression, context, selector in _ADDITIONAL_CONTEXTS:
            if language in languages and marker in source and re.fullmatch(expression, source):
                rules.append({"pattern": {"context": context % source, "selector": selector}})
    if language == "php":
        # ast-grep reads a superglobal as a metavariable.
        for name in re.findall(r"\$_(?:GET|POST|REQUEST|COOKIE|SESSION|SERVER|ENV|FILES)\b", pattern)[:1]:
            return [{**rule, "regex": re.escape(name)} for rule in rules]
    return rules + _list_token_rules(pattern, language)


def _list_spellings(pattern: str, language: str) -> list[str]:
    sources = [pattern]
    for languages, marker, expression, replacement in _REPLACEMENTS:
        if language in languages and marker in pattern:
            sources += [re.sub(expression, replacement, source) for source in sources]
            sources = list(dict.fromkeys(sources))[:_MAX_VARIANT_COUNT]
    has_quotes = '"' in pattern or "'" in pattern
    has_triple_quotes = '"""' in pattern or "'" * 3 in pattern
    if language in _LANGUAGES_WITH_EQUIVALENT_QUOTES and has_quotes and not has_triple_quotes:
        for source in list(sources):
            sources.append(_replace_quotes(source, '"'))
            sources.append(_replace_quotes(source, "'"))
    return list(dict.fromkeys(sources))


def _replace_quotes(pattern: str, quote: str) -> str:
    def replace_literal(match: re.Match[str]) -> str:
        content = match[0][1:-1]
        if quote in content or "\\" in content:
            return match[0]
        return f"{quote}{content}{quote}"

    return re.sub(STRING_LITERAL, replace_literal, pattern)


def _list_token_rules(pattern: str, language: str) -> list[dict[str, object]]:
    """Return rules for a name where it is not an expression: a type, a JSX attribute or an argument of a macro."""
    rules: list[dict[str, object]] = []
    if language in SCRIPT_LANGUAGES and pattern.isidentifier():
        regex = f"^{pattern}$"
        rules.append({"kind": "property_identifier", "regex": regex, "inside": {"regex": f"^{pattern}=[{{\"']"}})
        if language == "typescript":
            rules += [{"kind": kind, "regex": regex} for kind in ("predefined_type", "type_identifier")]
    if language == "rust":
        method_call = re.fullmatch(r"\$\w++\.([a-z_]++)\((?:\$++\w++)?\)", pattern)
        if method_call:
            neighbors = {"follows": {"regex": r"^\.$"}, "precedes": {"kind": "token_tree"}}
            rules.append({"kind": "identifier", "regex": f"^{method_call[1]}$", **neighbors})
    return rules
