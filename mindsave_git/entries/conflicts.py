"""Choose between entries of different kinds that have the same id. Only a faulty writer produces them."""

from mindsave_git.entries.ids import derive_entry_id, has_digest_suffix
from mindsave_git.entries.kinds import RULE_KINDS
from mindsave_git.entries.types import Entry


def select_id_owner(entries: list[Entry]) -> Entry:
    """Prefer the entry whose content derives the id, then one whose kind uses ids of that form, then a rule."""
    return max(entries, key=_get_precedence)


def _get_precedence(entry: Entry) -> tuple[bool, bool, bool, str]:
    derives_id = derive_entry_id(entry["kind"], entry) == entry["id"]
    has_usual_form = has_digest_suffix(entry["id"]) != (entry["kind"] == "failure")
    return derives_id, has_usual_form, entry["kind"] in RULE_KINDS, entry["kind"]
