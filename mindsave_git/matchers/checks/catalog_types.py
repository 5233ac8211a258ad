"""The format of a file in `builtin/`."""

from typing import NotRequired, TypedDict

from mindsave_git.entries.results import BuiltinCheck


class BuiltinWording(TypedDict):
    """How an instruction refers to a built-in. Every text is a case-insensitive regular expression.

    One of `phrases` must occur in the prohibition. In a phrase, a space is any number of spaces, hyphens and quotes,
    and ` ~ ` is a few arbitrary words. `<START>` and `<END>` are the boundaries of a list item, so `<START>any<END>`
    matches "use any or unknown" but not "use any library". A phrase is compiled only if the prohibition contains its
    longest literal outside parentheses, so a `|` must be inside parentheses.

    The whole instruction must match `requires` and must not match `unless`. With `is_preference`, the phrases name
    what an instruction prefers instead of the built-in's subject, as "named exports" does for default exports.
    """

    phrases: list[str]
    requires: NotRequired[str]
    unless: NotRequired[str]
    is_preference: NotRequired[bool]


class BuiltinFile(BuiltinCheck):
    """`name` is not stored: it is the name of the file."""

    wordings: list[BuiltinWording]
