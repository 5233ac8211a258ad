"""Compute the keys under which the index stores a failure."""

from mindsave_git.matchers.command import get_command_from_name
from mindsave_git.matchers.model import LookupKeys
from mindsave_git.matchers.package import get_name_keys, get_rejected_package_keys, strip_filler_words
from mindsave_git.matchers.terms import select_index_token
lazy from mindsave_git.entries.types import Failure


def get_failure_lookup_keys(failure: Failure) -> LookupKeys:
    """Return keys of which at least one is in the `lookup_keys` of each action or plan that matches `failure`."""
    terms = [*failure["match"], get_command_from_name(failure)]
    term_tokens = {select_index_token(term) for term in terms if term}
    name_keys = get_name_keys(failure["name"])
    base_name = strip_filler_words(failure["name"])
    if not base_name.isascii():
        # A non-ASCII name has no package key, so a plan is searched for its text.
        name_keys.add(select_index_token(base_name))
    return LookupKeys(packages=set(get_rejected_package_keys(failure)), terms=term_tokens, names=name_keys)
