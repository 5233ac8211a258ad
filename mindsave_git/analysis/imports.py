"""Find the packages that source code imports."""

import re
lazy from collections.abc import Callable, Iterator

from mindsave_git.analysis import languages, package_names
lazy from mindsave_git.analysis.languages import Language, MaskedSource
lazy from mindsave_git.analysis.model import PackageOffset

_LINE_START = r"(?m)^[ \t]*+"
_PYTHON_IMPORT_STATEMENT = _LINE_START + r"(?:from +(?P<module>[\w.]++) +)?import +(?P<names>\([^)]*+|[^;\n]*+)"
_GO_IMPORT_DECLARATION = r"(?m)^import(?: *\([^)]*|.*)"
_GO_IMPORT_PATH = r'"([^"\n]+)"'
_RUST_LOCAL_DECLARATION = r"\b(?:use \w*+(::[^;]*+)|mod (\w+))"
_RUST_CRATE_REFERENCE = r"\b(?:use +(?:::)?|extern +crate +)(?P<imported>\w+)|(?<![\w:.$])(?P<root>[a-z]\w*+)::(?!<)"
# A `<script>` or `<style>` element, or the front matter of an Astro component.
_HTML_CODE_BLOCK = r"(?is)(?:<(?P<tag>script|style)\b[^<>]*+>|\A---\n)(?P<code>.*?)(?:</s|\n---\n|\Z)"


class _ImportSyntax:
    """An import statement. Each group of `pattern` captures a specifier, which `parse_specifier` converts to names."""

    def __init__(self, *, pattern: str, parse_specifier: Callable[[str], list[str]]) -> None:
        self.pattern = pattern
        self.parse_specifier = parse_specifier


def _parse_css_import(specifier: str) -> list[str]:
    if specifier == "tailwind":
        return ["tailwindcss"]
    return package_names.parse_javascript_import(specifier)


_IMPORT_SYNTAXES = {
    languages.JAVASCRIPT: _ImportSyntax(
        pattern=r"""(?<![\w.$])(?:from|import|(?:require|import) ?\()\s{0,40}["']([^"'\s]+)["']""",
        parse_specifier=package_names.parse_javascript_import,
    ),
    languages.CSS: _ImportSyntax(
        pattern=r"""@(tailwind) |@(?:import|use|forward|plugin) +(?:url\(|["'])["']?([^"'\s)]+)""",
        parse_specifier=_parse_css_import,
    ),
    languages.HTML: _ImportSyntax(
        pattern=r"""<(?:script|link)\b[^<>]{0,300}?(?:src|href)=["']([^"']+)""",
        parse_specifier=package_names.parse_asset_url,
    ),
    languages.PYTHON: _ImportSyntax(
        pattern=(
            r"(?m)(?:^|(?<=[;:]))[ \t]*+(?:import +([\w., ]+)|from +(\w[\w.]*) +import\b)"
            r"""|\b(?:import_module|__import__)\(["'](\w+)"""
        ),
        parse_specifier=package_names.parse_python_import,
    ),
    languages.JAVA: _ImportSyntax(
        pattern=_LINE_START + r"import +(?:static +)?([\w.]+)",
        parse_specifier=package_names.parse_java_import,
    ),
    languages.RUBY: _ImportSyntax(
        pattern=_LINE_START + r"""require[ (]+["']([\w/-]+)""",
        parse_specifier=package_names.parse_import_path,
    ),
    languages.PHP: _ImportSyntax(
        pattern=r"(?m)(?:^|<\?php )[ \t]*+use +(?:function +)?\\?(\w+\\\w*)",
        parse_specifier=package_names.parse_php_import,
    ),
    languages.CSHARP: _ImportSyntax(
        pattern=_LINE_START + r"using +(\w+(?:\.\w+)?)[\w.]*;",
        parse_specifier=package_names.parse_import_path,
    ),
}


def find_imports(language: Language, source: MaskedSource) -> Iterator[PackageOffset]:
    """Yield each package that `source` imports, with its offset."""
    if language in _IMPORT_SYNTAXES:
        yield from _find_import_statements(_IMPORT_SYNTAXES[language], source)
    if language is languages.HTML:
        yield from _find_code_block_imports(source)
    elif language is languages.GO:
        yield from _find_go_imports(source)
    elif language is languages.RUST:
        yield from _find_rust_imports(source)


def find_module_paths(language: Language, source: MaskedSource) -> Iterator[PackageOffset]:
    """Yield the full path of each imported module, with its offset: `lodash/fp`, `@/lib/admin`, `unittest.mock`."""
    if language is languages.GO:
        yield from _find_go_import_paths(source)
    elif language is languages.PYTHON:
        yield from _find_python_module_paths(source)
    elif language is languages.HTML:
        for block in re.finditer(_HTML_CODE_BLOCK, source.without_comments):
            block_source = languages.JAVASCRIPT.mask_source(block["code"])
            for module_path, offset in find_module_paths(languages.JAVASCRIPT, block_source):
                yield module_path, block.start("code") + offset
    elif language in _IMPORT_SYNTAXES:
        yield from _find_import_specifiers(_IMPORT_SYNTAXES[language], source)


def _find_python_module_paths(source: MaskedSource) -> Iterator[PackageOffset]:
    for match in re.finditer(_PYTHON_IMPORT_STATEMENT, source.without_comments_and_strings):
        prefix = f"{match['module']}." if match["module"] else ""
        for item in match["names"].lstrip("(").split(","):
            if words := item.split():
                yield prefix + words[0], match.start("names")


def _find_import_statements(syntax: _ImportSyntax, source: MaskedSource) -> Iterator[PackageOffset]:
    for specifier, offset in _find_import_specifiers(syntax, source):
        for package in syntax.parse_specifier(specifier):
            yield package, offset


def _find_import_specifiers(syntax: _ImportSyntax, source: MaskedSource) -> Iterator[PackageOffset]:
    for match in re.finditer(syntax.pattern, source.without_comments):
        keyword_offset = match.end() - len(match[0].lstrip())
        is_inside_string = source.without_comments_and_strings[keyword_offset] == " "
        if not is_inside_string and match.lastindex is not None:
            yield match[match.lastindex], match.start(match.lastindex)


def _find_code_block_imports(source: MaskedSource) -> Iterator[PackageOffset]:
    """Yield the imports of the scripts and styles inside an HTML or component file."""
    for block in re.finditer(_HTML_CODE_BLOCK, source.without_comments):
        language = languages.CSS if block["tag"] == "style" else languages.JAVASCRIPT
        block_source = language.mask_source(block["code"])
        for package, offset in _find_import_statements(_IMPORT_SYNTAXES[language], block_source):
            yield package, block.start("code") + offset


def _find_go_imports(source: MaskedSource) -> Iterator[PackageOffset]:
    for path, offset in _find_go_import_paths(source):
        for package in package_names.parse_go_import(path):
            yield package, offset


def _find_go_import_paths(source: MaskedSource) -> Iterator[PackageOffset]:
    for declaration in re.finditer(_GO_IMPORT_DECLARATION, source.without_comments_and_strings):
        declaration_text = source.without_comments[declaration.start() : declaration.end()]
        for path_match in re.finditer(_GO_IMPORT_PATH, declaration_text):
            yield path_match[1], declaration.start() + path_match.start()


def _find_rust_imports(source: MaskedSource) -> Iterator[PackageOffset]:
    """Yield the first segment of each path, because a crate needs no `use`, unless the file binds that name itself."""
    code = source.without_comments_and_strings
    local_names = _collect_rust_local_names(code)
    for match in re.finditer(_RUST_CRATE_REFERENCE, code):
        name = match["imported"] or match["root"]
        if name not in local_names or (match["imported"] and f"mod {name}" not in code):
            yield name, match.start()


def _collect_rust_local_names(code: str) -> set[str]:
    """Return the names of the modules that `code` declares, and the names after the crate in its `use` paths."""
    declarations = [use_path or module for use_path, module in re.findall(_RUST_LOCAL_DECLARATION, code)]
    return set(re.findall(r"\w+", " ".join(declarations)))
