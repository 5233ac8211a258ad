"""Compile a prohibition of imports from a module, a directory or a layer of the project."""

import re

from mindsave_git.capture.compiler.constructs.layers import list_layer_names
from mindsave_git.capture.compiler.known_packages import PACKAGE_NAMES, PACKAGES_BY_DISPLAY_NAME
lazy from mindsave_git.capture.compiler.constructs.phrases import Span
lazy from mindsave_git.entries.types import Check

IMPORT_VERB = (
    r"\b(?:import(?:s|ed|ing)?|depend(?:s|ing)? on|reach(?:ing)? into|^reference)\b(?![`(])|导入|引用|引入|依赖"
)
# These verbs forbid an import only if their object is a layer.
_CALL_VERB = r"^(?:call|access|talk to|reference|inject|use)\b|调用?|访问|注入"
_MODULE = r"`([\w@~$#.*/:-]++)`|(?<![\w`])([@~$]?[\w.*-]*+(?:/[\w.*-]*+)++|[a-z_]\w++(?:(?:\.|::)\w++)++)"
_OBJECT_END = r" (?:in|inside|into|within|outside|because|instead)\b|, (?![`@\w./-]++(?:,| or| and|$))"
_FROM = r"\s*(?:anything |code |directly )?from "
_SYMBOL_IMPORT = (
    r"\bimport(?:ing)? (?:`\{? ?(\w++) ?\}?`|(\w*[a-z][A-Z]\w*+))(?: directly)? from [`'\"]?([\w@./-]*\w)[`'\"]?"
)
_TOP_LEVEL_IMPORT = r"\bimport(?:ing)? `?([\w@./-]++)`? (?:at (?:the )?(?:top|module)\b.*|statically|eagerly)"
_GRADLE_MODULE = r"(?<![\w:]):?(?!node:|bun:|npm:|jsr:)([a-z][\w-]*+(?::[a-z][\w-]*+)++)"
_NON_MODULE_WORDS = frozenset(
    "anything everything something nothing it them other others another each the a an any from or and directly "
    "layer layers package packages module modules code types type values internals implementation implementations "
    "library libraries framework frameworks dependencies files classes outside else there here ever again all at "
    "statically dynamically either itself stuff things import imports relative".split()
)
_LAYERS_WITH_TYPE_SUFFIX = ("controller", "dao", "mapper", "repository")
_SOURCE_ROOTS = ("src", "lib", "app", "packages", "apps", "internal", "pkg", "crates")
_FLAGS = re.IGNORECASE | re.ASCII


def find_import_checks(text: str, has_scope: bool) -> dict[Span, list[Check]]:
    """Return the checks for the modules that follow an import verb in `text`, by their span.

    A layer that is named by a plain word is forbidden only if `has_scope`, because some other layer must import it.
    """
    import_verb = re.search(IMPORT_VERB, text, _FLAGS)
    verb = import_verb or re.search(_CALL_VERB, text, _FLAGS)
    if not verb:
        return {}
    statement_checks = _find_statement_checks(text)
    if statement_checks:
        return statement_checks
    object_end = re.compile(_OBJECT_END, _FLAGS).search(text, verb.end())
    text = text[: object_end.start()] if object_end else text
    checks_by_span: dict[Span, list[Check]] = {}
    if import_verb:
        for match in re.compile(_MODULE, re.ASCII).finditer(text, verb.end()):
            module = match[1] or match[2].rstrip(".")
            if re.search(r"[/.]|::", module) and not re.fullmatch(r"[A-Z]\w*+\.js", module):
                checks_by_span[match.span()] = _compile_module(module, has_scope)
        for match in re.compile(_GRADLE_MODULE, re.ASCII).finditer(text, verb.end()):
            checks_by_span[match.span()] = [{"text": f'":{match[1]}"'}, {"package": "*." + match[1].replace(":", ".")}]
    if has_scope and not checks_by_span:
        layer_pattern = (
            r"(?<![\w/.-])`?([a-z]++)`?(?=\s*(?:$|,|(?:layer|package|module|project|directly|or|and|from)\b|[^ -~]))"
        )
        for match in re.compile(layer_pattern, _FLAGS).finditer(text, verb.end()):
            if not text[: match.start()].endswith(" from ") or re.fullmatch(_FROM, text[verb.end() : match.start()]):
                checks_by_span[match.span()] = _compile_layer(_list_module_names(match[1], bool(import_verb)))
                if checks_by_span[match.span()] and match[1][0].isupper():
                    checks_by_span[match.span()].append({"text": f".{match[1]}.csproj"})
    return {span: checks for span, checks in checks_by_span.items() if checks}


def _find_statement_checks(text: str) -> dict[Span, list[Check]]:
    """Return the checks if `text` forbids only one name of a module, or only its import at the top level."""
    symbol_import = re.search(_SYMBOL_IMPORT, text, re.ASCII)
    if symbol_import:
        symbol = symbol_import[1] or symbol_import[2]
        return {symbol_import.span(): _compile_statement(symbol_import[3], symbol, is_top_level=False)}
    top_level_import = re.search(_TOP_LEVEL_IMPORT, text, re.ASCII)
    if top_level_import:
        return {top_level_import.span(): _compile_statement(top_level_import[1], "", is_top_level=True)}
    return {}


def _compile_statement(module: str, symbol: str, *, is_top_level: bool) -> list[Check]:
    module_regex = module.replace(".", r"\.")
    script_regex = rf"""(?s)^import\s.*{symbol}\b.*["']{module_regex}["']"""
    script_rule = {"kind": "import_statement", "regex": script_regex}
    python_rule: dict[str, object] = {
        "any": [{"kind": "import_statement"}, {"kind": "import_from_statement"}],
        "regex": rf"(?s)^(from|import) {module_regex}\b.*{symbol}\b",
    }
    if is_top_level:
        python_rule["inside"] = {"kind": "module"}
    return [
        {"code": script_rule, "language": ["javascript", "typescript"]},
        {"code": python_rule, "language": ["python"]},
    ]


def _list_module_names(word: str, is_imported: bool) -> list[str]:
    """Return the directory names for `word`. If `is_imported`, a word that is not a known package names a module."""
    layer_names = list_layer_names(word)
    if layer_names or not is_imported:
        return layer_names
    name = word.lower()
    is_package = name in PACKAGE_NAMES or name in PACKAGES_BY_DISPLAY_NAME
    return [] if is_package or name in _NON_MODULE_WORDS else [name]


def _compile_layer(names: list[str]) -> list[Check]:
    checks: list[Check] = []
    for name in names:
        if not list_layer_names(name):
            checks.append({"package": name})
        checks += [{"package": f"*/{name}"}, {"package": f"*.{name}"}, {"package": f"{name}.*"}]
        if name in _LAYERS_WITH_TYPE_SUFFIX:
            # A class in the same package, or one that a wildcard imports, has no import of its own.
            rule = {"kind": "type_identifier", "regex": f".{name.title()}$", "not": {"regex": "^(Object|Json)Mapper$"}}
            checks.append({"code": rule, "language": ["java", "kotlin", "typescript"]})
    return checks


def _compile_module(module: str, has_scope: bool) -> list[Check]:
    if "::" in module:
        return [{"text": module.rstrip(":*"), "unless": ["// "]}]
    name = re.sub(r"\.(?:[cm]?[jt]sx?|py)$", "", module) if "/" in module else module
    name = re.sub(r"^(?:\.\.?/|\*\*/)++", "", name.rstrip("/*."))
    if not re.search(r"\w", name):
        return []
    components = name.split("/")
    is_directory = module.rstrip("*").endswith("/") or components[0] in _SOURCE_ROOTS or module.startswith(".")
    if name.startswith(("@/", "~/")):
        return [{"package": name}, {"package": f"*./{name[2:]}"}]
    if name.startswith("@") and len(components) == 1:
        return [{"package": f"{name}/*"}]
    if has_scope and not is_directory and re.fullmatch(r"[\w-]++(?:[/.][\w-]++)*+", name):
        # The import can be relative, or can start with an alias or a namespace.
        return [{"package": name}, {"package": f"*/{name}"}, {"package": "*." + ".".join(components)}]
    if name.startswith("@") or not is_directory:
        return [{"package": name}]
    # The files in the directory may import each other.
    return [{"package": pattern, "paths": [f"!**/{name}"]} for pattern in _list_directory_patterns(components)]


def _list_directory_patterns(components: list[str]) -> list[str]:
    """Return the module paths by which relative, aliased and dotted imports refer to a directory."""
    if components[0] in ("packages", "apps"):
        return ["*/" + "/".join(components), f"*./{components[-1]}", f"@*/{components[-1]}"]
    if components[0] in ("internal", "pkg"):
        return ["*/" + "/".join(components)]
    patterns = [".".join(components) + ".*"]
    if len(components) > 1 and components[0] in _SOURCE_ROOTS:
        components = components[1:]
    patterns += [".".join(components), "*/" + "/".join(components), "*." + ".".join(components)]
    return list(dict.fromkeys(patterns))
