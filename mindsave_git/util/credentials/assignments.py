"""Find the value that code, configuration or markup assigns to a label."""

lazy from collections.abc import Iterator

from mindsave_git.util.credentials.decision import Binding
from mindsave_git.util.credentials.labels import Label
from mindsave_git.util.credentials.patterns import compile_pattern, contains_match, matches_fully
from mindsave_git.util.credentials.values import Value, read_value

_SPACE = r"[ \t]{0,60}+"
# The quotes, brackets and emphasis that close a label, and a remark in parentheses.
_LABEL_END = (
    r"""(?:\\{0,3}["'`*\]”」】]|\[\d{0,4}\]|</(?:b|strong|code)>){0,4}+(?: ?[(（][^()（）\n"']{1,40}[)）]\*{0,2})?"""
)
_TYPE = r"(?:\??: ?&?(?:'static )?[A-Za-z][\w.\[\]<>]{1,30}(?: \| \w{1,10})?| string| String)"
_OPERATOR = r"(?:={1,3}>?|!==?|[:?+]=|:(?!:|-\S)|%3[Dd]|<-|->|[→—–]| - )"
_EMPHASIS_END = r"(?:\*{1,2}(?=\s)|</b>|</strong>)?"
_ASSIGNMENT = rf"{_LABEL_END}(?:{_TYPE}(?={_SPACE}= ))?{_SPACE}(?P<operator>{_OPERATOR}){_EMPHASIS_END}{_SPACE}"
_NEXT_LINE = r"(?:[|>][+-]?|\\|[(\[])?[ \t]{0,60}\n\s{0,200}+(?:```\w{0,12}\s{1,200}+|[-*>] )?"
_QUOTE = r"""\\?["']"""

# Each row is a substring that the text after the label must contain, and the syntax between the label and its value.
_CONNECTORS = (
    # Name and value fields in YAML, JSON, XML and Terraform.
    ("alue", r"""(?:\\?["'])?[,\s]{1,80}+(?:\\?["'])?(?:Parameter)?[Vv]alue(?:\\?["'])? ?[:=] ?""", Binding.LITERAL),
    ("default", r"""" \{[^{}]{0,200}?\bdefault {1,20}= """, Binding.LITERAL),
    ("</", r"</(?:key|name)>\s{0,80}+<(?:string|value)>", Binding.LITERAL),
    ("</", r"""["']?(?: [\w:]{1,30}="[^"\n]{0,200}"){0,4}>\s{0,80}+(?=[^<\n]{1,4000}\s{0,80}</|<!)""", Binding.STATED),
    # A default value, and the argument of a setter or of a call that takes a name and a value.
    (":-", r":-", Binding.LITERAL),
    ("(", rf"\((?=b?{_QUOTE})", Binding.STATED),
    (",", rf"""{_QUOTE}\)?, ?(?:default ?= ?)?(?=b?{_QUOTE}[^\n"']{{1,200}}{_QUOTE} ?[)\]])""", Binding.STATED),
    ("", rf"""["'\])]{{0,2}} (?:\|\||\?\?|\?:|or) (?={_QUOTE})""", Binding.STATED),
    ("|", rf"{_LABEL_END}{_SPACE}\|{_SPACE}", Binding.STATED),
)
_CONNECTOR_LOOKAHEAD_LENGTH = 300
_PROSE_CONTINUATION = r"^ [a-z]{2,4} [a-z]|^\Z"
_SCHEME = r"(?i)(?:Bearer|Basic|Token|Bot|Api-?Key|Key|SSWS|OAuth|Negotiate|NTLM|Splunk|GenieKey|Client-ID) +(?=\S)"
# A YAML tag or anchor, a string constructor, or the start of a list.
_WRAPPER = rf"""(?x)
    (?:!!|&)\w{{1,40}}[ ](?=\S)
    | (?:new[ ])? (?:Secret\w{{0,10}}|String(?:::from)?|Some|\[\]byte|Buffer\.from) \( (?=b?{_QUOTE})
    | \[ (?={_QUOTE})
"""
_NETRC_FIELDS = r"(?:machine \S+|default)\s+login \S+\s+\Z"
_DIRECTIVE_NAMES = frozenset("requirepass masterauth bindpw rootpw auth_pass".split())


def find_assigned_values(text: str, label: Label) -> Iterator[tuple[Value, Binding]]:
    """Yield each value that the syntax after `label` can assign to it."""
    assignment = compile_pattern(_ASSIGNMENT).match(text, label.end)
    if assignment:
        value = _read_assigned_value(text, assignment.end())
        yield value, _select_binding(text, label, assignment["operator"], value)
    if assignment or _is_heading(text, label):
        yield from _find_value_on_next_line(text, assignment.end() if assignment else label.end)
    following_text = text[label.end : label.end + _CONNECTOR_LOOKAHEAD_LENGTH]
    if not contains_match(_PROSE_CONTINUATION, following_text):
        yield from _find_connected_values(text, label, following_text)
    if following_text.startswith((" ", "\t")):
        yield from _find_space_separated_value(text, label)


def _read_assigned_value(text: str, offset: int) -> Value:
    """Read the value at `offset`, inside a constructor or a list and after an HTTP authentication scheme."""
    wrapper = compile_pattern(_WRAPPER).match(text, offset)
    value = read_value(text, wrapper.end() if wrapper else offset)
    if text.endswith(("%3D", "%3d"), 0, offset) and "%26" in value.text:
        return Value(text, offset, offset + value.text.index("%26"))
    scheme = compile_pattern(_SCHEME).match(text, value.start)
    if scheme:
        return read_value(text, scheme.end())
    return value


def _select_binding(text: str, label: Label, operator: str, value: Value) -> Binding:
    if operator not in ("=", ":", ":=", "?=", "=>"):
        return Binding.STATED
    if value.quote.endswith(('"', "'")):
        return Binding.LITERAL
    is_compact = operator == "=" and value.start == label.end + 1
    follows_delimiter = text[label.start - 1 : label.start] in ("?", "&", ";")
    is_argument = text[value.end : value.end + 1] in (",", ")")
    is_setting = label.name.isupper() or label.name.startswith("-") or follows_delimiter
    if is_compact and not is_argument and (is_setting or value.text.isalpha()):
        return Binding.LITERAL
    if label.name == "PASS" and text.startswith(("Test", "test"), value.start):
        return Binding.NEARBY
    if value.text.isalpha() and _expects_variable(text, label, operator):
        return Binding.STATED
    return Binding.ASSIGNED


def _expects_variable(text: str, label: Label, operator: str) -> bool:
    """Return whether a plain word after `label` is more probably code or prose than a password."""
    if label.name.lower() in ("pass", "pw") or label.name.startswith(("self.", "this.", "user.")):
        return True
    return operator != ":" and text.startswith(" ", label.end) and text.endswith((" ", "\t"), 0, label.start)


def _is_heading(text: str, label: Label) -> bool:
    if not text.startswith(("\n", "**\n", " \n"), label.end):
        return False
    return contains_match(r"(?:#|\*\*)[^\n]*\Z", label.get_preceding_text(text))


def _find_value_on_next_line(text: str, offset: int) -> Iterator[tuple[Value, Binding]]:
    line_break = compile_pattern(r"\*{0,2}" + _NEXT_LINE).match(text, offset)
    if not line_break:
        return
    value = read_value(text, line_break.end())
    is_next_field = not value.quote and matches_fully(r"[A-Za-z_][\w.-]*[=:][^=].*|[A-Z_0-9]+=", value.text)
    is_whole_line = value.ends_line() or text.startswith(",", value.end + 1) or value.is_truncated
    if is_whole_line and not is_next_field:
        yield value, Binding.STATED


def _find_connected_values(text: str, label: Label, following_text: str) -> Iterator[tuple[Value, Binding]]:
    for substring, pattern, binding in _CONNECTORS:
        if substring not in following_text:
            continue
        connector = compile_pattern(pattern).match(text, label.end)
        if not connector:
            continue
        value = _read_assigned_value(text, connector.end())
        is_element_text = text.startswith(f"</{label.name}>", value.end) and label.name.islower()
        if is_element_text or (substring == "," and text.endswith(("define('", 'define("'), 0, label.start)):
            yield value, Binding.LITERAL
        elif binding is Binding.STATED and value.quote and _may_be_field_name(text, label, value):
            yield value, Binding.NEARBY
        else:
            yield value, binding


def _may_be_field_name(text: str, label: Label, value: Value) -> bool:
    """Return whether the string `value` can be the next item of a list such as `("user", "password", "url2")`."""
    if text.endswith((', "', ", '"), 0, label.start):
        return matches_fully(r"[A-Za-z_]+\d?", value.text)
    return matches_fully(r"[A-Za-z_]+", value.text)


def _find_space_separated_value(text: str, label: Label) -> Iterator[tuple[Value, Binding]]:
    """Yield the argument of an option, a configuration directive or a netrc field."""
    offset = label.end + 1
    if label.name in _DIRECTIVE_NAMES or (
        label.name == "password" and contains_match(_NETRC_FIELDS, label.get_preceding_text(text))
    ):
        yield read_value(text, offset), Binding.LITERAL
    elif label.name.startswith("-"):
        value = read_value(text, offset)
        if matches_fully(r"-.*|[A-Z_]+", value.text):
            return
        follows_option = contains_match(r" -\S+ (?:\S+ )?\Z", label.get_preceding_text(text))
        yield value, Binding.LITERAL if value.quote or follows_option else Binding.ASSIGNED
