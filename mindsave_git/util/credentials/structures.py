"""Find secrets whose label applies to several values: table columns, cookie headers and Kubernetes secrets."""

lazy from collections.abc import Iterator

from mindsave_git.util.credentials.decision import Binding, Category, is_secret
from mindsave_git.util.credentials.labels import classify_name, is_session_name
from mindsave_git.util.credentials.patterns import compile_pattern, contains_match, matches_fully
from mindsave_git.util.credentials.values import Value, read_value

_MAX_HEADING_LENGTH = 30
_COOKIE_HEADER = r"""(?i)(?:cookies?["']?[: =]|\s-b )[^\n]*+"""
_SECRET_DATA = r"(?m)^[ ]{0,20}(?:data|stringData):[ ]*\n(?:[ ]+[^\n]*+\n?)++"


def find_column_secrets(text: str, delimiter: str) -> Iterator[Value]:
    """Yield the secrets in the credential columns of each table whose cells are separated by `delimiter`."""
    categories: list[Category | None] = []
    line_start = 0
    for line in text.split("\n"):
        cells = line.split(delimiter)
        if len(cells) != len(categories):
            categories = [_classify_heading(cell) for cell in cells] if _is_header(cells, delimiter) else []
        elif any(categories):
            yield from _find_row_secrets(text, line_start, cells, categories)
        line_start += len(line) + 1


def find_cookie_secrets(text: str) -> Iterator[Value]:
    """Yield the session ids in cookie headers. Cookies with a name such as `token` are ordinary assignments."""
    for header in compile_pattern(_COOKIE_HEADER).finditer(text):
        for cookie in compile_pattern(r"(?<![\w.-])([\w.-]{1,60})=").finditer(text, *header.span()):
            value = read_value(text, cookie.end())
            category = Category.TOKEN if is_session_name(cookie[1]) else Category.AMBIGUOUS
            if is_secret(value, category, Binding.ASSIGNED):
                yield value


def find_kubernetes_secrets(text: str) -> Iterator[Value]:
    """Yield the values of the `data` and `stringData` mappings of each YAML document of the kind `Secret`."""
    document_start = 0
    for document in text.split("\n---"):
        if contains_match(r"kind: Secret\b", document):
            for mapping in compile_pattern(_SECRET_DATA).finditer(document):
                yield from _find_mapping_secrets(text, document_start + mapping.start(), document_start + mapping.end())
        document_start += len(document) + len("\n---")


def _is_header(cells: list[str], delimiter: str) -> bool:
    """Return False for a line of code that is indented or ends with a comma."""
    if len(cells) == 1:
        return False
    return delimiter == "|" or (all(cells) and not cells[0].startswith(" "))


def _classify_heading(cell: str) -> Category | None:
    heading = cell.strip(' \t*`"')
    if len(heading) > _MAX_HEADING_LENGTH:
        return None
    if heading.isascii() and not matches_fully(r"[\w-]+(?: \w+){0,2}", heading):
        return None
    return classify_name(heading)


def _find_row_secrets(text: str, offset: int, cells: list[str], categories: list[Category | None]) -> Iterator[Value]:
    for cell, category in zip(cells, categories, strict=True):
        if category:
            value = read_value(text, offset + len(cell) - len(cell.lstrip()))
            if value.end > offset + len(cell):
                value = Value(text, value.start, offset + len(cell.rstrip()))
            fills_cell = value.text == cell.strip(' \t*`"')[: len(value.text) + 1]
            if fills_cell and not value.text.isalpha() and is_secret(value, category, Binding.STATED):
                yield value
        offset += len(cell) + 1


def _find_mapping_secrets(text: str, start: int, end: int) -> Iterator[Value]:
    for field in compile_pattern(r"\n[ ]++[\w.-]++: ++").finditer(text, start, end):
        value = read_value(text, field.end())
        is_base64 = len(value.text) % 4 == 0 and not value.text.islower()
        if is_secret(value, Category.PASSWORD, Binding.LITERAL if is_base64 else Binding.STATED):
            yield value
